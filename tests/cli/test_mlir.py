"""The MLIR target, on a real mlir-opt and on wrappers that give it bugs."""

import os
import re
import shlex
import shutil
import unittest

from mlir_tools import OPT, BrokenOpt

from support import BUILD, ROOT, CommandTest

FILES = ROOT / "tests/cli/mlir"
ALWAYS_JIT = {**os.environ, "PASSFUZZ_MLIR_ALWAYS_JIT": "1"}
NO_JIT = {**os.environ, "PASSFUZZ_MLIR_RUNNER": ""}

SUBTRACT = """func @main(%a: i32, %b: i32) -> i32 {
  %r = sub %a, %b : i32
  return %r
}
"""
PEELED = """func.func @last(%lower: index, %upper: index) -> index {
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %from = arith.andi %lower, %c7 : index
  %to = arith.andi %upper, %c7 : index
  %r = scf.for %i = %from to %to step %c3 iter_args(%old = %c7) -> index {
    scf.yield %i : index
  }
  return %r : index
}
"""
# An op that the reader does not know, and that the JIT can run.
UNKNOWN = 'llvm.call_intrinsic "llvm.s{}.sat"(%0, %1) : (i32, i32) -> i32'


def runner():
    folder = os.path.dirname(os.path.realpath(OPT))
    return shutil.which("mlir-runner", path=folder) or shutil.which("mlir-cpu-runner", path=folder)


class WithoutTheTool(CommandTest):
    def test_a_missing_or_unusable_tool_gives_one_line(self):
        empty_path = {**os.environ, "PATH": str(self.folder)}
        for words, environment, cause in [
            ((), empty_path, "cannot find mlir-opt on PATH"),
            (("--tool", "./absent"), os.environ, "cannot find the program './absent'"),
            (("--tool", "true"), os.environ, "does not work as an mlir-opt"),
            (("--tool", "false"), os.environ, "exit status 1"),
        ]:
            message = self.refusal("fuzz", "--target", "mlir", *words, env=environment)
            self.assertIn(cause, message)
            self.assertEqual(message.count("\n"), 1, message)

    def test_an_op_with_no_counterpart_is_named(self):
        self.write("a.pir", "func @main() -> i64 {\n  %r = rand : i64\n  return %r\n}\n")
        self.assertIn("`%r = rand", self.refusal("export", "a.pir", "--target", "mlir"))

    def test_a_file_cannot_name_a_pass_that_writes_or_loads(self):
        for passes in [
            "snapshot-op-locations{filename=written}",
            "func.func(snapshot-op-locations)",
            "builtin.module(cse,transform-preload-library{transform-library-paths=x})",
            "inline{default-pipeline=snapshot-op-locations}",
            "composite-fixed-point-pass{pipeline=cse}",
            "gpu-module-to-binary{toolkit=.}",
            "cse{},snapshot-op-locations{}",
            "canonicalize{top-down=@options}",
            "a-downstream-pass",
        ]:
            self.write("a.pir", f"target mlir\npasses {passes}\n{SUBTRACT}")
            message = self.refusal("export", "a.pir", "--target", "mlir")
            self.assertIn("not known to be harmless", message, passes)


@unittest.skipUnless(OPT, "mlir-opt-19 is missing; set PASSFUZZ_MLIR_OPT")
class MlirTest(BrokenOpt, CommandTest):
    def on_mlir(self, command, *words, tool=OPT, **options):
        return self.passfuzz(command, *words, "--target", "mlir", "--tool", tool, **options)

    def fuzz(self, count, *words, tool=OPT, **options):
        fixed = ("--count", count, "--seed", 1, "--jobs", 1, "--target", "mlir", "--tool", tool)
        return self.passfuzz_json("fuzz", *fixed, *words, **options)

    def rewriting_tool(self, sed_script):
        return self.broken_tool(f"text=$(printf '%s\\n' \"$text\" | sed {shlex.quote(sed_script)})")


