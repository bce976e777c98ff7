// input: [[[[1.0]]]], [[[[1.0]]]]
// expected: [[[[1.0]]]]

// RUN: mlir-opt %s --pass-pipeline='builtin.module(linalg-specialize-generic-ops)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 1065353216
// CHECK-NEXT: )

module {
  func.func @main(%0: tensor<1x1x1x1xf32>, %1: tensor<1x1x1x1xf32>) -> (tensor<1x1x1x1xf32>) {
    %2 = tensor.empty() : tensor<1x1x1x1xf32>
    %3 = arith.constant 0.0 : f32
    %4 = linalg.fill ins(%3 : f32) outs(%2 : tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    %5 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2, d4)>, affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d4, d3)>, affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction"]} ins(%0, %1 : tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) outs(%4 : tensor<1x1x1x1xf32>) {
    ^bb0(%6: f32, %7: f32, %8: f32):
      %9 = arith.mulf %6, %7 : f32
      %10 = arith.addf %8, %9 : f32
      linalg.yield %10 : f32
    } -> tensor<1x1x1x1xf32>
    return %5 : tensor<1x1x1x1xf32>
  }
  func.func @run_inputs() {
    %0 = arith.constant dense<1.0> : tensor<1x1x1x1xf32>
    %1 = arith.constant dense<1.0> : tensor<1x1x1x1xf32>
    %2 = func.call @main(%0, %1) : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) -> (tensor<1x1x1x1xf32>)
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    %3 = arith.constant 0 : index
    %4 = arith.constant 1 : index
    %5 = arith.constant 1 : index
    scf.for %6 = %3 to %5 step %4 {
      %7 = arith.constant 1 : index
      scf.for %8 = %3 to %7 step %4 {
        %9 = arith.constant 1 : index
        scf.for %10 = %3 to %9 step %4 {
          %11 = arith.constant 1 : index
          scf.for %12 = %3 to %11 step %4 {
            %13 = tensor.extract %2[%6, %8, %10, %12] : tensor<1x1x1x1xf32>
            func.call @print_f32(%13) : (f32) -> ()
          }
        }
      }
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
