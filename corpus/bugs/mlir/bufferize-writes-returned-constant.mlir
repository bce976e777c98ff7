// wrong-result in one-shot-bufferize
// only the transformed program reaches undefined behaviour: a write to read-only memory
// version: Debian LLVM version 19.1.7
// input: [1.0]
// expected: none
// actual: undefined: read-only-write
// Confirmed on the JIT: with the passes it ends with SIGSEGV, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops analysis-heuristic=top-down})' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: )

module {
  func.func @main(%0: tensor<1xf32>) {
    %1 = func.call @fn_f1() : () -> (tensor<1xf32>)
    %2 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%0 : tensor<1xf32>) outs(%1 : tensor<1xf32>) {
    ^bb0(%3: f32, %4: f32):
      %5 = arith.maxnumf %4, %3 : f32
      linalg.yield %5 : f32
    } -> tensor<1xf32>
    return
  }
  func.func private @fn_f1() -> (tensor<1xf32>) {
    %0 = arith.constant dense<0.0> : tensor<1xf32>
    return %0 : tensor<1xf32>
  }
  func.func @run_inputs() {
    %0 = arith.constant dense<1.0> : tensor<1xf32>
    func.call @main(%0) : (tensor<1xf32>) -> ()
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