class NoFalseAlarm(MlirTest):
    def test_programs_come_back_unchanged(self):
        summary = self.fuzz(512, "--passes", "")
        self.assertGreater(summary["inputs_judged"], 0.95 * summary["inputs"])

    def test_cases_that_the_exporter_once_wrote_wrongly(self):
        for name, passes in [
            ("subview_drops_ambiguous_unit_axis", ""),
            ("formula_on_affine_counter", ""),
            ("scf_inside_affine_loop", "convert-scf-to-cf"),
        ]:
            case = ROOT / f"corpus/regressions/{name}.pir"
            self.assertIn("1 of 1 inputs", self.on_mlir("check", case, "--passes", passes).stdout)

    def test_the_reader_knows_what_bufferization_and_lowering_add(self):
        passes = (
            "one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops "
            "function-boundary-type-conversion=identity-layout-map},"
            "convert-linalg-to-affine-loops,buffer-deallocation-pipeline,"
            "expand-strided-metadata,convert-scf-to-cf"
        )
        words = ("--passes", passes, "--without", "transpose,switch,call,scope,dim")
        summary = self.fuzz(48, *words, env=NO_JIT, status=(0, 1))
        # The verifier rejects a few outputs, through bugs of these passes.
        others = [f for f in summary["findings"] if f["kind"] != "invalid-ir" or f["ours"]]
        self.assertEqual(others, [])
        self.assertGreater(summary["inputs_judged"], 0.8 * summary["inputs"])

    def test_the_oracle_agrees_with_the_jit_on_generated_programs(self):
        # MLIR's own lowering has bugs with these; see docs/bugs-mlir.md.
        without = "transpose,switch,call,bf16,f16,f32,f64,f8e4m3fn,f8e5m2"
        summary = self.fuzz(24, "--passes", "", "--without", without, env=ALWAYS_JIT)
        self.assertGreater(summary["inputs_judged"], 0.7 * summary["inputs"])

    def test_the_reader_agrees_with_the_jit_on_ops_that_only_passes_make(self):
        done = self.on_mlir("check", FILES / "more-ops.mlir", "--passes", "", env=ALWAYS_JIT)
        self.assertRegex(done.stdout, r"^(\d+) of \1 functions judged; .* (\d+) of \2 inputs")

    def test_uninitialized_memory_may_become_any_value(self):
        self.write(
            "a.mlir",
            "func.func @f() -> i32 {\n  %m = memref.alloca() : memref<i32>\n"
            "  %x = memref.load %m[] : memref<i32>\n  return %x : i32\n}\n",
        )
        done = self.on_mlir("check", "a.mlir", "--passes", "mem2reg", status=(0, 3))
        self.assertIn("0 failing", done.stdout)


class Forms(MlirTest):
    def test_a_users_ops_are_reduced_as_they_are(self):
        done = self.on_mlir("check", FILES / "forms.mlir", "--passes", "", env=ALWAYS_JIT)
        self.assertIn("3 of 3 inputs judged", done.stdout)
        wanted = re.findall(r"// kept: (.*)", (FILES / "forms.mlir").read_text())
        self.assertGreater(len(wanted), 10)
        test = "--test=sh has-all.sh"
        greps = " && ".join(f'grep -qF {shlex.quote(text)} "$1"' for text in wanted)
        self.write("has-all.sh", greps)
        done = self.on_mlir("reduce", FILES / "forms.mlir", "--passes", "", test, "--time", "2s")
        self.assertRegex(done.stdout, r"func.func @main\(%arg0: i[^)]*\) \{")  # with no results
        for text in wanted:
            self.assertIn(text, done.stdout)


