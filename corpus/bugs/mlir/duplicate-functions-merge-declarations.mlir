// wrong-result in duplicate-function-elimination
// result 0: expected 1.0+-0.000245, got 0.5403023058681398
// version: Debian LLVM version 19.1.7
// input: 0.0
// expected: 1.0+-2.46e-15
// actual: 0.5403023058681398
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-math-to-libm,duplicate-function-elimination)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-math-to-llvm,convert-math-to-libm,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: {{.*}}
// CHECK-NEXT: )

module {
  func.func @main(%0: f64) -> (f64) {
    %1 = math.roundeven %0 : f64
    %2 = math.cos %1 : f64
    return %2 : f64
  }
  func.func @run_inputs() {
    %0 = arith.constant 0.0 : f64
    %1 = func.call @main(%0) : (f64) -> (f64)
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    func.call @print_f64(%1) : (f64) -> ()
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
  func.func private @printOpen()
  func.func private @printClose()
}
