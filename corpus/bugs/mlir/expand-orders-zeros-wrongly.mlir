// wrong-result in arith-expand
// result 0: expected -0.0, got 0.0
// version: Debian LLVM version 19.1.7
// input: 0.0, -0.0
// expected: -0.0
// actual: 0.0
// Not confirmed on the JIT: it fails there without the passes too.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(arith-expand)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: -9223372036854775808
// CHECK-NEXT: )

module {
  func.func @main(%0: f64, %1: f64) -> (f64) {
    %2 = arith.minimumf %1, %0 : f64
    return %2 : f64
  }
  func.func @run_inputs() {
    %0 = arith.constant 0.0 : f64
    %1 = arith.constant -0.0 : f64
    %2 = func.call @main(%0, %1) : (f64, f64) -> (f64)
    func.call @print_f64(%2) : (f64) -> ()
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @print_f64(%0: f64) {
    %1 = arith.bitcast %0 : f64 to i64
    func.call @printI64(%1) : (i64) -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printClose()
}
