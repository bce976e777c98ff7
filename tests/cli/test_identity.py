"""One bug is one finding, two bugs are two, and a finding is the same for every command."""

import os
import shutil

from campaigns import CampaignTest
from databases import query

from support import BUILD, ROOT

PLUGIN = ("--plugin", BUILD / "tests/swapping_passes.so")
CAMPAIGN = ("--passes", "swapping", "--size", 20, "--count", 600, "--seed", 1, "--jobs", 1)
# A swap can also keep a loop from ending, which is another symptom.
CAMPAIGN += ("--without", "for,while,recursion")
# 0.2.0 wrote these, with `gate --accept` on such a campaign and SWAPPED=shl.
OLD_DATABASE = ROOT / "tests/fixtures/version-1-swapping.db"
OLD_KNOWN = ROOT / "tests/fixtures/version-1-known.txt"
ENDLESS_BY_A_SWAP = """passes swapping
input 0, -2147483639, 1
func @main(%zero: i32, %x: i32, %step: i32) {
  %end = sub %x, %zero : i32
  for %zero, %end, %step do(%i: i32) {
    yield
  }
  return
}
"""
WRONG_BY_A_SWAP = """passes swapping
input 1, 2
func @main(%x: i32, %y: i32) -> i32 {
  %r = sub %x, %y : i32
  return %r
}
"""


def bugs(swapped, *switches):
    return {**os.environ, "SWAPPED": swapped, **dict.fromkeys(switches, "1")}


