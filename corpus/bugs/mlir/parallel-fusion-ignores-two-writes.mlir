// wrong-result in scf-parallel-loop-fusion
// only the transformed program reaches undefined behaviour: two iterations of a parallel loop that use one element, and one writes it
// version: LLVM version 21.1.8
// input: 0.0, 0.0
// expected: none
// actual: undefined: race
// Not confirmed on the JIT: it gives the expected values there, as undefined behaviour and uninitialized memory may.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-linalg-to-parallel-loops,scf-parallel-loop-fusion)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: )

module {
  func.func @main(%0: f64, %1: f64) {
    %2 = memref.alloc() : memref<2x2xf64>
    linalg.fill ins(%0 : f64) outs(%2 : memref<2x2xf64>)
    %3 = memref.transpose %2 (d0, d1) -> (d1, d0) : memref<2x2xf64> to memref<2x2xf64, strided<[1, 2], offset: 0>>
    linalg.fill ins(%1 : f64) outs(%3 : memref<2x2xf64, strided<[1, 2], offset: 0>>)
    return
  }
  func.func @run_inputs() {
    %0 = arith.constant 0.0 : f64
    %1 = arith.constant 0.0 : f64
    func.call @main(%0, %1) : (f64, f64) -> ()
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printOpen()
  func.func private @printClose()
}
