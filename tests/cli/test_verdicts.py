"""No command ends with 0 unless it has tested something, and set-up slips end with 2."""

import shutil
import signal
import subprocess
from xml.etree import ElementTree

from campaigns import FAULTY, FIXED, CampaignTest
from databases import VERSION_1, query

PLAIN = "passes cse\ninput 1\n\nfunc @main(%x: i64) -> i64 {\n  return %x\n}\n"
MLIR = "func.func @f(%x: i64) -> i64 {\n  return %x : i64\n}\n"


def counting(*inputs, passes="cse", body=""):
    """A case that runs out of fuel on an input as large as ENDLESS."""
    lines = "".join(f"input {number}\n" for number in inputs)
    return f"""passes {passes}\n{lines}
func @main(%n: i64) -> i64 {{
  %zero = const 0
  %one = const 1
  %sum = for %zero, %n, %one, %zero do(%i: i64, %so_far: i64) {{
    %next = xor %so_far, %i
    {body}
    yield %next
  }}
  return %sum
}}
"""


ENDLESS = 10**12


class EvidenceTest(CampaignTest):
    def undecided(self, *words, **options):
        done = self.passfuzz(*words, status=3, **options)
        self.assertIn("undecided: ", done.stdout + done.stderr)
        return done.stdout + done.stderr

    def test_check_needs_half_of_the_inputs_and_one_of_each_case(self):
        self.write("half.pir", counting(1, ENDLESS))
        self.assertIsNone(self.passfuzz_json("check", "half.pir")["undecided"])
        self.write("third.pir", counting(1, ENDLESS, ENDLESS))
        self.assertIn("only 1 of 3 inputs", self.undecided("check", "third.pir"))
        self.write("good.pir", counting(1, 2, 3))
        self.write("none.pir", counting(ENDLESS))
        shown = self.undecided("check", "good.pir", "none.pir")
        self.assertIn("none.pir: no input could be judged; not judged: out-of-fuel 1", shown)
        self.undecided("reduce", "none.pir")
        self.undecided("import", "none.pir")

    def test_a_finding_outweighs_a_lack_of_evidence(self):
        self.write("none.pir", counting(ENDLESS))
        self.write("fails.pir", counting(1, passes="invalid"))
        self.passfuzz("check", "none.pir", "fails.pir", *FAULTY, status=1)

    def test_a_source_past_a_limit_is_not_judged(self):
        self.write("prints.pir", counting(10**8, body="print %i\n" * 4))
        self.assertIn("over-limit 1", self.undecided("check", "prints.pir"))

    def test_a_campaign_whose_passes_change_nothing_tested_nothing(self):
        idle = ("--exec", "idle=cat", "--count", 20, "--jobs", 1)
        for words in (("fuzz", "--passes", "idle"), ("gate", "--pool", "idle")):
            self.assertIn("the pass idle changed no program", self.undecided(*words, *idle))
        loaded = (*FIXED, "--size", 20)
        self.assertIn("none of the 7 passes", self.undecided("gate", "--count", 200, *loaded))
        self.passfuzz("fuzz", "--passes", "idle,dce", *idle)
        self.passfuzz("fuzz", "--passes", "", *idle)

    def test_a_known_crash_that_stops_most_programs_leaves_the_gate_undecided(self):
        self.write("passfuzz-known.txt", "crash:dies\n")
        dies = ("--exec", "dies=kill -SEGV $$", "--passes", "dies", "--count", 2, "--size", 3)
        self.assertIn("unfinished", self.undecided("gate", *dies))

    def test_every_report_of_the_gate_has_the_counts_and_the_reason(self):
        self.write("cases/good.pir", counting(1, 2))
        reports = ("--replay-only", "--junit", "gate.xml", "--markdown", "gate.md")
        line = self.passfuzz("gate", "cases", *reports).stdout
        self.assertEqual(line, "gate passed: 0 new, 0 regressed, 1 passed; 2 of 2 inputs judged\n")
        self.write("cases/none.pir", counting(ENDLESS))
        text = self.undecided("gate", "cases", *reports)
        suite = ElementTree.parse(self.folder / "gate.xml").find("testsuite")
        junit = suite.find("testcase/error").get("message") + suite.findtext("*/system-out")
        self.assertEqual((suite.get("tests"), suite.get("errors")), ("3", "1"))
        for report in (text, junit, (self.folder / "gate.md").read_text().replace("\\", "")):
            self.assertIn("2 of 3 inputs judged", report)
            self.assertIn("cases/none.pir could not be run or judged", report)
        result = self.passfuzz_json("gate", "cases", "--replay-only", status=3)
        self.assertEqual([result[key] for key in ("passed", "inputs_judged")], [False, 2])

    def test_a_named_case_for_another_target_is_not_passed_over(self):
        self.write("cases/ours.pir", PLAIN)
        self.write("cases/theirs.pir", f"target mlir\n{PLAIN}")
        self.passfuzz("gate", "cases", "--replay-only")
        self.undecided("gate", "cases/ours.pir", "cases/theirs.pir", "--replay-only")

    def test_a_gate_with_nothing_to_replay_is_undecided(self):
        self.write("passfuzz.db", "")
        self.assertIn("no program was tested", self.undecided("gate", "--replay-only"))

    def test_a_finding_that_cannot_be_run_holds_the_gate_until_it_is_accepted(self):
        self.find("wrong")
        self.assertIn("finding 1 could not be run", self.undecided("gate", "--count", 20))
        self.assertIn("; 1 accepted", self.passfuzz("gate", "--count", 20, "--accept", "x").stdout)
        self.passfuzz("gate", "--count", 20)

    def test_a_finding_is_fixed_only_if_its_own_input_was_judged(self):
        self.find("wrong")
        database, case = self.folder / "passfuzz.db", counting(1, 2, ENDLESS, passes="wrong")
        query(database, "UPDATE cases SET reduced = ?, input = ?", case, str(ENDLESS))
        self.assertIn("could not be judged", self.undecided("repro", 1, *FIXED))
        self.undecided("gate", "--replay-only", *FIXED)
        self.assertEqual(query(database, "SELECT status FROM findings"), [("open",)])
        query(database, "UPDATE cases SET input = '2'")
        self.assertIn("is fixed", self.passfuzz("repro", 1, *FIXED).stdout)

    def test_the_values_shown_are_of_one_run(self):
        # The first pass is wrong on the second input alone, and the second pass on both.
        self.write(
            "case.pir",
            "input 1, 1\ninput 7, 2\n\nfunc @main(%x: i64, %y: i64) -> (i64, i64) {\n"
            "  %a = min %x, %y\n  %b = add %x, %x\n  return %a, %b\n}\n",
        )
        filters = ("--exec", "a=sed s/min/max/", "--exec", "b=sed s/add/sub/", "--passes", "a,b")
        shown = self.passfuzz("check", "case.pir", *filters, status=1).stdout
        self.assertIn("wrong-result in a", shown)
        self.assertIn("input:    7, 2\n  expected: 2, 14\n  actual:   7, 14\n", shown)


