"""`check`, `reduce` and `import` on cases that fail, and `fuzz --corpus`."""

import signal
import sqlite3
import subprocess
import time

from support import BUILD, PASSFUZZ, ROOT, CommandTest

FAULTY = ("--plugin", BUILD / "tests/faulty_passes.so")
PEA_NUTS = ROOT / "corpus/programs/pea_nuts.pir"
CASE = """\
input 1.5, 4.0, 3, 1
input 2.0, 2.0, 0, 0
func @main(%a: f32, %b: f32, %i: i8, %k: i8) {
  %twice = add %a, %a
  %less = lt %a, %b
  %r = if %less {
    %d = sub %twice, %b
    yield %d
  } else {
    yield %a
  }
  %s = shl %i, %k
  %x = xor %i, %s
  %most = max %x, %k
  %least = min %most, %i
  return %r, %least, %s
}
"""


def ops_of(case):
    lines = [line.split(" = ")[-1].split()[0] for line in case.splitlines() if line[:2] == "  "]
    return [op for op in lines if op not in ("return", "yield", "}", "const")]


class Check(CommandTest):
    def test_the_corpus_passes(self):
        folders = [ROOT / "corpus" / name for name in ("programs", "regressions", "seeds")]
        result = self.passfuzz_json("check", *folders)
        self.assertEqual(result["findings"], [])
        self.assertGreater(result["inputs_judged"], result["cases"])

    def test_blame_names_the_pass_and_the_rewrite(self):
        words = ("check", "-", "--passes", "cse,rarely-wrong,dce,licm", *FAULTY)
        (finding,) = self.passfuzz_json(*words, stdin=CASE, status=1)["findings"]
        self.assertEqual(
            (finding["kind"], finding["pass"], finding["rewrite"]),
            ("wrong-result", "rarely-wrong", "swap-shift"),
        )
        text = self.passfuzz(*words, stdin=CASE, status=1).stdout
        self.assertIn(
            "input:    1.5, 4.0, 3, 1\n  expected: -1.0, 3, 6\n  actual:   -1.0, 3, 8", text
        )

    def test_a_crash_has_a_stack_and_does_not_end_the_check(self):
        self.write("cases/a.pir", "passes crash\n" + CASE)
        self.write("cases/b.pir", "passes cse\n" + CASE)
        text = self.passfuzz("check", "cases", *FAULTY, status=1).stdout
        self.assertRegex(text, r"a.pir: crash in crash(.|\n)*crash_on_max .*faulty_passes.c:\d+")
        self.assertIn("2 cases", text)

    def test_a_wrong_expectation_fails(self):
        case = "input 2 expect 3\nfunc @main(%a: i8) {\nreturn %a\n}\n"
        self.assertIn("expected 3, got 2", self.passfuzz("check", "-", stdin=case, status=1).stdout)

    def test_a_bad_file_is_an_error_and_the_rest_still_run(self):
        self.write("cases/a.pir", "func @main(")
        self.write("cases/b.pir", CASE)
        done = self.passfuzz("check", "cases", status=2)
        self.assertIn("cases/a.pir:1:12", done.stderr)
        self.assertIn("1 case,", done.stdout)

    def test_a_case_cannot_choose_the_target(self):
        message = self.refusal("check", "-", stdin="target mlir\npasses sccp\n" + CASE)
        self.assertIn("add --target mlir", message)


