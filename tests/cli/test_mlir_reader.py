"""What MLIR's ops mean to the reader: their values, their poison and their undefined corners."""

# ruff: noqa: E501 (the tables hold lines of MLIR, which read best unbroken)

import os
import re
import shutil
import subprocess
import unittest

from support import ROOT, CommandTest

OPT = shutil.which(os.environ.get("PASSFUZZ_MLIR_OPT", "mlir-opt-19"))
FILES = ROOT / "tests/cli/mlir_reader"
NO_JIT = {**os.environ, "PASSFUZZ_MLIR_RUNNER": ""}
TO_LLVM = (
    "convert-complex-to-standard,func.func(lower-vector-multi-reduction),"
    "one-shot-bufferize{bufferize-function-boundaries},convert-math-to-funcs,scf-forall-to-for,"
    "convert-linalg-to-loops,convert-vector-to-scf,expand-realloc,expand-strided-metadata,"
    "func.func(affine-expand-index-ops),lower-affine,convert-scf-to-cf,arith-expand,"
    "convert-vector-to-llvm,convert-complex-to-llvm,convert-math-to-llvm,finalize-memref-to-llvm,"
    "convert-index-to-llvm,convert-arith-to-llvm,convert-func-to-llvm,convert-cf-to-llvm,"
    "convert-ub-to-llvm,reconcile-unrealized-casts"
)


def release():
    version = subprocess.run([OPT, "--version"], capture_output=True, text=True, check=True)
    return int(re.search(r"version (\d+)", version.stdout)[1])


RELEASE = release() if OPT else 0
OPT_21 = OPT if RELEASE >= 21 else os.environ.get("PASSFUZZ_MLIR_21_OPT")
PACK = "linalg" if RELEASE >= 21 else "tensor"


def dense(name, value, shape):
    return f"%{name} = arith.constant dense<{value}> : {shape}\n"


