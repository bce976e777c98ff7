// invalid-ir in convert-to-llvm
// 'llvm.intr.is.fpclass' op operand #0 must be floating point LLVM type or LLVM dialect-compatible vector of floating point LLVM type, but got '!llvm.array<1 x vector<1xf32>>'
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-to-llvm)'

module {
  func.func @main(%0: tensor<1x1xf32>, %1: tensor<1xi32>) {
    %2 = arith.constant 0 : index
    %3 = vector.constant_mask [0, 0] : vector<1x1xi1>
    %4 = arith.constant dense<true> : vector<1x1xi1>
    %5 = arith.xori %3, %4 : vector<1x1xi1>
    %6 = arith.constant 0.0 : f32
    %7 = vector.transfer_read %0[%2, %2], %6, %3 {in_bounds = [true, true]} : tensor<1x1xf32>, vector<1x1xf32>
    %8 = vector.transfer_read %0[%2, %2], %6, %5 {in_bounds = [true, true]} : tensor<1x1xf32>, vector<1x1xf32>
    %9 = arith.select %3, %7, %8 : vector<1x1xi1>, vector<1x1xf32>
    %10 = math.isnan %9 : vector<1x1xf32>
    %11 = vector.extract %10[0, 0] : i1 from vector<1x1xi1>
    %12 = tensor.from_elements %11 : tensor<1x1xi1>
    return
  }
}
