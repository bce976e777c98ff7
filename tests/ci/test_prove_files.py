"""`prove` on whole files: each function, two files, and no success without evidence."""

import shutil
import unittest

from support import CommandTest

needs_mlir = unittest.skipUnless(shutil.which("mlir-opt-19"), "needs mlir-19-tools")
TOOL = ["--tool", "mlir-opt-19"]

BESIDE_MAIN = """func.func @g(%x: i64, %ub: index, %lb: index, %y: i64) -> i64 {
  %c2 = arith.constant 2 : index
  %r = scf.for %i = %lb to %ub step %c2 iter_args(%s = %x) -> (i64) {
    scf.yield %y : i64
  }
  return %r : i64
}
func.func @main() { return }
"""
TWO_SUMS = """func.func @f(%a: i32, %b: i32) -> i32 {
  %r = arith.addi %a, %b FIRST : i32
  return %r : i32
}
func.func @g(%a: i32, %b: i32) -> i32 {
  %r = arith.addi %b, %a SECOND : i32
  return %r : i32
}
"""
NEVER_DEFINED = """func.func @main(%a: i32) -> i32 {
  %z = arith.constant 0 : i32
  %r = arith.divui %a, %z : i32
  return %r : i32
}
"""
UPDATE = """func.func @update(%t: tensor<?xi32>, %m: memref<4xi32>, %i: index) -> i32 {
  %x = memref.load %m[%i] : memref<4xi32>
  %u = tensor.insert %x into %t[%i] : tensor<?xi32>
  %r = tensor.extract %u[%i] : tensor<?xi32>
  return %r : i32
}
"""
MEMREFS = """memref.global "private" constant @table : memref<2xi32> = dense<[3, 5]>
func.func @main(%m: memref<2x2xi32>, %i: index) -> i32 {
  %c0 = arith.constant 0 : index
  %table = memref.get_global @table : memref<2xi32>
  %flat = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1]
      : memref<2x2xi32> to memref<4xi32>
  %x = memref.load %table[%i] : memref<2xi32>
  %b = memref.alloc() : memref<4xi32>
  memref.copy %flat, %b : memref<4xi32> to memref<4xi32>
  memref.store %x, %b[%c0] : memref<4xi32>
  %r = memref.load %b[%i] : memref<4xi32>
  memref.dealloc %b : memref<4xi32>
  return %r : i32
}
"""
CALLS_HELPER = """func.func private @helper(%a: i32, %k: i32) -> i32 {
  %three = arith.constant 3 : i32
  %r = arith.addi %a, %k : i32
  return %r : i32
}
func.func @main(%a: i32) -> i32 {
  %c = arith.constant 3 : i32
  %r = call @helper(%a, %c) : (i32, i32) -> i32
  return %r : i32
}
"""
SUM = "func @main(%a: i16) -> i16 {\n  %r = add %a, %a FLAGS\n  return %r\n}\n"


def sums(first="", second=""):
    return TWO_SUMS.replace("FIRST", first).replace("SECOND", second)


class ProveFilesTest(CommandTest):
    @needs_mlir
    def test_a_function_beside_main_is_proved_too(self):
        words = [self.write("two.mlir", BESIDE_MAIN), *TOOL, "--passes", "scf-for-loop-peeling"]
        result = self.passfuzz_json("prove", *words, "--db", ":memory:", status=1)
        verdicts = {each["function"]: each["verdict"] for each in result["functions"]}
        self.assertEqual(verdicts, {"g": "counterexample", "main": "proved"})
        self.assertEqual((result["function"], result["pass"]), ("g", "scf-for-loop-peeling"))
        self.assertEqual([path.name for path in self.folder.iterdir()], ["two.mlir"])

    @needs_mlir
    def test_two_files_are_compared_function_by_function(self):
        plain = self.write("plain.mlir", sums())
        flagged = self.write("flagged.mlir", sums(second="overflow<nsw>"))
        done = self.passfuzz("prove", flagged, plain, *TOOL)
        self.assertRegex(done.stdout, r"^proved: 2 of 2 functions\n.*@f: proved\n.*@g: proved\n$")
        done = self.passfuzz("prove", plain, flagged, *TOOL, status=1)
        self.assertRegex(done.stdout, r"^counterexample: 1 of 2 functions\n")
        self.assertRegex(done.stdout, r"@g: counterexample: .*got poison")

    @needs_mlir
    def test_one_function_that_is_not_proved_leaves_the_file_undecided(self):
        path = self.write("some.mlir", sums() + NEVER_DEFINED)
        result = self.passfuzz_json("prove", path, *TOOL, "--passes", "cse", status=3)
        self.assertIn("never defined", result["undecided"])
        self.assertEqual(
            [f["verdict"] for f in result["functions"]], ["proved", "proved", "unknown"]
        )

    @needs_mlir
    def test_a_declined_or_empty_pipeline_proves_nothing(self):
        path = self.write("sums.mlir", sums())
        done = self.passfuzz("prove", path, *TOOL, "--passes", "transform-interpreter", status=3)
        self.assertIn("declined", done.stdout)
        self.assertIn("no passes", self.refusal("prove", path, *TOOL))
        self.assertIn("no passes", self.refusal("prove", path, *TOOL, "--passes", ""))

    @needs_mlir
    def test_run_time_sizes_and_memory(self):
        words = [self.write("update.mlir", UPDATE), *TOOL, "--passes", "one-shot-bufferize"]
        done = self.passfuzz("prove", *words, "--bound", 3)
        self.assertEqual(done.stdout, "proved up to bound 3: for run-time sizes from 0 to 3\n")
        words = [self.write("memrefs.mlir", MEMREFS), *TOOL, "--passes"]
        for passes in ("canonicalize", "finalize-memref-to-llvm"):
            self.assertEqual(self.passfuzz("prove", *words, passes).stdout, "proved\n")

    def test_two_cases_may_be_in_the_wider_language(self):
        plain = self.write("plain.pir", SUM.replace("FLAGS", ""))
        flagged = self.write("flagged.pir", SUM.replace("FLAGS", "flags=[nsw]"))
        self.assertIsNone(self.passfuzz_json("prove", flagged, plain)["undecided"])
        self.assertEqual(self.passfuzz_json("prove", plain, flagged, status=1)["actual"], "poison")

    def test_a_source_that_never_ends_is_not_proved_for_being_left_alone(self):
        text = "func @main(%a: i64) -> i64 {\n  %r = call @main(%a) : i64\n  return %r\n}\n"
        done = self.passfuzz("prove", self.write("endless.pir", text), "--passes", "licm", status=3)
        self.assertRegex(done.stdout, "^unknown: ")

    @needs_mlir
    def test_a_private_function_counts_only_through_its_callers(self):
        source = self.write("calls.mlir", CALLS_HELPER)
        special = CALLS_HELPER.replace("addi %a, %k", "addi %a, %three")
        inlined = self.command("mlir-opt-19", source, "--inline").stdout
        for other in (special, inlined):
            done = self.passfuzz("prove", source, self.write("other.mlir", other), *TOOL)
            self.assertEqual(done.stdout, "proved\n")
