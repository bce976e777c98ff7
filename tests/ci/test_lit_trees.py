"""`check` on MLIR tests as their authors keep them."""

import json
import os
import shlex
import shutil
import unittest

from support import CommandTest

OPT = shutil.which(os.environ.get("PASSFUZZ_MLIR_OPT", "mlir-opt-19"))
NO_JIT = {**os.environ, "PASSFUZZ_MLIR_RUNNER": ""}


def function(name, op="addi", visibility=""):
    return f"""func.func {visibility} @{name}(%a: i32, %b: i32) -> i32 {{
  %r = arith.{op} %a, %b : i32
  return %r : i32
}}
"""


RUN = "// RUN: mlir-opt %s --cse | FileCheck %s\n"
SPLIT = "\n// -----\n"
TOO_WIDE = "func.func @wide(%a: i300) -> i300 {\n  return %a : i300\n}\n"
MATMUL = """func.func @f(%a: tensor<4x4xf32>, %b: tensor<4x4xf32>, %c: tensor<4x4xf32>)
    -> tensor<4x4xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<4x4xf32>, tensor<4x4xf32>) outs(%c : tensor<4x4xf32>)
    -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
"""
SCRIPT = """module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    STEPS
    transform.yield
  }
}
"""
TILE = """%ops = transform.structured.match ops{["linalg.matmul"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %t, %l:3 = transform.structured.tile_using_for %ops tile_sizes [2, 2, 2] : (!transform.any_op)
      -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
"""
VECTORIZE = """%fs = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %v = transform.structured.vectorize_children_and_apply_patterns %fs
      : (!transform.any_op) -> !transform.any_op
"""
LIBRARY = "transform-preload-library{transform-library-paths=script.mlir},transform-interpreter"


@unittest.skipUnless(OPT, "mlir-opt-19 is missing; set PASSFUZZ_MLIR_OPT")
class LitTest(CommandTest):
    def wrapper(self, passes, command):
        """A tool that runs `command`, in which $opt is the real one, if it is given `passes`."""
        text = f"""#!/bin/sh
opt={shlex.quote(OPT)}
case "$1" in --pass-pipeline=*{passes}*) {command}; exit ;; esac
exec "$opt" "$@"
"""
        path = self.write("wrapper", text)
        path.chmod(0o755)
        return path

    def wrong_tool(self, passes="cse", change="s/arith.subi/arith.addi/"):
        return self.wrapper(passes, f'"$opt" "$@" | sed {shlex.quote(change)}')

    def run_on(self, command, *words, tool=OPT, **options):
        words = (command, *words, "--target", "mlir", "--tool", tool)
        return self.passfuzz(*words, **{"env": NO_JIT, **options})

    def check(self, *words, **options):
        return json.loads(self.run_on("check", *words, "--json", **options).stdout)

    def failing(self, *words, **options):
        findings = self.check(*words, status=1, **options)["findings"]
        return [finding["function"] for finding in findings]


