// wrong-result in transform-interpreter
// result 0, element [0, 4, 0]: expected 46.0, got 26.0
// version: LLVM version 21.1.8
// input: [[[1.0, 2.0, 3.0, 4.0, 5.0], [6.0, 7.0, 8.0, 9.0, 10.0], [11.0, 12.0, 13.0, 14.0, 15.0]], [[16.0, 17.0, 18.0, 19.0, 20.0], [21.0, 22.0, 23.0, 24.0, 25.0], [26.0, 27.0, 28.0, 29.0, 30.0]]], [[[2.0, 2.0]], [[2.0, 2.0]], [[2.0, 2.0]], [[2.0, 2.0]], [[2.0, 2.0]], [[2.0, 2.0]]]
// expected: [[[6.0, 10.0, 14.0, 18.0], [6.0, 10.0, 14.0, 18.0], [26.0, 30.0, 34.0, 38.0], [26.0, 30.0, 34.0, 38.0], [46.0, 50.0, 54.0, 58.0], [46.0, 50.0, 54.0, 58.0]], [[66.0, 70.0, 74.0, 78.0], [66.0, 70.0, 74.0, 78.0], [86.0, 90.0, 94.0, 98.0], [86.0, 90.0, 94.0, 98.0], [106.0, 110.0, 114.0, 118.0], [106.0, 110.0, 114.0, 118.0]]]
// actual: [[[6.0, 10.0, 14.0, 18.0], [6.0, 10.0, 14.0, 18.0], [26.0, 30.0, 34.0, 38.0], [26.0, 30.0, 34.0, 38.0], [26.0, 30.0, 34.0, 38.0], [46.0, 50.0, 54.0, 58.0]], [[66.0, 70.0, 74.0, 78.0], [66.0, 70.0, 74.0, 78.0], [86.0, 90.0, 94.0, 98.0], [86.0, 90.0, 94.0, 98.0], [86.0, 90.0, 94.0, 98.0], [106.0, 110.0, 114.0, 118.0]]]
// Confirmed on the JIT: with the passes it prints other values, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=tile_forall_0_3_2})' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts,symbol-dce)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 4618441417868443648
// CHECK-NEXT: 4621819117588971520
// CHECK-NEXT: 4624070917402656768
// CHECK-NEXT: 4625759767262920704
// CHECK-NEXT: 4618441417868443648
// CHECK-NEXT: 4621819117588971520
// CHECK-NEXT: 4624070917402656768
// CHECK-NEXT: 4625759767262920704
// CHECK-NEXT: 4628011567076605952
// CHECK-NEXT: 4629137466983448576
// CHECK-NEXT: 4629981891913580544
// CHECK-NEXT: 4630544841867001856
// CHECK-NEXT: 4628011567076605952
// CHECK-NEXT: 4629137466983448576
// CHECK-NEXT: 4629981891913580544
// CHECK-NEXT: 4630544841867001856
// CHECK-NEXT: 4631670741773844480
// CHECK-NEXT: 4632233691727265792
// CHECK-NEXT: 4632796641680687104
// CHECK-NEXT: 4633359591634108416
// CHECK-NEXT: 4631670741773844480
// CHECK-NEXT: 4632233691727265792
// CHECK-NEXT: 4632796641680687104
// CHECK-NEXT: 4633359591634108416
// CHECK-NEXT: 4634344754052595712
// CHECK-NEXT: 4634626229029306368
// CHECK-NEXT: 4634907704006017024
// CHECK-NEXT: 4635189178982727680
// CHECK-NEXT: 4634344754052595712
// CHECK-NEXT: 4634626229029306368
// CHECK-NEXT: 4634907704006017024
// CHECK-NEXT: 4635189178982727680
// CHECK-NEXT: 4635752128936148992
// CHECK-NEXT: 4636033603912859648
// CHECK-NEXT: 4636315078889570304
// CHECK-NEXT: 4636596553866280960
// CHECK-NEXT: 4635752128936148992
// CHECK-NEXT: 4636033603912859648
// CHECK-NEXT: 4636315078889570304
// CHECK-NEXT: 4636596553866280960
// CHECK-NEXT: 4637159503819702272
// CHECK-NEXT: 4637440978796412928
// CHECK-NEXT: 4637722453773123584
// CHECK-NEXT: 4638003928749834240
// CHECK-NEXT: 4637159503819702272
// CHECK-NEXT: 4637440978796412928
// CHECK-NEXT: 4637722453773123584
// CHECK-NEXT: 4638003928749834240
// CHECK-NEXT: )