class SetUpTest(CampaignTest):
    def test_an_option_may_not_be_given_with_two_values(self):
        self.write("case.pir", PLAIN)
        twice = self.refusal("check", "case.pir", "--passes", "cse", "--passes", "dce")
        self.assertIn("--passes is given twice, as 'cse' and as 'dce'", twice)
        self.assertIn("--count is given twice", self.refusal("fuzz", "--count", 1, "--count", 2))
        same = ("--seed", 16, "--seed", "0x10", "--exec", "a=cat", "--exec", "b=cat")
        self.passfuzz("check", "case.pir", *same, "--json", "--json")

    def test_an_empty_folder_is_refused(self):
        self.write("case.pir", PLAIN)
        self.write("empty/.hidden.pir", PLAIN)
        for words in (("check", "case.pir"), ("gate",), ("import",), ("fuzz", "--corpus")):
            self.assertIn("file in empty", self.refusal(*words, "empty"))
        self.assertFalse((self.folder / "passfuzz.db").exists())

    def test_mlir_cases_need_their_target(self):
        self.write("cases/a.pir", PLAIN)
        self.write("cases/b.mlir", MLIR)
        for words in (("check",), ("gate", "--replay-only")):
            for path in ("cases", "cases/b.mlir"):
                self.assertIn("b.mlir is MLIR, so it needs --target", self.refusal(*words, path))
            self.passfuzz(*words, "cases", "--target", "builtin")

    def test_an_mlir_case_needs_passes(self):
        if not shutil.which("mlir-opt-19"):
            self.skipTest("mlir-opt-19 is not installed")
        self.write("case.mlir", MLIR)
        for words in (("check",), ("reduce",), ("gate", "--replay-only")):
            self.assertIn("no passes", self.refusal(*words, "case.mlir", "--target", "mlir"))

    def test_a_database_to_replay_must_be_there(self):
        self.write("case.pir", PLAIN)
        for words in ((), ("case.pir", "--db", "typo.db")):
            self.assertIn("no such database", self.refusal("gate", "--replay-only", *words))
        self.assertEqual(list(self.folder.glob("*.db")), [])

    def test_no_output_replaces_an_input_or_another_output(self):
        case = self.write("cases/a.pir", PLAIN)
        known = self.write("passfuzz-known.txt", "crash:cse\n")
        (self.folder / "link.pir").symlink_to(case)
        for words in (
            ("opt", "cases/a.pir", "--output", "link.pir"),
            ("reduce", "link.pir", "--test", "true", "--output", "cases/../cases/a.pir"),
            ("gate", "cases", "--junit", "cases/a.pir"),
            ("gate", "--markdown", "passfuzz-known.txt"),
            ("gate", "--junit", "./passfuzz.db"),
            ("gate", "--junit", "both", "--markdown", "./both"),
        ):
            self.assertIn("would overwrite", self.refusal(*words))
        self.assertEqual((case.read_text(), known.read_text()), (PLAIN, "crash:cse\n"))
        self.passfuzz("gate", "--count", 5, "--junit", "/dev/null", "--markdown", "/dev/null")

    def test_ctrl_c_ends_the_first_test_of_a_reduction(self):
        self.write("case.pir", PLAIN)
        process = self.start("reduce", "case.pir", "--test", "touch started; sleep 1000; true")
        self.wait_until((self.folder / "started").exists, "the test ran")
        process.send_signal(signal.SIGINT)
        self.assertIn("interrupted", process.communicate(timeout=100)[1])
        self.assertEqual(process.returncode, 2)
        self.assert_no_stray_process()