class Trees(LitTest):
    def test_each_function_is_judged_by_itself(self):
        self.write(
            "test/a.mlir",
            RUN
            + function("main")
            + function("beside", "subi")
            + TOO_WIDE
            + SPLIT
            + function("hidden", "subi", "private")
            + SPLIT
            + f"module {{ {function('twin')} }}\nmodule {{ {function('twin', 'subi')} }}\n"
            + SPLIT
            + function("broken", "nonsense"),
        )
        self.write("test/sub/b.mlir", "// RUN: mlir-opt %s | FileCheck %s\n" + function("plain"))
        self.write("test/Inputs/library.mlir", SCRIPT.replace("STEPS", ""))
        summary = self.check("test", tool=self.wrong_tool(), status=1)
        places = [(finding["function"], finding["line"]) for finding in summary["findings"]]
        self.assertEqual(places, [("beside", 6), ("hidden", 15), ("twin", 26)])
        self.assertEqual((summary["functions"], summary["functions_judged"]), (8, 5))
        gaps = {gap["reason"]: gap["first"] for gap in summary["not_judged"]}
        self.assertEqual(gaps["the tool cannot parse it"], "test/a.mlir:33: @broken")
        self.assertEqual(gaps["its RUN lines name no pass"], "test/sub/b.mlir:2: @plain")
        shown = self.run_on("check", "test").stdout
        self.assertRegex(shown, r"1  type i300 +test/a.mlir:10: @wide\n")
        self.assertIn("5 of 8 functions judged", shown)

    def test_the_result_does_not_depend_on_the_jobs(self):
        filler = "// " + "x" * 9000 + "\n"
        parts = [filler + function(f"f{n}", "subi" if n % 2 else "addi") for n in range(6)]
        self.write("a.mlir", RUN + SPLIT.join(parts))
        for jobs in (1, 3):
            found = self.failing("a.mlir", "--jobs", jobs, tool=self.wrong_tool())
            self.assertEqual(found, ["f1", "f3", "f5"])

    def test_a_function_that_a_pass_declines_stops_no_other(self):
        command = """text=$(cat); case "$text" in *muli*) echo 'x: error: no' >&2; exit 1 ;; esac
            printf '%s\\n' "$text" | "$opt" "$@" """
        self.write("a.mlir", RUN + function("f") + function("g", "muli"))
        summary = self.check("a.mlir", tool=self.wrapper("cse", command))
        self.assertEqual(summary["functions_judged"], 1)
        self.assertEqual(summary["not_judged"][0]["detail"], "no")

    def test_a_crash_is_reported_once_for_a_test(self):
        self.write("a.mlir", function("f") + function("g"))
        self.assertEqual(self.failing("a.mlir", "--passes", "test-pass-crash"), ["f"])

    def test_too_few_judged_functions_are_no_success(self):
        self.write("test/a.mlir", RUN + SPLIT.join([function("f"), TOO_WIDE, TOO_WIDE]))
        self.assertIn("1 of 3 functions", self.check("test", status=3)["undecided"])
        self.write("empty.mlir", RUN)
        self.assertIn("empty.mlir", self.check("empty.mlir", status=3)["undecided"])

    def test_a_file_without_passes_is_a_slip(self):
        self.write("test/a.mlir", function("f"))
        for operand in ("test", "test/a.mlir"):
            self.assertIn("no passes", self.run_on("check", operand, status=2).stderr)

    def test_inputs_belong_to_the_function_below_them(self):
        text = (
            "// input: 1, 2\n" + function("f") + "//input: 3, 4\n// input: 5, 6\n" + function("g")
        )
        self.write("a.mlir", text)
        self.assertEqual(self.check("a.mlir", "--passes", "cse")["inputs"], 3)

    def test_the_gate_and_reduce_take_each_function(self):
        self.write("a.mlir", RUN + function("f") + SPLIT + function("g", "subi"))
        tool = self.wrong_tool()
        shown = self.run_on("gate", "a.mlir", "--replay-only", tool=tool, status=1).stdout
        self.assertRegex(shown, r"regressed +a.mlir:8: @g")
        self.assertIn("arith.subi", self.run_on("reduce", "a.mlir", tool=tool).stdout)


class RunLines(LitTest):
    def test_they_are_read_as_lit_reads_them(self):
        expected = {}
        for index, (lines, pipelines) in enumerate(
            [
                ("//RUN:mlir-opt %s -cse", ["cse"]),
                ("//  RUN: mlir-opt \\\r\n// RUN:   -cse < %s 2>&1 | FileCheck %s -a", ["cse"]),
                ("// RUN: mlir-opt %s -sccp | my-opt -o - --cse", ["sccp,cse"]),
                ("// RUN: mlir-opt %s -sccp -o %t && mlir-opt %t -cse", ["sccp,cse"]),
                ("// RUN: cat %s | env A=1 mlir-opt -p 'any(func.func(cse))'", ["func.func(cse)"]),
                ("// RUN: mlir-opt %s -cse; mlir-opt %s -cse -sccp", ["cse", "cse,sccp"]),
                ("// RUN: mlir-opt %s -cse --emit-bytecode\n// RUN: not mlir-opt %s -no", ["cse"]),
                ("// RUN: mlir-opt %s -cse\n// END.\n// RUN: mlir-opt %s -no", ["cse"]),
                ("// RUN: mlir-opt %S/other.mlir -no\n// RUN: mlir-opt %s -cse", ["cse"]),
                (
                    "// DEFINE: %{p} = -cse\n// DEFINE: %{run} = mlir-opt %s \\\n"
                    "// DEFINE:   %{p}\n// RUN: %{run}\n// REDEFINE: %{p} = -sccp -cse\n"
                    "// RUN: %{run}",
                    ["cse", "sccp,cse"],
                ),
            ]
        ):
            self.write(f"test/{index}.mlir", f"{lines}\n{function('f', 'subi')}")
            expected[f"test/{index}.mlir"] = pipelines
        summary = self.check("test", tool=self.wrong_tool(), status=1)
        found = {}
        for finding in summary["findings"]:
            found.setdefault(finding["file"], []).append(finding["passes"])
        self.assertEqual(found, expected)
        self.assertEqual(summary["not_judged"], [])

    def test_a_file_needs_trust_for_a_pass_that_could_write(self):
        run = "// RUN: mlir-opt %s --snapshot-op-locations=filename=written\n"
        step = """%r = transform.apply_registered_pass "snapshot-op-locations" to %root
          : (!transform.any_op) -> !transform.any_op"""
        script = SCRIPT.replace("STEPS", step).replace("readonly", "consumed")
        self.write("test/a.mlir", run + function("f"))
        self.write("test/b.mlir", "// RUN: mlir-opt %s -transform-interpreter\n" + MATMUL + script)
        [gap] = self.check("test", status=3)["not_judged"]
        self.assertEqual((gap["reason"], gap["tests"]), ("a pass needs --trust", 2))
        self.assertFalse((self.folder / "written").exists())
        self.check("test/a.mlir", "--trust")
        self.assertTrue((self.folder / "written").exists())


