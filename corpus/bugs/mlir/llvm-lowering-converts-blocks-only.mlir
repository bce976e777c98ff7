// invalid-ir in convert-to-llvm
// type mismatch for bb argument #0 of successor #0
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops},convert-scf-to-cf,canonicalize{region-simplify=disabled},convert-to-llvm)'

module {
  func.func @main(%0: tensor<2x1xi32>, %1: tensor<1xi64>, %2: tensor<1x1xi32>) {
    %3 = arith.constant 2 : i64
    %4 = arith.constant 1 : index
    %5 = arith.constant 1 : index
    %6 = arith.constant 1 : i64
    %7 = arith.constant 1 : i64
    %8 = memref.alloc() : memref<2x1xi32>
    bufferization.materialize_in_destination %0 in writable %8 : (tensor<2x1xi32>, memref<2x1xi32>) -> ()
    %9 = arith.constant 0 : index
    %10 = arith.constant 1 : index
    scf.forall (%11) = (%9) to (%5) step (%10) {
      scf.forall (%12) = (%9) to (%4) step (%10) {
        %13 = tensor.extract %1[%11] : tensor<1xi64>
        %14 = arith.index_cast %13 : i64 to index
        %15 = tensor.extract %2[%11, %12] : tensor<1x1xi32>
        memref.store %15, %8[%14, %12] : memref<2x1xi32>
      }
    }
    %16 = memref.alloc() : memref<2x1xi32>
    memref.copy %8, %16 : memref<2x1xi32> to memref<2x1xi32>
    %17 = "bufferization.to_tensor"(%16) <{restrict, writable}> : (memref<2x1xi32>) -> tensor<2x1xi32>
    return
  }
}