# The type and the value of %r, and the ops that must give it.
# fmt: off
VALUES = [
    ("tensor<2x2x2xi8>", "[[[1, 2], [4, 5]], [[3, 9], [6, 9]]]",
     dense("t", "[[1, 2, 3], [4, 5, 6]]", "tensor<2x3xi8>") + f"""%x = arith.constant 9 : i8
     %e = tensor.empty() : tensor<2x2x2xi8>
     %r = {PACK}.pack %t padding_value(%x : i8) outer_dims_perm = [1, 0] inner_dims_pos = [1]
       inner_tiles = [2] into %e : tensor<2x3xi8> -> tensor<2x2x2xi8>"""),
    ("tensor<2x3xi8>", "[[1, 3, 5], [2, 4, 6]]",
     dense("t", "[[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]]", "tensor<1x2x2x2xi8>") +
     f"""%e = tensor.empty() : tensor<2x3xi8>
     %r = {PACK}.unpack %t inner_dims_pos = [1, 0] inner_tiles = [2, 2] into %e
       : tensor<1x2x2x2xi8> -> tensor<2x3xi8>"""),
    ("tensor<2x2xi8>", "[[3, 6], [1, 4]]",
     dense("t", "[[1, 2, 3], [4, 5, 6]]", "tensor<2x3xi8>") + dense("i", "[[2], [0]]", "tensor<2x1xindex>") +
     "%r = tensor.gather %t[%i] gather_dims([1]) : (tensor<2x3xi8>, tensor<2x1xindex>) -> tensor<2x2xi8>"),
    ("tensor<3x2xi8>", "[[3, 4], [0, 0], [1, 2]]",
     dense("t", "[[1, 2], [3, 4]]", "tensor<2x2xi8>") + dense("i", "[[2], [0]]", "tensor<2x1xindex>") +
     dense("z", "0", "tensor<3x2xi8>") + """%r = tensor.scatter %t into %z[%i] scatter_dims([0]) unique
       : (tensor<2x2xi8>, tensor<3x2xi8>, tensor<2x1xindex>) -> tensor<3x2xi8>"""),
    ("vector<2x3xi8>", "[[10, 11, 13], [20, 24, 29]]",
     dense("v", "[[1, 2, 3], [4, 5, 6]]", "vector<2x3xi8>") + dense("s", "[10, 20]", "vector<2xi8>") +
     """%r, %last = vector.scan <add>, %v, %s {inclusive = false, reduction_dim = 1}
       : vector<2x3xi8>, vector<2xi8>"""),
    ("vector<3xi8>", "[2, 4, 6]",
     dense("v", "[1, 2, 3, 4, 5, 6]", "vector<6xi8>") +
     "%even, %r = vector.deinterleave %v : vector<6xi8> -> vector<3xi8>"),
    ("vector<4xi4>", "[1, 2, -1, 7]",
     dense("v", "[33, 127]", "vector<2xi8>") + "%r = vector.bitcast %v : vector<2xi8> to vector<4xi4>"),
    ("vector<2xi8>", "[14, 26]",
     dense("v", "[[1, 2, 3], [4, 5, 6]]", "vector<2x3xi8>") + dense("s", "[10, 20]", "vector<2xi8>") +
     dense("m", "[[true, false, true], [false, false, true]]", "vector<2x3xi1>") +
     """%r = vector.mask %m { vector.multi_reduction <add>, %v, %s [1] : vector<2x3xi8> to vector<2xi8> }
       : vector<2x3xi1> -> vector<2xi8>"""),
    ("vector<2xi64>", "[-4611686018427387904, 0]",
     dense("a", "[-9223372036854775808, -3]", "vector<2xi64>") +
     dense("b", "[9223372036854775807, -5]", "vector<2xi64>") +
     "%low, %r = arith.mulsi_extended %a, %b : vector<2xi64>"),
    ("vector<2xi40>", "[-2, 3]",
     dense("a", "[-1, 549755813888]", "vector<2xi40>") + dense("b", "[-1, 7]", "vector<2xi40>") +
     "%low, %r = arith.mului_extended %a, %b : vector<2xi40>"),
    ("vector<4xi8>", "[-27, 0, -1, 1]",
     dense("a", "[-3, 2, -1, 0]", "vector<4xi8>") + dense("b", "[3, -1, -3, 0]", "vector<4xi8>") +
     "%r = math.ipowi %a, %b : vector<4xi8>"),
    ("tensor<2x2xi8>", "[[0, 7], [5, 0]]",
     "%r = arith.constant sparse<[[0, 1], [1, 0]], [7, 5]> : tensor<2x2xi8>"),
    # The tool prints a constant of more than 100 elements in hexadecimal.
    ("tensor<2xi16>", "[-300, 0]",
     dense("t", list(range(-303, 1, 3)), "tensor<102xi16>") +
     "%r = tensor.extract_slice %t[1] [2] [100] : tensor<102xi16> to tensor<2xi16>"),
    ("tensor<3xi1>", "[true, false, true]",
     dense("t", str([i % 3 != 1 for i in range(102)]).lower(), "tensor<102xi1>") +
     "%r = tensor.extract_slice %t[99] [3] [1] : tensor<102xi1> to tensor<3xi1>"),
    ("tensor<complex<f32>>", "(-5.0, 10.0)",
     """%a = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
     %b = complex.constant [3.0 : f32, 4.0 : f32] : complex<f32>
     %p = complex.mul %a, %b : complex<f32>
     %r = tensor.from_elements %p : tensor<complex<f32>>"""),
]

START = """%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%c4 = arith.constant 4 : index
%heap = memref.alloc() : memref<4xi32>
"""
STRIDED = "memref<2xi32, strided<[?]>>"
# Ops that are undefined whatever %x is, and words of the cause.
UNDEFINED = [
    ("memref.store %x, %heap[%c4] : memref<4xi32>", "out of range"),
    ("memref.dealloc %heap : memref<4xi32>\nmemref.store %x, %heap[%c0] : memref<4xi32>", "after its end"),
    ("%s = memref.alloca() : memref<i32>\nmemref.dealloc %s : memref<i32>", "no malloc made"),
    ("%g = memref.get_global @table : memref<i32>\nmemref.store %x, %g[] : memref<i32>", "read-only"),
    ("%b = memref.realloc %heap : memref<4xi32> to memref<8xi32>\n"
     "%y = memref.load %heap[%c0] : memref<4xi32>", "after its end"),
    ("%v = memref.reinterpret_cast %heap to offset: [0], sizes: [5], strides: [1]"
     " : memref<4xi32> to memref<5xi32>\nmemref.store %x, %v[%c4] : memref<5xi32>", "outside"),
    (f"%v = memref.subview %heap[0] [2] [%c2] : memref<4xi32> to {STRIDED}\n"
     f"%w = memref.cast %v : {STRIDED} to memref<2xi32>", "misstates"),
    ("%d = memref.cast %heap : memref<4xi32> to memref<?xi32>\n"
     "%s = memref.cast %d : memref<?xi32> to memref<3xi32>", "sizes"),
    ("%a = tensor.empty(%c1) : tensor<?xi32>\n%b = tensor.empty(%c2) : tensor<?xi32>\n"
     "%s = arith.addi %a, %b : tensor<?xi32>", "sizes"),
    ("scf.forall (%i) in (2) { memref.store %x, %heap[%c0] : memref<4xi32> }", "parallel loop"),
    ("affine.parallel (%i) = (0) to (2) { affine.store %x, %heap[0] : memref<4xi32> }", "parallel loop"),
    ("%y = memref.load %heap[%c0] : memref<4xi32>\n%i = arith.index_cast %y : i32 to index\nmemref.store %x, %heap[%i] : memref<4xi32>", "poison"),
    ("%v = vector.broadcast %x : i32 to vector<4xi32>\n"
     "vector.transfer_write %v, %heap[%c1] {in_bounds = [true]} : vector<4xi32>, memref<4xi32>",
     "out of range"),
]
# fmt: on


