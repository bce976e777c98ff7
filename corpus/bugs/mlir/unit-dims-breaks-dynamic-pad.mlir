// invalid-ir in linalg-fold-unit-extent-dims
// 'tensor.expand_shape' op expected number of static shape dims to be equal to the output rank (3) but found 0 inputs instead
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(linalg-fold-unit-extent-dims)'

module {
  func.func @main(%0: tensor<1x?x?xf64>, %1: tensor<1xi32>, %2: tensor<1x1x1xf64>) {
    %3 = arith.constant 1 : index
    %4 = arith.constant 1 : index
    %5 = tensor.dim %0, %4 : tensor<1x?x?xf64>
    %6 = arith.constant 2 : index
    %7 = tensor.dim %0, %6 : tensor<1x?x?xf64>
    %8 = arith.constant 1 : index
    %9 = arith.constant 1 : index
    %10 = arith.constant 1 : index
    %11 = affine.apply affine_map<()[s0] -> ((s0 floordiv 1))>()[%5]
    %12 = arith.divsi %8, %11 : index
    %13 = arith.constant 0 : i64
    %14 = affine.apply affine_map<()[s0] -> (((s0 + 2) - 1))>()[%7]
    %15 = arith.constant 0 : index
    %16 = arith.maxsi %14, %15 : index
    %17 = arith.constant 1 : index
    %18 = arith.divsi %16, %17 : index
    %19 = arith.constant 0.0 : f64
    %20 = arith.constant 0 : index
    %21 = tensor.pad %0 low[0, 0, 0] high[%20, 0, 1] {
    ^bb0(%22: index, %23: index, %24: index):
      tensor.yield %19 : f64
    } : tensor<1x?x?xf64> to tensor<?x?x?xf64>
    %25 = tensor.cast %21 : tensor<?x?x?xf64> to tensor<1x?x?xf64>
    %26 = arith.constant 0.0 : f64
    %27 = memref.alloc(%18) : memref<1x1x?xf64>
    linalg.fill ins(%26 : f64) outs(%27 : memref<1x1x?xf64>)
    %28 = arith.constant 0 : index
    %29 = arith.constant 1 : index
    scf.for %31 = %28 to %3 step %29 {
      scf.for %33 = %28 to %8 step %29 {
        scf.for %35 = %28 to %18 step %29 {
          %36 = arith.divsi %33, %12 : index
          %37 = arith.muli %36, %9 : index
          %38 = arith.constant 0.0 : f64
          %39 = arith.constant 0 : index
          %40 = arith.constant 1 : index
          %41 = scf.for %44 = %39 to %9 step %40 iter_args(%43 = %38) -> (f64) {
            %45 = scf.for %48 = %39 to %10 step %40 iter_args(%47 = %43) -> (f64) {
              %49 = arith.addi %37, %44 : index
              %50 = arith.addi %35, %48 : index
              %51 = tensor.extract %25[%31, %49, %50] : tensor<1x?x?xf64>
              %52 = tensor.extract %2[%33, %44, %48] : tensor<1x1x1xf64>
              %53 = arith.mulf %51, %52 : f64
              %54 = arith.addf %47, %53 : f64
              scf.yield %54 : f64
            }
            scf.yield %45 : f64
          }
          memref.store %41, %27[%31, %33, %35] : memref<1x1x?xf64>
          scf.yield
        }
        scf.yield
      }
      scf.yield
    }
    %55 = arith.constant 2 : index
    %56 = memref.dim %27, %55 : memref<1x1x?xf64>
    %57 = memref.alloc(%56) : memref<1x1x?xf64>
    linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%27, %57 : memref<1x1x?xf64>, memref<1x1x?xf64>) outs(%57 : memref<1x1x?xf64>) {
    ^bb0(%58: f64, %59: f64, %60: f64):
      linalg.yield %58 : f64
    }
    %61 = "bufferization.to_tensor"(%57) <{restrict, writable}> : (memref<1x1x?xf64>) -> tensor<1x1x?xf64>
    return
  }
}