class CountsTest(CampaignTest):
    def test_each_pass_has_a_row_and_the_idle_ones_are_named_last(self):
        options = ("--pool", "cse,dce,licm,inline,unroll,fuse,note", "--count", 1, "--seed", 1)
        summary = self.fuzz(*options, status=0)
        self.assertEqual(len(summary["passes"]), 7)
        not_run = [row["pass"] for row in summary["passes"] if not row["runs"]]
        self.assertGreaterEqual(len(not_run), 2)
        self.assertEqual(summary["never_fired"]["not_run"], not_run)
        ending = self.passfuzz("fuzz", *options, *FAULTY).stdout.split("no findings\n")[1]
        self.assertIn(f"never ran: {', '.join(not_run)}\n", ending)
        for row in summary["passes"]:
            for rewrite, count in row["rewrites"].items():
                self.assertEqual(
                    f"{row['pass']}:{rewrite}" in ending.replace(",", " ").split(), not count
                )

    def test_clean_up_is_counted_apart(self):
        options = (
            "--passes",
            "const-pool,cse,note",
            "--without",
            "to_buffer,alloc",
            "--count",
            100,
        )
        summary = self.fuzz(*options, status=0)
        pool, cse, note = (
            next(row for row in summary["passes"] if row["pass"] == name)
            for name in ("const-pool", "cse", "note")
        )
        self.assertGreater(pool["changes"], 50)
        self.assertEqual((pool["cleanups"], pool["beyond_cleanup"]), (pool["changes"], 0))
        self.assertGreater(cse["beyond_cleanup"], 20)
        self.assertEqual((note["runs"], note["changes"]), (100, 0))
        idle = summary["never_fired"]
        self.assertEqual((idle["only_cleanup"], idle["no_change"]), (["const-pool"], ["note"]))

    def test_a_sampled_share_says_so(self):
        options = ("fuzz", "--passes", "cse", "--size", 20, "--jobs", 1, "--seed", 1, "--count")
        self.assertNotIn("~", self.passfuzz(*options, 100).stdout)
        self.assertRegex(self.passfuzz(*options, 800).stdout, r"cse +800 +[\d.]+% +~[\d.]+%")


class UpgradeTest(CampaignTest):
    def test_version_1_is_read_as_it_is_and_upgraded_whole_by_a_writer(self):
        database = shutil.copy(VERSION_1, self.folder / "passfuzz.db")
        shown = [
            self.passfuzz(*words).stdout for words in (("findings",), ("show", 2), ("report",))
        ]
        self.assertEqual(database.read_bytes(), VERSION_1.read_bytes())

        self.passfuzz("merge", VERSION_1)
        self.assertEqual(query(database, "PRAGMA user_version"), [(2,)])
        for (table,) in query(VERSION_1, "SELECT name FROM sqlite_master WHERE type = 'table'"):
            names = query(VERSION_1, "SELECT name FROM pragma_table_info(?)", table)
            old_columns = f"SELECT {', '.join(name for (name,) in names)} FROM {table}"
            self.assertEqual(query(database, old_columns), query(VERSION_1, old_columns))
        again = [
            self.passfuzz(*words).stdout for words in (("findings",), ("show", 2), ("report",))
        ]
        self.assertEqual(again, shown)

        self.passfuzz("fuzz", "--count", 5, "--db", "new.db")
        schema = "SELECT sql FROM sqlite_master ORDER BY name"
        self.assertEqual(query(database, schema), query(self.folder / "new.db", schema))

    def test_two_writers_upgrade_one_file(self):
        shutil.copy(VERSION_1, self.folder / "passfuzz.db")
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        campaigns = [self.start("fuzz", "--count", 5, "--jobs", 1, **quiet) for _ in range(3)]
        self.assertEqual([campaign.wait() for campaign in campaigns], [0, 0, 0])
