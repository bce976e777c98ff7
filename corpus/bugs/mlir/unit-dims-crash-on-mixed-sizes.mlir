// crash in linalg-fold-unit-extent-dims
// the tool ends with SIGSEGV
// 0  libLLVM.so.21.1 0x00007f9a0e48075d llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 61
// 1  libLLVM.so.21.1 0x00007f9a0e47d720
// 2  libc.so.6       0x00007f9a0d25b050
// 3  (error)         0x00007ffcb7a64680
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(linalg-fold-unit-extent-dims)'

module {
  func.func @main(%0: tensor<1xi32>, %1: tensor<1x2x1xf32>, %2: tensor<1x2x1xf32>) {
    %3 = tensor.cast %2 : tensor<1x2x1xf32> to tensor<1x2x?xf32>
    %4 = tensor.empty() : tensor<1x2x1xf64>
    %5 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%3 : tensor<1x2x?xf32>) outs(%4 : tensor<1x2x1xf64>) {
    ^bb0(%6: f32, %7: f64):
      %8 = arith.extf %6 : f32 to f64
      linalg.yield %8 : f64
    } -> tensor<1x2x1xf64>
    %9 = tensor.cast %5 : tensor<1x2x1xf64> to tensor<1x2x?xf64>
    %10 = tensor.empty() : tensor<1x2x1xf64>
    %11 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%1 : tensor<1x2x1xf32>) outs(%10 : tensor<1x2x1xf64>) {
    ^bb0(%12: f32, %13: f64):
      %14 = arith.extf %12 : f32 to f64
      linalg.yield %14 : f64
    } -> tensor<1x2x1xf64>
    %15 = arith.constant 1 : index
    %16 = arith.constant 2 : i64
    %17 = arith.constant 2 : index
    %18 = tensor.dim %9, %17 : tensor<1x2x?xf64>
    %19 = arith.constant 1 : index
    %20 = arith.constant 2 : index
    %21 = arith.constant 1 : index
    %22 = arith.constant 1 : index
    %23 = arith.constant 0 : i64
    %24 = affine.apply affine_map<()[s0] -> (((s0 + 2) - 1))>()[%18]
    %25 = arith.constant 0 : index
    %26 = arith.maxsi %24, %25 : index
    %27 = arith.constant 1 : index
    %28 = arith.divsi %26, %27 : index
    %29 = arith.constant 0.0 : f64
    %30 = arith.constant 0 : index
    %31 = tensor.pad %9 low[0, 0, 0] high[%30, 0, 1] {
    ^bb0(%32: index, %33: index, %34: index):
      tensor.yield %29 : f64
    } : tensor<1x2x?xf64> to tensor<?x2x?xf64>
    %35 = tensor.cast %31 : tensor<?x2x?xf64> to tensor<1x2x?xf64>
    %36 = arith.constant 0.0 : f64
    %37 = memref.alloc(%28) : memref<1x1x?xf64>
    linalg.fill ins(%36 : f64) outs(%37 : memref<1x1x?xf64>)
    %38 = arith.constant 0 : index
    %39 = arith.constant 1 : index
    scf.for %41 = %38 to %15 step %39 {
      scf.for %43 = %38 to %19 step %39 {
        scf.for %45 = %38 to %28 step %39 {
          %46 = arith.divsi %43, %22 : index
          %47 = arith.muli %46, %20 : index
          %48 = arith.constant 0.0 : f64
          %49 = arith.constant 0 : index
          %50 = arith.constant 1 : index
          %51 = scf.for %54 = %49 to %20 step %50 iter_args(%53 = %48) -> (f64) {
            %55 = scf.for %58 = %49 to %21 step %50 iter_args(%57 = %53) -> (f64) {
              %59 = arith.addi %47, %54 : index
              %60 = arith.addi %45, %58 : index
              %61 = tensor.extract %35[%41, %59, %60] : tensor<1x2x?xf64>
              %62 = tensor.extract %11[%43, %54, %58] : tensor<1x2x1xf64>
              %63 = arith.mulf %61, %62 : f64
              %64 = arith.addf %57, %63 : f64
              scf.yield %64 : f64
            }
            scf.yield %55 : f64
          }
          memref.store %51, %37[%41, %43, %45] : memref<1x1x?xf64>
          scf.yield
        }
        scf.yield
      }
      scf.yield
    }
    %65 = arith.constant 2 : index
    %66 = memref.dim %37, %65 : memref<1x1x?xf64>
    %67 = memref.alloc(%66) : memref<1x1x?xf64>
    memref.copy %37, %67 : memref<1x1x?xf64> to memref<1x1x?xf64>
    %68 = "bufferization.to_tensor"(%67) <{restrict, writable}> : (memref<1x1x?xf64>) -> tensor<1x1x?xf64>
    return
  }
}
