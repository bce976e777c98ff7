// input: 0.0, [true], [0.0]
// expected: [0.0]

// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=fully-dynamic-layout-map analysis-heuristic=top-down},convert-linalg-to-affine-loops,affine-loop-fusion)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-math-to-llvm,convert-math-to-libm,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 0
// CHECK-NEXT: )

module {
  func.func @main(%0: f32, %1: tensor<1xi1>, %2: tensor<1xf32>) -> (tensor<1xf32>) {
    %3 = tensor.empty() : tensor<1xf32>
    %4 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%2 : tensor<1xf32>) outs(%3 : tensor<1xf32>) {
    ^bb0(%5: f32, %6: f32):
      %7 = math.absf %5 : f32
      linalg.yield %7 : f32
    } -> tensor<1xf32>
    %8 = tensor.empty() : tensor<1xf32>
    %9 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%1, %4 : tensor<1xi1>, tensor<1xf32>) outs(%8 : tensor<1xf32>) {
    ^bb0(%10: i1, %11: f32, %12: f32):
      %13 = arith.select %10, %11, %0 : f32
      linalg.yield %13 : f32
    } -> tensor<1xf32>
    cf.br ^b0
  ^b0:
    cf.br ^b1
  ^b1:
    return %4 : tensor<1xf32>
  }
  func.func @run_inputs() {
    %0 = arith.constant 0.0 : f32
    %1 = arith.constant dense<true> : tensor<1xi1>
    %2 = arith.constant dense<0.0> : tensor<1xf32>
    %3 = func.call @main(%0, %1, %2) : (f32, tensor<1xi1>, tensor<1xf32>) -> (tensor<1xf32>)
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    %4 = arith.constant 0 : index
    %5 = arith.constant 1 : index
    %6 = arith.constant 1 : index
    scf.for %7 = %4 to %6 step %5 {
      %8 = tensor.extract %3[%7] : tensor<1xf32>
      func.call @print_f32(%8) : (f32) -> ()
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