class Reduce(CommandTest):
    def test_each_kind_of_failure_comes_down_to_its_op_and_pass(self):
        kinds = [("wrong", "sub"), ("invalid", "xor"), ("crash", "max"), ("loop", "min")]
        for name, op in kinds:
            with self.subTest(name):
                words = ("reduce", "-", "--passes", f"const-pool,{name},licm", *FAULTY)
                reduced = self.passfuzz(*words, stdin=CASE).stdout
                self.assertEqual(ops_of(reduced), [op])
                self.assertIn(f"\npasses {name}\n", reduced)
                self.assertEqual(reduced.count("\ninput"), 1)

    def test_it_stays_with_the_bug_that_it_was_given(self):
        words = ("-", "--passes", "twice-wrong", *FAULTY)
        (before,) = self.passfuzz_json("check", *words, stdin=CASE, status=1)["findings"]
        reduced = self.passfuzz("reduce", *words, stdin=CASE).stdout
        (after,) = self.passfuzz_json("check", *words, stdin=reduced, status=1)["findings"]
        self.assertEqual(after["rewrite"], before["rewrite"])

    def test_a_slow_filter_is_not_taken_for_a_hang(self):
        words = ("--exec", "slow=sleep 0.15; sed s/sub/add/", "--passes", "slow")
        self.assertEqual(ops_of(self.passfuzz("reduce", "-", *words, stdin=CASE).stdout), ["sub"])

    def test_any_command_can_be_the_judge(self):
        path = self.write("a case.pir", CASE)
        for command in ("grep -q xor", 'cat "$1" | grep -q xor'):
            reduced = self.passfuzz("reduce", path, "--test", command).stdout
            self.assertEqual(ops_of(reduced), ["xor"])
        self.assertEqual(path.read_text(), CASE)

    def test_a_command_that_hangs_loses_only_its_candidate(self):
        command = 'grep -q xor "$1" && { grep -q " sub " "$1" || [ -e slept ] || '
        command += "{ touch slept; sleep 600; }; }"
        words = ("reduce", "-", "--test", command, "--test-time", "500ms")
        self.assertIn("xor", ops_of(self.passfuzz(*words, stdin=CASE).stdout))
        self.assertTrue((self.folder / "slept").exists())

    def test_it_refuses_at_once_what_it_cannot_reduce(self):
        self.assertIn("cannot start", self.refusal("reduce", PEA_NUTS, "--test", "./absent"))
        self.assertIn("not interesting", self.refusal("reduce", PEA_NUTS, "--test", "false"))
        self.assertIn("nothing to reduce", self.refusal("reduce", "-", stdin=CASE))

    def test_ctrl_c_gives_the_best_so_far(self):
        path = self.write("case.pir", CASE)
        command = 'echo >> runs; grep -q xor "$1" && sleep 0.2'
        with subprocess.Popen(
            [PASSFUZZ, "reduce", path, "--test", command],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        ) as child:
            runs = self.write("runs", "")
            while runs.stat().st_size < 3 and child.poll() is None:
                time.sleep(0.01)
            child.send_signal(signal.SIGINT)
            output, errors = child.communicate()
        self.assertEqual(child.returncode, 0, errors)
        self.assertIn("interrupted", errors)
        self.assertIn("xor", ops_of(output))
        self.assertLess(len(output), len(self.passfuzz("opt", path).stdout))


class FromElsewhere(CommandTest):
    def test_artifacts_are_reduced_folded_and_named_by_engine(self):
        self.write("out/crash-1a2b", "passes cse,wrong\n" + CASE)
        self.write("out/id:000001,sig:06", "passes wrong,dce\n" + CASE)
        self.write("out/timeout-3c", "passes dce\n" + CASE)
        self.write("out/README.txt", "what AFL++ says of its crashes")
        result = self.passfuzz_json("import", "out", "--engine", "afl", *FAULTY, status=1)
        (finding,) = result["findings"]
        self.assertEqual((finding["pass"], finding["hits"], finding["ops"]), ("wrong", 2, 1))
        with sqlite3.connect(self.folder / "passfuzz.db") as database:
            self.assertEqual(
                database.execute("SELECT engine FROM campaigns").fetchall(), [("afl",)]
            )

    def test_a_campaign_starts_from_users_programs(self):
        self.write("mine/case.pir", CASE)
        words = ("fuzz", "--corpus", "mine", "--seed", "1", "--count", "300", "--db", ":memory:")
        clean = self.passfuzz_json(*words)
        self.assertEqual((clean["programs"], clean["findings"]), (300, []))
        self.assertLess(clean["ops"] / 300, 60)
        found = self.passfuzz_json(*words, "--passes", "rarely-wrong", *FAULTY, status=1)
        self.assertEqual([finding["rewrite"] for finding in found["findings"]], ["swap-shift"])
