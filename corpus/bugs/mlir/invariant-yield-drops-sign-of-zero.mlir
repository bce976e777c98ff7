// wrong-result in pre-sparsification-rewrite
// result 0, element [0]: expected -0.0, got 0.0
// version: LLVM version 21.1.8
// input: 
// expected: [-0.0]
// actual: [0.0]
// Not confirmed on the JIT: it fails there without the passes too.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(pre-sparsification-rewrite)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 2147483648
// CHECK-NEXT: )

module {
  func.func @main() -> (tensor<1xf32>) {
    %0 = arith.constant dense<-0.0> : tensor<1xf32>
    %1 = tensor.empty() : tensor<1xf32>
    %2 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%0 : tensor<1xf32>) outs(%1 : tensor<1xf32>) {
    ^bb0(%3: f32, %4: f32):
      linalg.yield %3 : f32
    } -> tensor<1xf32>
    return %2 : tensor<1xf32>
  }
  func.func @run_inputs() {
    %0 = func.call @main() : () -> (tensor<1xf32>)
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    %1 = arith.constant 0 : index
    %2 = arith.constant 1 : index
    %3 = arith.constant 1 : index
    scf.for %4 = %1 to %3 step %2 {
      %5 = tensor.extract %0[%4] : tensor<1xf32>
      func.call @print_f32(%5) : (f32) -> ()
    }
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @print_f32(%0: f32) {
    %1 = arith.bitcast %0 : f32 to i32
    %2 = arith.extui %1 : i32 to i64
    func.call @printI64(%2) : (i64) -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printOpen()
  func.func private @printClose()
}
