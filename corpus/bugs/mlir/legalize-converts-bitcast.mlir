// wrong-result in math-legalize-to-f32
// result 0: expected 1.5, got 1.0
// version: Debian LLVM version 19.1.7
// input: 1.0
// expected: 1.5
// actual: 1.0
// Not confirmed on the JIT: MLIR cannot lower it ('llvm.fpext' op operand #0 must be floating point LLVM type or LLVM dialect-compatible vector of floating point LLVM type, but got 'i8').

// RUN: mlir-opt %s --pass-pipeline='builtin.module(math-legalize-to-f32)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 60
// CHECK-NEXT: )

module {
  func.func @main(%0: f8E5M2) -> (f8E4M3FN) {
    %1 = arith.bitcast %0 : f8E5M2 to f8E4M3FN
    return %1 : f8E4M3FN
  }
  func.func @run_inputs() {
    %0 = arith.constant 1.0 : f8E5M2
    %1 = func.call @main(%0) : (f8E5M2) -> (f8E4M3FN)
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    func.call @print_f8E4M3FN(%1) : (f8E4M3FN) -> ()
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @print_f8E4M3FN(%0: f8E4M3FN) {
    %1 = arith.bitcast %0 : f8E4M3FN to i8
    %2 = arith.extui %1 : i8 to i64
    func.call @printI64(%2) : (i64) -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printOpen()
  func.func private @printClose()
}