def functions(signature, bodies, ending):
    return "".join(
        f"func.func @f{i}{signature(i)} {{\n{body}\n{ending(i)}\n}}\n"
        for i, body in enumerate(bodies)
    )


@unittest.skipUnless(OPT, "mlir-opt-19 is missing; set PASSFUZZ_MLIR_OPT")
class ReaderTest(CommandTest):
    def check(self, *words, tool=OPT, env=NO_JIT, **options):
        fixed = ("--target", "mlir", "--tool", tool, "--jobs", 1)
        return self.passfuzz_json("check", *words, *fixed, env=env, **options)

    def assert_all_judged(self, summary):
        self.assertGreater(summary["functions"], 0)
        self.assertEqual(summary["functions_judged"], summary["functions"], summary)

    def against(self, source, other, **options):
        self.write("a.mlir", source)
        self.write("b.mlir", other)
        return self.check("a.mlir", "--against", "b.mlir", **options)


class Values(ReaderTest):
    def test_each_dialect_agrees_with_its_lowering_to_llvm(self):
        names = ("scalars", "memory", "tensors", "vectors")
        files = [FILES / f"dialects/{name}.mlir" for name in names]
        self.assert_all_judged(self.check(*files, "--passes", TO_LLVM))

    @unittest.skipUnless(OPT_21, "MLIR 21 is missing; set PASSFUZZ_MLIR_21_OPT")
    def test_tosa_agrees_with_its_lowering(self):
        passes = (
            "func.func(tosa-to-scf,tosa-optional-decompositions,tosa-to-linalg-named,"
            "tosa-to-linalg,tosa-to-arith{include-apply-rescale},tosa-to-tensor)"
        )
        self.assert_all_judged(
            self.check(FILES / "dialects/tosa.mlir", "--passes", passes, tool=OPT_21)
        )

    def test_ops_give_the_values_that_their_definitions_state(self):
        def file(bodies):
            return functions(
                lambda i: f"() -> {VALUES[i][0]}", bodies, lambda i: f"return %r : {VALUES[i][0]}"
            )

        expected = file(dense("r", value, shape) for shape, value, _ in VALUES)
        self.assert_all_judged(self.against(expected, file(ops for _, _, ops in VALUES)))

    def test_layouts_external_calls_and_globals_survive_the_lowering(self):
        self.assert_all_judged(self.check(FILES / "boundaries.mlir", "--passes", TO_LLVM))

    def test_what_a_caller_can_see_is_compared(self):
        source = (FILES / "boundaries.mlir").read_text()
        for function, old, new in [
            ("laid_out", "%m[%c1, %c0]", "%m[%c0, %c1]"),
            ("calls_out", "@outside(%m, %x)", "@outside(%m, %twice)"),
            ("leaves_behind", "memref.store %x, %g[]", "memref.store %twice, %g[]"),
        ]:
            with self.subTest(function):
                findings = self.against(source, source.replace(old, new), status=1)["findings"]
                self.assertEqual([found["function"] for found in findings], [function])

    def test_a_memref_of_unknown_rank_may_be_passed_out_and_cast_back(self):
        source = """func.func private @show(memref<*xi32>)
func.func @f(%m: memref<2x3xi32>) -> memref<?x3xi32> {
  %u = memref.cast %m : memref<2x3xi32> to memref<*xi32>
  call @show(%u) : (memref<*xi32>) -> ()
  %r = memref.cast %u : memref<*xi32> to memref<?x3xi32>
  return %r : memref<?x3xi32>
}
"""
        self.assert_all_judged(self.against(source, source))
        self.against(source, source.replace("call @show", "// call @show"), status=1)

    def test_an_op_of_another_dialect_is_an_external_call(self):
        def file(first, second):
            return (
                "func.func @f(%x: i32, %y: i32) -> i32 {\n"
                f'  %r = "mine.mix"({first}, {second}) : (i32, i32) -> i32\n  return %r : i32\n}}\n'
            )

        self.assert_all_judged(self.against(file("%x", "%y"), file("%x", "%y")))
        self.against(file("%x", "%y"), file("%y", "%x"), status=1)
        folded = "func.func @f(%x: i32, %y: i32) -> i32 {\n  return %x : i32\n}\n"
        self.assertEqual(self.against(file("%x", "%y"), folded, status=3)["functions_judged"], 0)


