// invalid-ir in convert-vector-to-scf
// 'vector.mask' op expects only one operation to mask
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize,convert-vector-to-scf)'

module {
  func.func @main(%0: tensor<1xi32>, %1: memref<1x1xf32>) {
    %2 = arith.constant dense<0> : vector<1x1xi64>
    %3 = tensor.empty() : tensor<1x1xi64>
    %4 = index.constant 0
    %5 = vector.constant_mask [0, 0] : vector<1x1xi1>
    %6 = arith.constant dense<true> : vector<1x1xi1>
    %7 = arith.xori %5, %6 : vector<1x1xi1>
    %8 = vector.mask %5 { vector.transfer_write %2, %3[%4, %4] {in_bounds = [true, true]} : vector<1x1xi64>, tensor<1x1xi64> } : vector<1x1xi1> -> tensor<1x1xi64>
    %9 = vector.mask %7 { vector.transfer_write %2, %8[%4, %4] {in_bounds = [true, true]} : vector<1x1xi64>, tensor<1x1xi64> } : vector<1x1xi1> -> tensor<1x1xi64>
    %10 = memref.alloc() : memref<1x1xf32>
    linalg.copy ins(%1 : memref<1x1xf32>) outs(%10 : memref<1x1xf32>)
    return
  }
}