class SeededBugs(MlirTest):
    def test_a_wrong_value_is_found_reduced_blamed_and_confirmed(self):
        tool = self.rewriting_tool("s/arith.subi/arith.addi/")
        environment = {**os.environ, "PASSFUZZ_MLIR_RUNNER": runner()}
        words = ("--passes", "symbol-dce,func.func(cse),symbol-dce", "--stop-after", 1)
        findings = self.fuzz(8, *words, tool=tool, env=environment, status=1)["findings"]
        finding = min(findings, key=lambda found: found["ops"])
        self.assertEqual((finding["kind"], finding["pass"]), ("wrong-result", "cse"))
        self.assertLessEqual(finding["ops"], 3)
        self.assertIn("Confirmed on the JIT", self.passfuzz("show", finding["id"]).stdout)

    def test_unknown_output_is_judged_on_the_jit_or_not_at_all(self):
        self.write("a.pir", "input 5, 3\n" + SUBTRACT)
        environment = {**os.environ, "PASSFUZZ_MLIR_RUNNER": runner()}
        words = ("check", "a.pir", "--passes", "cse")
        right = self.rewriting_tool(f"s/arith.subi.*/{UNKNOWN.format('sub')}/")
        self.assertIn("1 of 1 inputs", self.on_mlir(*words, tool=right, env=environment).stdout)
        wrong = self.rewriting_tool(f"s/arith.subi.*/{UNKNOWN.format('add')}/")
        done = self.on_mlir(*words, tool=wrong, env=environment, status=1)
        self.assertIn("expected 2, got 8", done.stdout)
        done = self.on_mlir(*words, tool=wrong, env=NO_JIT, status=(0, 2, 3))
        self.assertIn("no input could be judged", done.stdout + done.stderr)

    def test_a_crash_costs_only_its_own_programs(self):
        tool = self.broken_tool('case "$text" in *arith.maxui*) kill -SEGV $$ ;; esac')
        summary = self.fuzz(64, "--passes", "cse", "--size", 20, tool=tool, status=1)
        (finding,) = summary["findings"]
        self.assertEqual((finding["kind"], finding["pass"], finding["ops"]), ("crash", "cse", 1))
        self.assertLess(finding["hits"], 12)
        self.assertIn(summary["unjudged"]["unfinished"], range(1, 4 * finding["hits"] + 1))
        self.assertNotIn("unsupported", summary["unjudged"])

    def test_a_hang_is_ended(self):
        self.write("a.pir", SUBTRACT)
        tool = self.broken_tool('case "$text" in *arith.subi*) while :; do :; done ;; esac')
        done = self.on_mlir("check", "a.pir", "--passes", "cse", tool=tool, status=1)
        self.assertIn("hang in cse", done.stdout)

    def test_a_declined_program_is_skipped_and_invalid_output_is_found(self):
        self.write("a.pir", SUBTRACT)
        done = self.on_mlir("check", "a.pir", "--passes", "test-pass-failure", status=(0, 2, 3))
        self.assertIn("declined", done.stdout + done.stderr)
        done = self.on_mlir("check", "a.pir", "--passes", "test-pass-create-invalid-ir", status=1)
        self.assertIn("invalid-ir in test-pass-create-invalid-ir", done.stdout)

    def test_the_diff_of_invalid_output_is_in_one_form(self):
        words = ("--passes", "test-pass-create-invalid-ir", "--size", 8, "--stop-after", 1)
        self.fuzz(1, *words, status=1)
        diff = self.passfuzz("show", 1).stdout.split("before (-) and after (+)")[1]
        self.assertRegex(diff, r'\n   "builtin.module"')
        self.assertRegex(diff, r'\n  \+ +"test.')