module {
  func.func @main(%0: tensor<2x3x5xf32>, %1: tensor<6x1x2xf32>) -> (tensor<2x6x4xf64>) {
    %2 = arith.constant 0.0 : f32
    %3 = tensor.empty() : tensor<2x6x4xf64>
    %4 = arith.constant 0.0 : f64
    %5 = linalg.fill ins(%4 : f64) outs(%3 : tensor<2x6x4xf64>) -> tensor<2x6x4xf64>
    %6 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4) -> (d0, d3 + (d1 floordiv 2) * 1, d2 * 1 + d4 * 1)>, affine_map<(d0, d1, d2, d3, d4) -> (d1, d3, d4)>, affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction"]} ins(%0, %1 : tensor<2x3x5xf32>, tensor<6x1x2xf32>) outs(%5 : tensor<2x6x4xf64>) {
    ^bb0(%7: f32, %8: f32, %9: f64):
      %10 = arith.extf %7 : f32 to f64
      %11 = arith.extf %8 : f32 to f64
      %12 = arith.mulf %10, %11 : f64
      %13 = arith.addf %9, %12 : f64
      linalg.yield %13 : f64
    } -> tensor<2x6x4xf64>
    return %6 : tensor<2x6x4xf64>
  }
  func.func @run_inputs() {
    %0 = arith.constant dense<[[[1.0, 2.0, 3.0, 4.0, 5.0], [6.0, 7.0, 8.0, 9.0, 10.0], [11.0, 12.0, 13.0, 14.0, 15.0]], [[16.0, 17.0, 18.0, 19.0, 20.0], [21.0, 22.0, 23.0, 24.0, 25.0], [26.0, 27.0, 28.0, 29.0, 30.0]]]> : tensor<2x3x5xf32>
    %1 = arith.constant dense<2.0> : tensor<6x1x2xf32>
    %2 = func.call @main(%0, %1) : (tensor<2x3x5xf32>, tensor<6x1x2xf32>) -> (tensor<2x6x4xf64>)
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    %3 = arith.constant 0 : index
    %4 = arith.constant 1 : index
    %5 = arith.constant 2 : index
    scf.for %6 = %3 to %5 step %4 {
      %7 = arith.constant 6 : index
      scf.for %8 = %3 to %7 step %4 {
        %9 = arith.constant 4 : index
        scf.for %10 = %3 to %9 step %4 {
          %11 = tensor.extract %2[%6, %8, %10] : tensor<2x6x4xf64>
          func.call @print_f64(%11) : (f64) -> ()
        }
      }
    }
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
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @tile_forall_0_3_2(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            %parallel = transform.match.structured %op : (!transform.any_op) -> !transform.param<i64> {
            ^bb0(%it: !transform.any_op):
              %sizes = transform.match.structured.dim %it[0, 1, 2] {parallel} : (!transform.any_op) -> !transform.param<i64>
              transform.match.structured.yield %sizes : !transform.param<i64>
            }
            transform.sequence %op, %parallel : !transform.any_op, !transform.param<i64> failures(propagate) {
            ^bb0(%parallel_op: !transform.any_op, %parallel_kept: !transform.param<i64>):
              transform.structured.tile_using_forall %op tile_sizes [0, 3, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
            }
          }
        }
      }
      transform.yield
    }
  }
}
