// invalid-ir in canonicalize
// 'vector.extract_strided_slice' op expected sizes dimension 0 to be confined to [1, 2)
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'

module {
  func.func @main(%0: tensor<1xi32>, %1: tensor<1x2xi32>) -> (tensor<2x1xi32>) {
    %2 = arith.constant 0 : index
    %3 = vector.constant_mask [0, 0] : vector<1x2xi1>
    %4 = arith.constant dense<true> : vector<1x2xi1>
    %5 = arith.xori %3, %4 : vector<1x2xi1>
    %6 = arith.constant 0 : i32
    %7 = vector.transfer_read %1[%2, %2], %6, %3 {in_bounds = [true, true]} : tensor<1x2xi32>, vector<1x2xi32>
    %8 = vector.transfer_read %1[%2, %2], %6, %5 {in_bounds = [true, true]} : tensor<1x2xi32>, vector<1x2xi32>
    %9 = arith.select %3, %7, %8 : vector<1x2xi1>, vector<1x2xi32>
    %10 = vector.broadcast %9 : vector<1x2xi32> to vector<2x2xi32>
    %11 = "vector.extract_strided_slice"(%10) <{offsets = [0, 0], sizes = [2, 1], strides = [1, 1]}> : (vector<2x2xi32>) -> vector<2x1xi32>
    %12 = tensor.empty() : tensor<2x1xi32>
    %13 = arith.constant 0 : index
    %14 = vector.constant_mask [0, 0] : vector<2x1xi1>
    %15 = arith.constant dense<true> : vector<2x1xi1>
    %16 = arith.xori %14, %15 : vector<2x1xi1>
    %17 = vector.transfer_write %11, %12[%13, %13], %14 {in_bounds = [true, true]} : vector<2x1xi32>, tensor<2x1xi32>
    %18 = vector.transfer_write %11, %17[%13, %13], %16 {in_bounds = [true, true]} : vector<2x1xi32>, tensor<2x1xi32>
    return %18 : tensor<2x1xi32>
  }
}