class TransformScripts(LitTest):
    def test_embedded_or_as_a_library_they_may_reorder_a_sum_and_no_more(self):
        script = self.write("script.mlir", SCRIPT.replace("STEPS", TILE + VECTORIZE)).read_text()
        self.write("own.mlir", "// RUN: mlir-opt %s -transform-interpreter\n" + MATMUL + script)
        self.write("plain.mlir", MATMUL)
        wrong = self.wrong_tool("transform-interpreter", "s/value = 4 : index/value = 2 : index/")
        for words in (("own.mlir",), ("plain.mlir", "--passes", LIBRARY)):
            self.assertEqual(self.check(*words)["functions_judged"], 1)
            self.assertEqual(self.failing(*words, tool=wrong), ["f"])

    def test_a_reproducer_keeps_its_script(self):
        script = SCRIPT.replace("STEPS", TILE)
        self.write("own.mlir", "// RUN: mlir-opt %s -transform-interpreter\n" + MATMUL + script)
        wrong = self.wrong_tool("transform-interpreter", "s/value = 4 : index/value = 2 : index/")
        self.run_on("reduce", "own.mlir", "--time", "0.2s", "--output", "out.mlir", tool=wrong)
        self.assertEqual(len(self.failing("out.mlir", tool=wrong)), 1)

    def test_a_library_serves_a_whole_batch(self):
        self.write("script.mlir", SCRIPT.replace("STEPS", TILE))
        words = ("--passes", LIBRARY, "--count", 32, "--seed", 1, "--jobs", 1, "--json")
        done = self.run_on("fuzz", *words, "--favour", "matmul-groups")
        summary = json.loads(done.stdout.splitlines()[-1])
        self.assertGreater(summary["inputs_judged"], 0.7 * summary["inputs"])


class TwoFiles(LitTest):
    def test_functions_are_paired_by_name(self):
        self.write("a.mlir", function("f") + function("g") + function("h"))
        self.write("b.mlir", function("g", "ori") + function("f").replace("%a, %b", "%b, %a"))
        summary = self.check("a.mlir", "--against", "b.mlir", status=1)
        self.assertEqual([finding["function"] for finding in summary["findings"]], ["g"])
        self.assertEqual(summary["not_judged"][0]["reason"], "the other file lacks it")

    def test_a_private_function_may_be_specialized_or_gone(self):
        caller = """func.func @f(%a: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %r = call @h(%a, %zero) : (i32, i32) -> i32
  return %r : i32
}
"""
        self.write("a.mlir", caller + function("h", "addi", "private"))
        self.write("specialized.mlir", caller + function("h", "xori", "private"))
        self.write("inlined.mlir", self.command(OPT, "a.mlir", "--inline").stdout)
        for other in ("specialized.mlir", "inlined.mlir"):
            self.assertEqual(self.check("a.mlir", "--against", other)["not_judged"], [])

    def test_refinement_has_a_direction(self):
        self.write("plain.mlir", function("f"))
        self.write("flagged.mlir", function("other").replace("%b :", "%b overflow<nsw> :", 1))
        self.check("flagged.mlir", "--against", "plain.mlir")
        self.check("plain.mlir", "--against", "flagged.mlir", status=1)

    def test_inputs_lie_on_both_sides_of_what_a_function_compares_with(self):
        text = """func.func @f(%x: {0}) -> i1 {{
  %c = arith.constant {3} : {0}
  %r = arith.cmp{1} {2}, %x, %c : {0}
  return %r : i1
}}
"""
        for before, after in [
            (("i32", "i", "slt", 12345), ("i32", "i", "sle", 12345)),
            (("f32", "f", "olt", -77.25), ("f32", "f", "olt", -77.26)),
        ]:
            self.write("a.mlir", text.format(*before))
            self.write("b.mlir", text.format(*after))
            self.assertEqual(self.failing("a.mlir", "--against", "b.mlir"), ["f"])

    def test_cases_can_be_compared_too(self):
        text = "func @main(%a: i32) {\n  %r = OP %a, %a\n  return %r\n}\n"
        for op in ("and", "or", "xor"):
            self.write(f"{op}.pir", text.replace("OP", op))
        self.passfuzz("check", "and.pir", "--against", "or.pir")
        done = self.passfuzz("check", "and.pir", "--against", "xor.pir", status=1)
        self.assertIn("wrong-result in xor.pir", done.stdout)


