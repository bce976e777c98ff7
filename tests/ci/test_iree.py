"""The target iree, and IREE's own passes under the target mlir."""

import json
import unittest

from frameworks import BUGS, FrameworkTest, Reproducers, python_with

from support import ROOT

IREE = python_with("iree", "PASSFUZZ_IREE_PYTHON")
needs_iree = unittest.skipUnless(IREE, "IREE is missing; set PASSFUZZ_IREE_PYTHON")

LAYER = """
func @main(%x: tensor<?x3xf32>, %w: tensor<3x4xf32>, %n: i32) -> tensor<?x4xf32>, bool {
  %product = matmul %x, %w
  %shares = softmax %product axis=1
  %ten = const 10 : i32
  %is_small = lt %n, %ten
  return %shares, %is_small
}
"""
PRODUCT = """// RUN: iree-opt %s -p 'builtin.module(func.func(iree-codegen-generic-vectorization,\\
// RUN:   iree-spirv-initial-vector-lowering))'
func.func @product(%a: tensor<1x4xf32>, %b: tensor<4x4xf32>, %c: tensor<1x4xf32>)
    -> tensor<1x4xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<1x4xf32>, tensor<4x4xf32>) outs(%c : tensor<1x4xf32>)
    -> tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}
"""
PROMISE = """// RUN: iree-opt %s --iree-util-optimize-int-arithmetic
func.func @promise(%n: index) -> (index, i1) {
  %limit = arith.constant 9 : index
  %small = util.assume.int %n<umin = 0, umax = 8> : index
  %r = arith.cmpi ult, %small, %limit : index
  return %small, %r : index, i1
}
"""
STRIDES = """// RUN: iree-opt %s -p 'builtin.module(func.func(iree-codegen-decompose-memrefs))'
func.func @strides(%m: memref<2x3xi32, strided<[6, 2]>>, %i: index, %j: index) -> i32 {
  %r = memref.load %m[%i, %j] : memref<2x3xi32, strided<[6, 2]>>
  return %r : i32
}
"""
TOGETHER = """
import json, re, sys
sys.path.insert(0, sys.argv[1])
import numpy, passfuzz_iree
worker = passfuzz_iree.Worker()
texts = [re.search(r"module {.*^}", open(path).read(), re.S | re.M)[0] for path in sys.argv[2:]]
programs = [{"text": text, "seconds": 60} for text in texts]
entries = worker.compile_together({"programs": programs, "last": {}})
x = numpy.array([5], "int32")
print(json.dumps([entries[t](x).to_host().tolist() if t in entries else None for t in texts]))
"""
UNARY = "input [1]\nfunc @main(%x: tensor<1xi32>) -> tensor<1xi32> {\n%r = OP\nreturn %r\n}\n"


@needs_iree
class Compiler(Reproducers, FrameworkTest):
    target, python = "iree", IREE

    def test_floats_that_round_and_scalars_get_through(self):
        case = self.write_case("a.pir", "iree-compile{level=O2}", LAYER)
        summary = json.loads(self.on_target("check", case, "--json").stdout)
        self.assertGreaterEqual(summary["inputs_judged"], 0.9 * summary["inputs"])

    def compiled_together(self, bug):
        sound = [
            self.write_case(f"{i}.pir", "", UNARY.replace("OP", op))
            for i, op in enumerate(["neg %x", "mul %x, %x"])
        ]
        scripts = [
            self.write(f"{i}.py", self.passfuzz("export", case, "--target", "iree").stdout)
            for i, case in enumerate([sound[0], BUGS / f"{bug}.pir", sound[1]])
        ]
        workers = ROOT / "harness/targets/worker"
        return json.loads(self.command(IREE, "-B", "-c", TOGETHER, workers, *scripts).stdout)

    def test_a_batch_leaves_out_the_program_with_an_error(self):
        self.assertEqual(self.compiled_together("iree-switch-drops-a-result"), [[-5], None, [25]])

    def test_a_batch_that_kills_the_compiler_leaves_out_all(self):
        self.assertEqual(self.compiled_together("iree-empty-product-kills-compiler"), [None] * 3)

    def test_a_finding_exports_as_a_script_that_shows_it(self):
        script = self.passfuzz("export", BUGS / "iree-insert-fills-a-range.pir", "--target", "iree")
        self.assertLess(len(script.stdout.splitlines()), 60)
        done = self.command(self.python, self.write("bug.py", script.stdout), status=1)
        self.assertIn("AssertionError", done.stderr)

    def test_a_missing_package_is_named_with_its_command(self):
        tool = self.write("python", f'#!/bin/sh\nexec "{self.python}" -S "$@"\n')
        tool.chmod(0o755)
        done = self.on_target("fuzz", "--count", 1, tool=tool, status=2)
        self.assertIn("pip install iree-base-compiler iree-base-runtime", done.stderr)


@needs_iree
class Passes(FrameworkTest):
    target = "mlir"

    def setUp(self):
        super().setUp()
        where = "import iree.compiler.tools.binaries as b; print(b.find_tool('iree-opt'))"
        self.python = self.command(IREE, "-c", where).stdout.strip()

    def test_a_bug_is_found_and_neither_rounding_nor_a_promise_is_taken_for_one(self):
        for name, text in {"product": PRODUCT, "promise": PROMISE, "strides": STRIDES}.items():
            self.write(f"test/{name}.mlir", text)
        done = self.on_target("check", "test", "--trust", "--json", "--jobs", 1, status=1)
        summary = json.loads(done.stdout)
        self.assertEqual([finding["function"] for finding in summary["findings"]], ["strides"])
        [gap] = summary["not_judged"]
        self.assertEqual(gap["first"], "test/promise.mlir:2: @promise")
        self.assertIn("--reference", gap["reason"])

    def test_generated_programs_keep_to_what_the_tool_has(self):
        words = ("--passes", "cse", "--count", 96, "--size", 20)
        self.assert_clean(self.fuzz(*words), 96)
