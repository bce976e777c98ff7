"""Each kind of undefined behaviour that a wrong mlir-opt may put into its output."""

import shlex

from mlir_tools import OPT
from test_mlir import FILES, NO_JIT, MlirTest


class UndefinedOutputs(MlirTest):
    def test_undefined_behaviour_in_the_output_is_a_wrong_result(self):
        dynamic = "memref<3xi32, strided<[1], offset: ?>>"
        high = "memref<3xi32, strided<[1], offset: 1>>"
        # The tool numbers the values: %arg1 is the argument, %0 the global, %alloc the heap memory.
        for ops, cause in [
            ("memref.dealloc %alloc : memref<4xi32>", "a second free"),
            ("memref.dealloc %arg1 : memref<4xi32>", "memory that no malloc made"),
            ("memref.store %arg0, %alloc[%c0] : memref<4xi32>", "after its end"),
            ("memref.store %arg0, %0[%c0] : memref<4xi32>", "read-only"),
            ("memref.store %arg0, %arg1[%c4] : memref<4xi32>", "out of range|outside"),
            (
                "%s = func.call @scratch() : () -> memref<4xi32> "
                "memref.store %arg0, %s[%c0] : memref<4xi32>",
                "after its end",
            ),
            (
                f"memref.copy %subview_0, %subview : {high} to memref<3xi32, strided<[1]>>",
                "shares cells",
            ),
            (
                f"%d = memref.cast %subview_0 : {high} to {dynamic} "
                f"%e = memref.cast %d : {dynamic} to memref<3xi32> func.call @keep(%e) : "
                "(memref<3xi32>) -> ()",
                "misstates",
            ),
            (
                "%q = arith.divui %arg0, %c0_i32 : i32 memref.store %q, %arg1[%c0] : memref<4xi32>",
                "by zero",
            ),
        ]:
            with self.subTest(ops):
                edit = shlex.quote(f"s/return %2 : i32/{ops} &/")
                tool = self.broken_tool(f'text=$(echo "$text" | {shlex.quote(OPT)} | sed {edit})')
                words = (FILES / "memory.mlir", "--passes", "cse")
                done = self.on_mlir("check", *words, tool=tool, env=NO_JIT, status=1)
                self.assertRegex(done.stdout, f"undefined behaviour: .*({cause})")
