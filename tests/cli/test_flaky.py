"""Failures that show only sometimes."""

import os

from campaigns import UNSTEADY, CampaignTest
from databases import query

SUBTRACTS = """input 5, 3

func @main(%x: i64, %y: i64) -> i64 {
  %a = add %x, %x
  %b = sub %a, %y
  %c = mul %b, %x
  return %c
}
"""


def mood(name):
    return {"env": {**os.environ, "UNSTEADY": name}}


class FlakyTest(CampaignTest):
    def findings(self, passes, count=300):
        options = ("--passes", passes, "--size", 20, "--count", count)
        return self.fuzz(*options, plugin=UNSTEADY)["findings"]

    def status(self):
        return query(self.folder / "passfuzz.db", "SELECT status FROM findings")[0][0]

    def test_it_is_blamed_reduced_and_stored_with_its_rate(self):
        (finding,) = self.findings("cse,flaky,dce")
        self.assertEqual((finding["pass"], finding["rewrite"]), ("flaky", "swap"))
        self.assertLessEqual(finding["ops"], 3)
        self.assertTrue(finding["flaky"])
        self.assertAlmostEqual(finding["failed_runs"] / finding["runs"], 0.1, delta=0.07)
        rate = f"flaky: fails {finding['failed_runs']} of {finding['runs']} runs"
        self.assertIn(rate, self.passfuzz("findings").stdout)
        self.assertIn(rate, self.passfuzz("show", finding["id"]).stdout)
        self.passfuzz("merge", "passfuzz.db", "--db", "all.db")
        self.assertIn(rate, self.passfuzz("findings", "--db", "all.db").stdout)

    def test_it_is_fixed_only_when_it_is(self):
        for passes in ("flaky", "stateful"):
            with self.subTest(passes):
                (finding,) = self.findings(passes)
                for _ in range(5):
                    shown = self.passfuzz("repro", finding["id"], *UNSTEADY, status=1).stdout
                    self.assertIn("flaky: fails", shown)
                gate = self.passfuzz("gate", "--replay-only", "--strict", *UNSTEADY, status=1)
                self.assertIn("flaky: fails", gate.stdout)
                self.assertEqual(self.status(), "open")
                self.passfuzz("repro", finding["id"], *UNSTEADY, **mood("fixed"))
                self.assertEqual(self.status(), "fixed")
                self.passfuzz("repro", finding["id"], *UNSTEADY, status=1)
                self.assertEqual(self.status(), "regressed")
                (self.folder / "passfuzz.db").unlink()

    def test_one_that_was_taken_for_steady_is_not_fixed_by_luck(self):
        (finding,) = self.findings("flaky")
        query(self.folder / "passfuzz.db", "UPDATE findings SET runs = 0, failed_runs = 0")
        self.assertTrue(self.passfuzz_json("repro", finding["id"], *UNSTEADY, status=1)["flaky"])

    def test_a_steady_failure_is_not_called_flaky(self):
        (finding,) = self.findings("steady", count=50)
        self.assertEqual((finding["flaky"], finding["runs"]), (0, 0))

    def test_reduce_tries_often_enough(self):
        self.write("case.pir", SUBTRACTS)
        done = self.passfuzz("reduce", "case.pir", "--passes", "flaky,dce", *UNSTEADY)
        self.assertIn("wrong-result in flaky", done.stderr)
        self.assertIn("flaky: fails", done.stderr)
        self.assertNotIn(" mul ", done.stdout)

    def test_one_that_never_comes_back_is_not_blamed_on_the_last_pass(self):
        self.write("case.pir", SUBTRACTS)
        once = "once=tee text | if [ -e used ]; then cat; else sed 's/= sub/= add/'; fi"
        once += "; ! grep -q '= sub' text || touch used"
        options = ("--exec", once, "--passes", "once,dce")
        (finding,) = self.passfuzz_json("check", "case.pir", *options, status=1)["findings"]
        self.assertEqual((finding["pass"], finding["flaky"]), ("pipeline", True))

    def test_an_accepted_wrong_result_that_turns_into_a_crash_is_new(self):
        self.findings("steady", count=50)
        gate = ("gate", "--replay-only", "--strict", *UNSTEADY)
        self.assertIn("; 1 accepted", self.passfuzz(*gate, "--accept", "later").stdout)
        items = self.passfuzz_json(*gate, status=1, **mood("crash"))["items"]
        verdicts = [(item["verdict"], item["kind"]) for item in items]
        self.assertEqual(verdicts, [("known", "wrong-result"), ("new", "crash")])