class Reference(LitTest):
    def test_both_sides_are_lowered_before_they_are_judged(self):
        text = """func.func @f(%a: index, %b: index) -> index {
  %r = shape.add %a, %b : index, index -> index
  return %r : index
}
"""
        self.write("a.mlir", RUN + text)
        self.write("b.mlir", text.replace("shape.add %a, %b", "shape.add %b, %a"))
        reference = ("--reference", "convert-shape-to-std")
        self.check("a.mlir", "--against", "b.mlir", status=(1, 3))
        self.check("a.mlir", "--against", "b.mlir", *reference)
        self.check("a.mlir", *reference)
        wrong = self.wrong_tool(change="s/shape.add/shape.mul/")
        [finding] = self.check("a.mlir", *reference, tool=wrong, status=1)["findings"]
        self.assertIn("result 0: expected", finding["detail"])


class Leaks(LitTest):
    def test_a_leak_counts_only_where_the_passes_promise_to_free(self):
        self.write(
            "a.mlir",
            """func.func @f(%x: i32) -> (i32, memref<i32>) {
  %m = memref.alloc() : memref<i32>
  %kept = memref.alloc() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  memref.copy %m, %kept : memref<i32> to memref<i32>
  %y = memref.load %m[] : memref<i32>
  return %y, %kept : i32, memref<i32>
}
""",
        )
        words = ("a.mlir", "--passes", "buffer-deallocation-pipeline")
        self.check(*words)
        self.check("a.mlir", "--passes", "cse")
        forgetful = self.wrong_tool("buffer-deallocation", "/memref.dealloc/d")
        [finding] = self.check(*words, tool=forgetful, status=1)["findings"]
        self.assertIn("promise to free", finding["detail"])


class Counts(LitTest):
    def test_each_pass_has_its_own(self):
        passes = "scf-for-loop-peeling,symbol-privatize{exclude=none},strip-debuginfo"
        words = (
            "--count",
            16,
            "--size",
            30,
            "--seed",
            1,
            "--jobs",
            1,
            "--without",
            "for,maxnum,minnum",
        )
        done = self.run_on("fuzz", "--passes", passes, *words, "--json", status=(0, 1, 3))
        rows = {row["pass"]: row for row in json.loads(done.stdout.splitlines()[-1])["passes"]}
        peeling = rows["scf-for-loop-peeling"]
        self.assertGreater(peeling["cleanups"], peeling["beyond_cleanup"])
        self.assertEqual(rows["symbol-privatize"]["beyond_cleanup"], 16)
        self.assertEqual(
            (rows["strip-debuginfo"]["runs"], rows["strip-debuginfo"]["changes"]), (16, 0)
        )

    def test_the_jit_leaves_no_files(self):
        self.write("a.mlir", RUN + function("f"))
        (self.folder / "tmp").mkdir()
        folders = dict.fromkeys(("TMPDIR", "HOME"), str(self.folder / "tmp"))
        self.check("a.mlir", env={**os.environ, **folders, "PASSFUZZ_MLIR_ALWAYS_JIT": "1"})
        self.assertEqual(list((self.folder / "tmp").iterdir()), [])
