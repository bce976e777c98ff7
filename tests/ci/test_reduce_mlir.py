"""`reduce` on the ops of a user's MLIR file."""

import re
import unittest

from mlir_tools import OPT, BrokenOpt

from support import CommandTest

NESTED = """func.func @other(%x: i32) -> i32 {
  return %x : i32
}
func.func private @helper(%a: f32, %b: f32) -> i1 {
  %r = arith.cmpf ult, %a, %b : f32
  return %r : i1
}
func.func @f(%m: memref<16xf32>, %a: f32, %c: i1) -> (i1, f32) {
  %r:2 = affine.for %i = 0 to 16 iter_args(%any = %c, %sum = %a) -> (i1, f32) {
    %x = affine.load %m[%i] : memref<16xf32>
    %less = scf.if %c -> i1 {
      %l = func.call @helper(%x, %a) : (f32, f32) -> i1
      scf.yield %l : i1
    } else {
      scf.yield %any : i1
    }
    %more = arith.addf %sum, %x {note = "unneeded"} : f32
    affine.yield %less, %more : i1, f32
  }
  cf.cond_br %c, ^yes, ^no
^yes:
  return %r#0, %r#1 : i1, f32
^no:
  return %c, %a : i1, f32
}
"""
UNREADABLE = """func.func @f(%x: i32, %n: index) -> i32 {
  %y = arith.muli %x, %x : i32
  scf.for %i = %n to %n step %n {
    %token = async.execute {
      %group = async.create_group %n : !async.group
      "my.op"(%y) : (i32) -> ()
      async.yield
    }
  }
  return %y : i32
}
"""


@unittest.skipUnless(OPT, "mlir-opt-19 is missing; set PASSFUZZ_MLIR_OPT")
class OwnOps(BrokenOpt, CommandTest):
    def on_mlir(self, command, text, *words, tool=OPT, **options):
        path = self.write("a.mlir", text)
        return self.passfuzz(command, path, "--target", "mlir", "--tool", tool, *words, **options)

    def reduce(self, text, *words, **options):
        """The file, and the names of the ops in it but for its driver."""
        file = self.on_mlir("reduce", text, *words, **options).stdout
        flags = ("--allow-unregistered-dialect", "--mlir-print-op-generic")
        generic = self.command(OPT, *flags, stdin=file).stdout
        own = re.split(r'"func.func".*"run_inputs"', generic)[0]
        return file, re.findall(r'"(?!builtin.module|func.func|func.return)([\w.]+)"\(', own)

    def test_a_wrong_result_keeps_only_its_op_and_pass(self):
        tool = self.broken_tool(
            """text=$(echo "$text" | sed 's/cmpf ult/cmpf ugt/; s/predicate = 11/predicate = 9/')"""
        )
        file, ops = self.reduce(NESTED, "--passes", "symbol-dce,cse", tool=tool)
        self.assertEqual(ops, ["arith.cmpf"])
        self.assertIn("--pass-pipeline='builtin.module(cse)'", file)
        self.assertEqual(file.count("// input: "), 1)
        self.on_mlir("check", file, tool=tool, status=1)
        self.on_mlir("check", file)

    def test_regions_blocks_carried_values_attributes_and_sizes_go(self):
        test = "grep -q affine.load $1 && grep -q 'affine.for.*iter_args' $1 && grep -q addf $1"
        file, ops = self.reduce(NESTED, "--test", test)
        self.assertEqual(ops, ["affine.for", "affine.load", "arith.addf", "affine.yield"])
        self.assertRegex(file, r"iter_args\([^,]*\) -> \(\w+\)")
        self.assertIn("memref<1xf32>", file)
        self.assertNotIn("unneeded", file)

    def test_a_defined_function_stays_defined(self):
        text = """func.func @f(%x: i32) -> i32 {
          %zero = arith.subi %x, %x : i32
          %one = arith.constant 1 : i32
          %divisor = arith.ori %zero, %one : i32
          %r = arith.divui %x, %divisor : i32
          return %r : i32
        }"""
        # Only a division by zero would let the `ori` go.
        test = r"grep -q 'subi %arg0, %arg0' $1 && grep -Eq 'divui %\w+, %[01] ' $1"
        file, ops = self.reduce(text, "--passes", "cse", "--test", test)
        self.assertEqual(ops, ["arith.subi", "arith.ori", "arith.divui"])
        self.on_mlir("check", file, "--passes", "cse")

    def test_a_crash_needs_no_reader(self):
        self.on_mlir("reduce", UNREADABLE, "--passes", "cse", status=3)
        tool = self.broken_tool('case "$text" in *async.create_group*) kill -SEGV $$ ;; esac')
        file, ops = self.reduce(UNREADABLE, "--passes", "canonicalize,cse", tool=tool)
        self.assertEqual(ops, ["async.create_group"])
        self.assertIn("// crash in cse", file)
        self.assertIn("mlir-opt %s --pass-pipeline='builtin.module(cse)'", file)

    def test_a_command_needs_no_reader(self):
        test = "grep -q async.execute $1 && grep -q my.op $1"
        file, ops = self.reduce(UNREADABLE, "--test", test)
        self.assertEqual(ops, ["async.execute", "my.op", "async.yield"])
        self.assertIn("mlir-opt %s --allow-unregistered-dialect ", file)

    def test_a_file_needs_no_function(self):
        text = "".join(f"memref.global @g{i} : memref<8xi32> = uninitialized\n" for i in range(9))
        file, ops = self.reduce(text, "--test", "grep -q @g5")
        self.assertEqual(ops, ["memref.global"])
        self.assertIn("@g5 : memref<1xi32>", file)

    def test_a_command_sees_a_driver_only_if_the_file_has_one(self):
        test = "grep -q 'call @' $1"
        file, ops = self.reduce(NESTED, "--passes", "cse", "--test", test)
        self.assertEqual(ops, ["func.call"])
        self.assertNotIn("run_inputs", file)
        self.on_mlir("check", file, "--passes", "cse")
        exported = self.on_mlir("export", NESTED, "--passes", "cse").stdout
        file, ops = self.reduce(exported, "--test", "grep -q @run_inputs $1 && grep -q addf $1")
        self.assertEqual(ops, ["arith.addf"])