class IdentityTest(CampaignTest):
    def findings(self, env, *options):
        return self.fuzz(*CAMPAIGN, *options, plugin=PLUGIN, env=env)["findings"]

    def gate(self, env, *options, status=0):
        items = self.passfuzz_json("gate", *PLUGIN, *options, env=env, status=status)["items"]
        return [(item["verdict"], item["kind"]) for item in items]

    def test_two_bugs_of_a_pass_that_names_no_rewrite_are_two_findings(self):
        (one,) = self.findings(bugs("sub"), "--db", ":memory:")
        both = {f["change"]: f["fingerprint"] for f in self.findings(bugs("sub shl"))}
        self.assertCountEqual(both, ["changes sub", "changes shl"])
        self.assertEqual(both["changes sub"], one["fingerprint"])

    def test_two_bugs_of_one_named_rewrite_are_two_findings(self):
        (one,) = self.findings(bugs("sub", "NAMED"), "--db", ":memory:")
        both = {f["change"]: f["fingerprint"] for f in self.findings(bugs("sub shl", "NAMED"))}
        self.assertCountEqual(both, ["on sub", "on a shift"])
        self.assertEqual(both["on sub"], one["fingerprint"])

    def test_a_loop_that_only_gets_the_wrong_value_is_no_other_bug(self):
        cases = (self.write("a.pir", ENDLESS_BY_A_SWAP), self.write("b.pir", WRONG_BY_A_SWAP))
        checked = self.passfuzz_json("check", *cases, *PLUGIN, env=bugs("sub"), status=1)
        endless, wrong = checked["findings"]
        self.assertEqual((endless["kind"], wrong["kind"]), ("hang", "wrong-result"))
        self.assertEqual(endless["fingerprint"], wrong["fingerprint"])

    def test_accepting_one_bug_hides_no_other(self):
        self.gate(bugs("sub"), *CAMPAIGN, "--accept", "under review")
        fresh = (*CAMPAIGN, "--db", ":memory:")
        self.assertEqual(self.gate(bugs("sub"), *fresh), [("known", "wrong-result")])
        self.assertEqual(self.gate(bugs("shl"), *fresh, status=1), [("new", "wrong-result")])
        self.assertEqual(
            self.gate(bugs("shl"), *CAMPAIGN, status=1),
            [("fixed", "wrong-result"), ("new", "wrong-result")],
        )

    def test_a_change_of_symptom_is_new(self):
        self.gate(bugs("sub", "NAMED"), *CAMPAIGN, "--accept", "under review")
        crashing = bugs("sub", "NAMED", "CRASHING")
        self.assertIn(("new", "crash"), self.gate(crashing, "--replay-only", status=1))

    def test_a_case_has_one_identity_in_a_campaign_in_check_and_as_a_regression(self):
        env = bugs("sub")
        (finding,) = self.findings(env)
        self.gate(env, "--replay-only", "--strict", "--accept", "under review")
        for form in ("--case", "--original"):
            with self.subTest(form):
                self.write("a.pir", self.passfuzz("show", finding["id"], form).stdout)
                checked = self.passfuzz_json("check", "a.pir", *PLUGIN, env=env, status=1)
                self.assertEqual(checked["findings"][0]["fingerprint"], finding["fingerprint"])
                regression = ("a.pir", "--replay-only", "--db", ":memory:")
                self.assertEqual(self.gate(env, *regression), [("known", "wrong-result")])

    def test_every_reduced_case_is_kept_so_half_a_fix_is_none(self):
        # With this seed both ops are among the first samples, which need no spare time.
        campaign = list(CAMPAIGN)
        campaign[campaign.index("--seed") + 1] = 3
        env = bugs("sub shl", "NAMED", "OF_NO_OP")
        (finding,) = self.fuzz(*campaign, plugin=PLUGIN, env=env)["findings"]
        shown = self.passfuzz_json("show", finding["id"])
        self.assertNotIn(shown["reduced"], shown["variants"])
        query(self.folder / "passfuzz.db", "UPDATE cases SET original = reduced")
        for left in ("sub", "shl"):
            self.passfuzz(
                "repro", finding["id"], *PLUGIN, env=bugs(left, "NAMED", "OF_NO_OP"), status=1
            )
        self.passfuzz("repro", finding["id"], *PLUGIN, env=bugs("", "NAMED"))
        self.passfuzz("merge", "passfuzz.db", "--db", "all.db")
        merged = self.passfuzz_json("show", 1, "--db", "all.db")
        self.assertEqual(merged["variants"], shown["variants"])

    def test_what_an_old_file_accepts_stays_accepted(self):
        fresh = (*CAMPAIGN, "--known", OLD_KNOWN, "--db", ":memory:")
        self.assertEqual(self.gate(bugs("shl"), *fresh), [("known", "wrong-result")])

    def test_an_old_finding_keeps_its_id_and_gets_todays_identity(self):
        (today,) = self.findings(bugs("shl"), "--db", "new.db")
        ((old_id, old_hits),) = query(OLD_DATABASE, "SELECT id, hits FROM findings")
        commands = {
            "gate": (0, "--replay-only", "--known", OLD_KNOWN),
            "fuzz": (1, *CAMPAIGN),
            "repro": (1, old_id),
        }
        for command, (status, *words) in commands.items():
            with self.subTest(command):
                database = shutil.copy(OLD_DATABASE, self.folder / "passfuzz.db")
                self.passfuzz(command, *PLUGIN, *words, env=bugs("shl"), status=status)
                self.passfuzz("merge", OLD_DATABASE)
                ((*row, hits),) = query(
                    database, "SELECT id, scheme, fingerprint, hits FROM findings"
                )
                self.assertEqual(row, [old_id, 2, today["fingerprint"]])
                self.assertGreaterEqual(hits, old_hits)
                again = self.gate(bugs("shl"), "--replay-only", "--known", OLD_KNOWN)
                self.assertEqual(again, [("known", "wrong-result")])

    def test_a_merge_joins_one_bug_under_two_schemes(self):
        self.findings(bugs("shl"), "--db", "new.db")
        for order in ((OLD_DATABASE, "new.db"), ("new.db", OLD_DATABASE)):
            self.passfuzz("merge", *order)
            self.assertEqual(len(self.passfuzz_json("findings")), 1)
            (self.folder / "passfuzz.db").unlink()