class Corners(ReaderTest):
    def test_undefined_ops_fail_in_an_output_and_are_not_judged_in_a_source(self):
        def file(bodies):
            table = 'memref.global "private" constant @table : memref<i32> = dense<1>\n'
            return table + functions(lambda _: "(%x: i32)", bodies, lambda _: "return")

        undefined = file(START + ops for ops, _ in UNDEFINED)
        findings = self.against(file(START for _ in UNDEFINED), undefined, status=1)["findings"]
        details = {found["function"]: found["detail"] for found in findings}
        for i, (ops, cause) in enumerate(UNDEFINED):
            self.assertRegex(details.get(f"f{i}", ""), f"undefined behaviour: .*{cause}", ops)
        self.assertEqual(self.against(undefined, undefined, status=3)["functions_judged"], 0)

    def test_only_an_output_may_free_a_view(self):
        def freeing(name, shape):
            view = "%v = memref.subview %heap[0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1]>>"
            return (
                f"func.func @f() {{\n{START}{view}\nmemref.dealloc {name} : {shape}\nreturn\n}}\n"
            )

        whole, part = (
            freeing("%heap", "memref<4xi32>"),
            freeing("%v", "memref<2xi32, strided<[1]>>"),
        )
        self.assert_all_judged(self.against(whole, part))
        self.assertEqual(self.against(part, whole, status=3)["functions_judged"], 0)

    def test_a_writable_tensor_may_be_updated_in_its_memref(self):
        self.write(
            "a.mlir",
            """func.func @f(%m: memref<2xi32>, %x: i32, %i: index) -> i32 {
              %t = "bufferization.to_tensor"(%m) <{restrict, writable}> : (memref<2xi32>) -> tensor<2xi32>
              %c0 = arith.constant 0 : index
              %u = tensor.insert %x into %t[%c0] : tensor<2xi32>
              %r = tensor.extract %u[%i] : tensor<2xi32>
              return %r : i32
            }""",
        )
        self.assert_all_judged(self.check("a.mlir", "--passes", "one-shot-bufferize"))

    def test_a_flag_may_be_dropped_but_not_added(self):
        def file(int_flags, float_flags):
            return (
                f"func.func @i(%x: i8, %y: i8) -> i8 {{\n%r = arith.muli %x, %y {int_flags} : i8\n"
                "return %r : i8\n}\nfunc.func @f(%x: f32) -> f32 {\n"
                f"%r = arith.divf %x, %x {float_flags} : f32\nreturn %r : f32\n}}\n"
            )

        plain, flagged = file("", ""), file("overflow<nsw>", "fastmath<nnan>")
        self.assert_all_judged(self.against(flagged, plain))
        self.assertEqual(len(self.against(plain, flagged, status=1)["findings"]), 2)

    def test_sound_rewrites_raise_no_alarm(self):
        files = sorted((FILES / "sound").glob("*.mlir"))
        files = [file for file in files if RELEASE >= 21 or "delinearize" not in file.name]
        summary = self.check(*files, status=(0, 3))
        self.assertEqual(summary["findings"], [])
        # A race and a write to a clone are undefined on every input.
        self.assertEqual(summary["functions_judged"], len(files) - 2)

    def test_a_vectorized_sum_may_round_otherwise(self):
        script = FILES / "tile-vectorize.transform.mlir"
        passes = (
            f"transform-preload-library{{transform-library-paths={script}}},transform-interpreter"
        )
        self.assert_all_judged(self.check(FILES / "matmul4.mlir", "--passes", passes))

    def test_unsound_rewrites_are_found(self):
        """A file with a SED line stands for a pass that makes that edit."""
        for file in sorted((FILES / "unsound").glob("*.mlir")):
            text = file.read_text()
            if "// Needs MLIR 21" in text and RELEASE < 21:
                continue
            edit = re.search(r"SED='(.*)'", text)
            tool = FILES / "unsound/wrong-opt.sh" if edit else OPT
            environment = {**NO_JIT, "REAL": OPT, "SED": edit[1] if edit else ""}
            with self.subTest(file.name):
                findings = self.check(file, "--trust", tool=tool, env=environment, status=1)[
                    "findings"
                ]
                self.assertEqual({found["kind"] for found in findings}, {"wrong-result"})
