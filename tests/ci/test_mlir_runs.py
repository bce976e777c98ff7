"""How passfuzz runs an MLIR tool: by forks, with many programs and pipelines to a run."""

import os
import shlex
import unittest

from mlir_tools import OPT, BrokenOpt

from support import CommandTest

NO_JIT = {**os.environ, "PASSFUZZ_MLIR_RUNNER": ""}
TESTS = 12
# MLIR 19 takes the printed value for its first one.
SCCP_BUG = """input 1, 2, 0, 1, 0
func @main(%0: i64, %1: i64, %2: i64, %3: i64, %4: i64) {
  %5 = const 0 : i64
  %6 = for %4, %1, %0, %5 : i64 do(%7: i64, %8: i64) {
    %9 = xor %8, %2 : i64
    %10 = xor %9, %2 : i64
    print %10
    yield %3
  }
  return
}
"""


def lit_file(special_op):
    """Each test takes five lines, and the eighth has the special op."""
    ops = [special_op if number == 7 else "addi" for number in range(TESTS)]
    test = "func.func @f(%a: i32) -> i32 {{\n  %r = arith.{} %a, %a : i32\n  return %r : i32\n}}\n"
    return "// RUN: mlir-opt %s --cse\n" + "// -----\n".join(map(test.format, ops))


@unittest.skipUnless(OPT, "mlir-opt-19 is missing; set PASSFUZZ_MLIR_OPT")
class Runs(BrokenOpt, CommandTest):
    def on_mlir(self, command, *words, tool=OPT, env=NO_JIT, **options):
        fixed = ("--target", "mlir", "--tool", tool, "--jobs", 1)
        return self.passfuzz_json(command, *words, *fixed, env=env, **options)

    def wrapper(self, action=""):
        path = self.write("wrapper", f'#!/bin/sh\n{action}\nexec {shlex.quote(OPT)} "$@"\n')
        path.chmod(0o755)
        return path

    def test_a_tool_is_loaded_once_in_each_process(self):
        for number in range(TESTS):
            self.write(f"{number}.mlir", lit_file("muli"))
        # The loader writes a file for each program that it starts.
        counting = {**NO_JIT, "LD_DEBUG": "files", "LD_DEBUG_OUTPUT": f"{self.folder}/load"}
        summary = self.on_mlir("check", ".", env=counting)
        self.assertEqual(summary["functions_judged"], TESTS * TESTS)
        loads = [path for path in self.folder.glob("load.*") if "needed by " in path.read_text()]
        self.assertIn(len(loads), range(2, 6))

    def test_each_program_has_its_own_pipeline_with_and_without_forks(self):
        words = ("--pool", "cse,symbol-dce,topological-sort", "--count", 24, "--size", 10)
        served, launched = (
            self.on_mlir("fuzz", *words, "--seed", 1, tool=tool, status=(0, 3))
            for tool in (OPT, self.wrapper())
        )
        runs = [[row["runs"] for row in one["passes"]] for one in (served, launched)]
        self.assertEqual(*runs)
        self.assertTrue(any(count % 24 for count in runs[0]), runs)
        self.assertEqual(served["inputs_judged"], launched["inputs_judged"])
        self.assertGreater(served["inputs_judged"], served["inputs"] / 2)

    def test_a_program_that_fails_costs_the_others_of_its_chunk_nothing(self):
        pool = "cse,symbol-dce,topological-sort,control-flow-sink,test-pass-failure"
        words = ("--pool", pool, "--count", 40, "--size", 10, "--seed", 1)
        shared, apart = (
            self.on_mlir("fuzz", *words, tool=tool, status=(0, 3)) for tool in (OPT, self.wrapper())
        )
        self.assertEqual(shared["unjudged"], apart["unjudged"])
        self.assertGreater(shared["unjudged"]["declined"], 0)
        self.assertGreater(shared["inputs_judged"], 0)

    def test_a_wrong_output_is_found_though_a_later_pass_fails(self):
        self.write("a.pir", SCCP_BUG)
        words = ("--corpus", "a.pir", "--passes", "sccp,test-pass-failure", "--count", 96)
        findings = self.on_mlir("fuzz", *words, "--seed", 1, status=1)["findings"]
        self.assertIn(("wrong-result", "sccp"), [(f["kind"], f["pass"]) for f in findings])

    def test_the_tests_of_a_file_share_their_runs(self):
        self.write("a.mlir", lit_file("muli"))
        summary = self.on_mlir("check", "a.mlir", tool=self.wrapper("echo >> runs"))
        self.assertEqual(summary["functions_judged"], TESTS)
        self.assertLess(len((self.folder / "runs").read_text()), TESTS)

    def test_one_test_that_fails_among_them_is_named_by_its_line(self):
        self.write("a.mlir", lit_file("muli"))
        for kind, action in [
            ("crash", 'case "$text" in *arith.muli*) kill -SEGV $$ ;; esac'),
            ("wrong-result", "text=$(printf '%s\\n' \"$text\" | sed s/arith.muli/arith.subi/)"),
        ]:
            summary = self.on_mlir("check", "a.mlir", tool=self.broken_tool(action), status=1)
            self.assertEqual([(f["kind"], f["line"]) for f in summary["findings"]], [(kind, 37)])
            self.assertEqual(summary["functions_judged"], TESTS)

    def test_a_separator_in_a_comment_mixes_no_outputs_up(self):
        text = lit_file("muli").replace("muli %a, %a : i32", "muli %a, %a : i32 // ----- here")
        self.write("a.mlir", text)
        self.assertEqual(self.on_mlir("check", "a.mlir")["functions_judged"], TESTS)
