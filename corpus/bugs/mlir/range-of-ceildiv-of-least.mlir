// wrong-result in arith-unsigned-when-equivalent
// result 0: expected -2305843009213693952, got 6917529027641081856
// version: LLVM version 21.1.8
// input: 
// expected: -2305843009213693952
// actual: 6917529027641081856
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(arith-unsigned-when-equivalent)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: -2305843009213693952
// CHECK-NEXT: )

module {
  func.func @main() -> (i64) {
    %0 = arith.constant -9223372036854775808 : i64
    %1 = arith.constant 2 : i64
    %2 = arith.remsi %0, %1 : i64
    %3 = arith.xori %2, %1 : i64
    %4 = arith.ceildivsi %0, %1 : i64
    %5 = arith.divsi %4, %3 : i64
    return %5 : i64
  }
  func.func @run_inputs() {
    %0 = func.call @main() : () -> (i64)
    func.call @print_i64(%0) : (i64) -> ()
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @print_i64(%0: i64) {
    func.call @printI64(%0) : (i64) -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printClose()
}
