"""`gate`: its verdicts, the known-findings file, and its reports."""

import json
import re
from xml.etree import ElementTree

from campaigns import FAULTY, FIXED, MARKUP, CampaignTest
from databases import query

SMALL_CAMPAIGN = ("--passes", "wrong,dce", "--size", 20, "--count", 80, "--seed", 1, "--jobs", 1)


class GateTest(CampaignTest):
    def assert_verdicts(self, expected, *options, plugin=FAULTY):
        fails = "new" in expected or "regressed" in expected
        result = self.passfuzz_json("gate", *SMALL_CAMPAIGN, *plugin, *options, status=int(fails))
        self.assertEqual([item["verdict"] for item in result["items"]], expected)
        self.assertEqual(result["passed"], not fails)
        return result["items"]

    def test_a_finding_from_new_to_known_to_fixed_to_regressed(self):
        self.assert_verdicts([], plugin=FIXED)
        (item,) = self.assert_verdicts(["new"])
        self.assert_verdicts(["new"], "--replay-only")
        self.write("passfuzz-known.txt", f"# bugs\n\n{item['fingerprint']}\tbeing fixed\r\n")
        self.assertEqual(self.assert_verdicts(["known"])[0]["note"], "being fixed")
        self.assertEqual(self.assert_verdicts(["known"], "--db", "lost.db")[0]["id"], 1)
        self.assert_verdicts(["fixed"], plugin=FIXED)
        advice = self.passfuzz("gate", "--replay-only", *FIXED).stdout
        self.assertIn("can leave the known-findings file", advice)
        self.assert_verdicts(["regressed"], "--replay-only")
        (self.folder / "passfuzz-known.txt").unlink()
        self.assert_verdicts(["regressed"])

    def test_what_was_open_before_fails_only_a_strict_gate(self):
        self.find("wrong")
        self.assert_verdicts(["open"])
        self.assert_verdicts(["new"], "--strict")

    def test_a_finding_whose_pass_is_not_loaded_is_skipped(self):
        self.find("wrong")
        (item,) = self.passfuzz_json("gate", "--replay-only", status=3)["items"]
        self.assertEqual(item["verdict"], "skipped")
        self.assertIn("wrong", item["note"])

    def test_an_unreduced_finding_gets_its_lasting_fingerprint(self):
        self.write("known", f"{self.find('wrong')['fingerprint']} it is known\n")
        unfinished = "UPDATE findings SET triage = 'raw', fingerprint = '0'"
        query(self.folder / "passfuzz.db", unfinished)
        self.assert_verdicts(["known"], "--known", "known", "--strict", "--replay-only")

    def test_patterns(self):
        for pattern, verdict in (
            ("wrong-result:wrong", "known"),
            ("*:wrong:swap-*", "known"),
            ("crash:wrong", "new"),
            ("wrong-result:wrong:swap-shift", "new"),
            ("wrong-result:wr", "new"),
        ):
            self.write("known", pattern)
            self.assert_verdicts([verdict], "--known", "known")

    def test_accept_adds_to_the_file(self):
        known = self.write("passfuzz-known.txt", "crash:other as before")
        (item,) = self.assert_verdicts(["known"], "--accept", "two\nlines")
        self.assertEqual(
            known.read_text().splitlines()[::2],
            [
                "crash:other as before",
                f"{item['fingerprint']} two lines",
            ],
        )
        self.assert_verdicts(["known"])

    def test_a_bad_known_file_is_refused(self):
        self.write("known", "# fine\nabc note\n")
        self.assertIn("known:2:1: expected a fingerprint", self.refusal("gate", "--known", "known"))
        self.assertIn("missing", self.refusal("gate", "--known", "missing"))

    def test_regression_cases_keep_their_own_pipelines(self):
        self.find("crash", "--db", "other.db")
        case = self.passfuzz("show", 1, "--case", "--db", "other.db").stdout
        self.write("corpus/regressions/a.pir", case)
        self.write("corpus/regressions/b.pir", case.replace("passes", "target mlir\npasses", 1))
        self.assert_verdicts(["regressed", "skipped"], "--replay-only")
        self.assert_verdicts(["passed", "skipped"], plugin=FIXED)
        self.write("passfuzz-known.txt", "crash:crash\n")
        self.assert_verdicts(["known"], "--replay-only", "corpus/regressions/a.pir")
        self.write("corpus/regressions/c.pir", "func")
        self.assertIn("c.pir:1", self.refusal("gate", *FAULTY))

    def test_reports_keep_text_as_text(self):
        crash = self.find("crash")
        self.assert_verdicts(["open", "new"])
        database = self.folder / "passfuzz.db"
        query(database, "UPDATE findings SET signature = ?, change = ''", MARKUP + "\n\x01")
        query(database, "UPDATE cases SET detail = ?", f"{MARKUP}\n```\n{MARKUP}")
        self.write("passfuzz-known.txt", f"{crash['fingerprint']} {MARKUP}\n")
        self.assert_verdicts(["known", "new"], "--junit", "gate.xml", "--markdown", "gate.md")

        suite = ElementTree.parse(self.folder / "gate.xml").find("testsuite")
        self.assertEqual(
            [suite.get(name) for name in ("tests", "failures", "skipped")], list("311")
        )
        known, new, campaign = suite
        self.assertEqual(known.find("skipped").get("message"), f"known: {MARKUP}")
        self.assertIn(f"{MARKUP} \\x01", new.get("name"))
        self.assertIn(MARKUP, new.find("failure").text)
        self.assertIn("func @main", new.find("failure").text)
        self.assertIn("80 programs", campaign.find("system-out").text)

        prose, block, rest = re.split(r"^````\n", (self.folder / "gate.md").read_text(), flags=re.M)
        self.assertIn(f"{MARKUP}\n```\n", block)
        self.assertEqual(rest, "")
        self.assertNotRegex(prose, r"<|(?<!\\)\]|(?<!\\)\*b|(?<!\\)`a")
        rows = [line for line in prose.splitlines() if line.startswith("|")]
        self.assertEqual([len(re.findall(r"(?<!\\)\|", row)) for row in rows], [5] * 4)

        page = self.passfuzz("report").stdout
        self.assertNotIn("<img", page)
        data = json.loads(re.search(r'id="data">(.*?)</script>', page)[1])
        self.assertIn(MARKUP + "\n\\x01", data["findings"][0])
