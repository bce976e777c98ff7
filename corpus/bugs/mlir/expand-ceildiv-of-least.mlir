// wrong-result in arith-expand
// result 0: expected -1073741824, got 1073741824
// version: Debian LLVM version 19.1.7
// input: -2147483648, 2
// expected: -1073741824
// actual: 1073741824
// Not confirmed on the JIT: it fails there without the passes too.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(arith-expand)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: -1073741824
// CHECK-NEXT: )

module {
  func.func @main(%0: i32, %1: i32) -> (i32) {
    %2 = arith.ceildivsi %0, %1 : i32
    return %2 : i32
  }
  func.func @run_inputs() {
    %0 = arith.constant -2147483648 : i32
    %1 = arith.constant 2 : i32
    %2 = func.call @main(%0, %1) : (i32, i32) -> (i32)
    func.call @print_i32(%2) : (i32) -> ()
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @print_i32(%0: i32) {
    %1 = arith.extsi %0 : i32 to i64
    func.call @printI64(%1) : (i64) -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printClose()
}
