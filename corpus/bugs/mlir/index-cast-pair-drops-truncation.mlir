// cause: 21 (19?). index -> i8 -> index is folded to its source by IndexCastOfIndexCast.
// wrong-result in canonicalize
// result 0: expected 2, got -9223372036854775806
// version: LLVM version 21.1.8
// input: -9223372036854775806
// expected: 2
// actual: -9223372036854775806
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 2
// CHECK-NEXT: )

module {
  func.func @main(%0: index) -> (index) {
    %1 = arith.index_cast %0 : index to i8
    %2 = arith.index_cast %1 : i8 to index
    return %2 : index
  }
  func.func @run_inputs() {
    %0 = arith.constant -9223372036854775806 : index
    %1 = func.call @main(%0) : (index) -> (index)
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    func.call @print_index(%1) : (index) -> ()
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @print_index(%0: index) {
    %1 = arith.index_cast %0 : index to i64
    func.call @printI64(%1) : (i64) -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printOpen()
  func.func private @printClose()
}
