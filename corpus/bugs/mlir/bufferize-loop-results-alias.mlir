// wrong-result in one-shot-bufferize
// result 0, element [0, 0, 0]: expected 2.0, got 3.0
// version: Debian LLVM version 19.1.7
// input: 1, 1, 0, [[[3.0]]], [[[1.0]]], [[[1.0]]]
// expected: [[[2.0]]]
// actual: [[[3.0]]]
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops})' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: 16384
// CHECK-NEXT: )

module {
  func.func @main(%0: i8, %1: i8, %2: i8, %3: tensor<1x1x1xbf16>, %4: tensor<1x1x1xbf16>, %5: tensor<1x1x1xbf16>) -> (tensor<1x1x1xbf16>) {
    %6, %7 = scf.for %8 = %2 to %0 step %1 iter_args(%9 = %3, %10 = %3) -> (tensor<1x1x1xbf16>, tensor<1x1x1xbf16>) : i8 {
      %11 = tensor.empty() : tensor<1x1x1xbf16>
      %15 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%10, %5 : tensor<1x1x1xbf16>, tensor<1x1x1xbf16>) outs(%11 : tensor<1x1x1xbf16>) {
      ^bb0(%13: bf16, %14: bf16, %12: bf16):
        %16 = arith.subf %13, %14 : bf16
        linalg.yield %16 : bf16
      } -> tensor<1x1x1xbf16>
      scf.yield %15, %15 : tensor<1x1x1xbf16>, tensor<1x1x1xbf16>
    }
    %19 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%4 : tensor<1x1x1xbf16>) outs(%7 : tensor<1x1x1xbf16>) {
    ^bb0(%18: bf16, %17: bf16):
      %20 = arith.addf %17, %18 : bf16
      linalg.yield %20 : bf16
    } -> tensor<1x1x1xbf16>
    return %6 : tensor<1x1x1xbf16>
  }
  func.func @run_inputs() {
    %0 = arith.constant 1 : i8
    %1 = arith.constant 1 : i8
    %2 = arith.constant 0 : i8
    %3 = arith.constant dense<3.0> : tensor<1x1x1xbf16>
    %4 = arith.constant dense<1.0> : tensor<1x1x1xbf16>
    %5 = arith.constant dense<1.0> : tensor<1x1x1xbf16>
    %6 = func.call @main(%0, %1, %2, %3, %4, %5) : (i8, i8, i8, tensor<1x1x1xbf16>, tensor<1x1x1xbf16>, tensor<1x1x1xbf16>) -> (tensor<1x1x1xbf16>)
    %7 = arith.constant 0 : index
    %8 = arith.constant 1 : index
    %9 = arith.constant 1 : index
    scf.for %10 = %7 to %9 step %8 {
      %11 = arith.constant 1 : index
      scf.for %12 = %7 to %11 step %8 {
        %13 = arith.constant 1 : index
        scf.for %14 = %7 to %13 step %8 {
          %15 = tensor.extract %6[%10, %12, %14] : tensor<1x1x1xbf16>
          func.call @print_bf16(%15) : (bf16) -> ()
        }
      }
    }
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @print_bf16(%0: bf16) {
    %1 = arith.bitcast %0 : bf16 to i16
    %2 = arith.extui %1 : i16 to i64
    func.call @printI64(%2) : (i64) -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printClose()
}