class UsersFiles(MlirTest):
    def test_a_reduced_file_fails_without_passfuzz(self):
        self.write("a.mlir", PEELED)
        text = self.on_mlir("reduce", "a.mlir", "--passes", "scf-for-loop-peeling", status=(0, 1))
        for label in ("version: .*LLVM", "input: ", "expected: ", "actual: "):
            self.assertRegex(text.stdout, f"// {label}")
        pipelines = re.findall(r"// RUN: .*'(.*)'", text.stdout)
        expected = re.findall(r"// CHECK(?:-NEXT)?: (.*)", text.stdout)

        def printed(pipelines):
            module = text.stdout
            for pipeline in pipelines:
                module = self.command(OPT, f"--pass-pipeline={pipeline}", stdin=module).stdout
            library = f"--shared-libs={BUILD / 'passfuzz_mlir_runtime.so'}"
            words = ("-e", "run_inputs", "--entry-point-result=void", library)
            return self.command(runner(), *words, stdin=module).stdout.split()

        self.assertNotEqual(printed(pipelines), expected)
        self.assertEqual(printed(pipelines[1:]), expected)

    def test_what_cannot_be_run_is_named_with_its_line(self):
        start = "\nfunc.func @f(%x: f32) -> f32 {\n  %y = "
        for op, cause, status in [
            ('llvm.inline_asm "", "=r,r" %x : (f32) -> f32', "`llvm.inline_asm`", 3),
            ("arith.addf %x : f32", "expected ','", 2),
        ]:
            self.write("a.mlir", f"{start}{op}\n  return %y : f32\n}}\n")
            message = self.on_mlir("check", "a.mlir", "--passes", "cse", status=status).stderr
            self.assertIn("a.mlir:3:", message)
            self.assertIn(cause, message)

    def test_the_jit_gets_no_external_call(self):
        self.write(
            "a.mlir",
            "func.func private @exit(i32)\nfunc.func @f(%a: i32, %b: i32) {\n"
            "  %r = arith.subi %a, %b : i32\n  call @exit(%r) : (i32) -> ()\n  return\n}\n",
        )
        tool = self.rewriting_tool("s/arith.subi/arith.addi/")
        environment = {**os.environ, "PASSFUZZ_MLIR_RUNNER": runner()}
        done = self.on_mlir(
            "check", "a.mlir", "--passes", "cse", tool=tool, env=environment, status=1
        )
        self.assertIn("Not confirmed on the JIT: it has external calls", done.stdout)

    def test_a_run_line_gives_the_pipeline_in_either_syntax(self):
        for run in (
            "mlir-opt %s -split-input-file -cse --scf-for-loop-peeling | FileCheck %s --a-flag",
            'mlir-opt %s -o - \\\r\n// RUN: --scf-for-loop-peeling="skip-partial=false"',
            "mlir-opt -pass-pipeline 'builtin.module(func.func(scf-for-loop-peeling))' %s",
        ):
            self.write("a.mlir", f"// RUN: {run}\n{PEELED}")
            done = self.on_mlir("check", "a.mlir", env=NO_JIT, status=1)
            self.assertIn("wrong-result in scf-for-loop-peeling", done.stdout)
        self.write("a.mlir", f"// RUN: mlir-opt %s -snapshot-op-locations=filename=x\n{PEELED}")
        self.assertIn("not known to be", self.on_mlir("check", "a.mlir", status=2).stderr)

    def test_an_exported_input_of_one_bit_is_read_again(self):
        self.write("a.pir", f"input -1, 0\n{SUBTRACT.replace('i32', 'i1')}")
        exported = self.on_mlir("export", "a.pir", "--passes", "cse").stdout
        self.assertIn("// input: -1, 0", exported)
        self.write("a.mlir", exported)
        self.assertIn("1 of 1 input", self.on_mlir("check", "a.mlir", "--passes", "").stdout)

    def test_export_refuses_several_tests_with_the_way_out(self):
        self.write("a.mlir", f"{PEELED}// -----\n{PEELED}")
        self.assertIn("give one to a file", self.on_mlir("export", "a.mlir", status=2).stderr)

    def test_a_decline_of_a_users_file_is_explained(self):
        self.write("a.mlir", f"module {{ module {{ {PEELED} }} }}")
        done = self.on_mlir("check", "a.mlir", "--passes=--test-pass-failure", status=(0, 2, 3))
        self.assertIn("a pass declines the program", done.stderr)

    def test_pipelines_are_checked_and_anchored(self):
        self.write("a.pir", SUBTRACT)
        self.on_mlir("check", "a.pir", "--passes", "builtin.module(cse,affine-loop-tile)")
        message = self.on_mlir("check", "a.pir", "--passes", "cse,scpp", status=2).stderr
        self.assertIn("did you mean 'sccp'", message)
        message = self.on_mlir("check", "a.pir", "--passes", "cse{fast}", status=2).stderr
        self.assertIn("fast", message)
