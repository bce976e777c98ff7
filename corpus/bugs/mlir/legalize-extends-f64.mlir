// invalid-ir in math-legalize-to-f32
// 'arith.extf' op operand type 'vector<1xf64>' and result type 'vector<1xf32>' are cast incompatible
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(math-legalize-to-f32)'

module {
  func.func @main(%0: tensor<1xf64>, %1: tensor<1xf64>) {
    %2 = arith.constant 0 : index
    %3 = arith.constant 0.0 : f64
    %4 = vector.transfer_read %0[%2], %3 {in_bounds = [true]} : tensor<1xf64>, vector<1xf64>
    %5 = arith.constant 0 : index
    %6 = arith.constant 0.0 : f64
    %7 = vector.transfer_read %1[%5], %6 {in_bounds = [true]} : tensor<1xf64>, vector<1xf64>
    %8 = tensor.empty() : tensor<1xf64>
    %9 = arith.constant 0 : index
    %10 = vector.transfer_write %4, %8[%9] {in_bounds = [true]} : vector<1xf64>, tensor<1xf64>
    %11 = math.log %7 : vector<1xf64>
    %12 = tensor.empty() : tensor<1xf64>
    %13 = arith.constant 0 : index
    %14 = vector.transfer_write %11, %12[%13] {in_bounds = [true]} : vector<1xf64>, tensor<1xf64>
    return
  }
}
