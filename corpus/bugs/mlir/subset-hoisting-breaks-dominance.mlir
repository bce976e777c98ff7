// invalid-ir in loop-invariant-subset-hoisting
// operand #1 does not dominate this use
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(loop-invariant-subset-hoisting)'

module {
  func.func @main(%0: i32, %1: i32, %2: i32, %3: i64, %4: i64, %5: i64, %6: tensor<1x1xi64>, %7: tensor<1x1xi64>) {
    %8 = arith.index_cast %3 : i64 to index
    %9 = arith.index_cast %4 : i64 to index
    %10 = arith.index_cast %5 : i64 to index
    %11 = arith.constant 1 : index
    %12 = scf.for %15 = %10 to %9 step %8 iter_args(%14 = %6) -> (tensor<1x1xi64>) {
      %16 = scf.for %17 = %2 to %1 step %0 iter_args(%18 = %14) -> (tensor<1x1xi64>) : i32 {
        %19 = arith.constant dense<0> : tensor<1x1xi64>
        %20 = tensor.insert_slice %19 into %18[0, 0] [1, 1] [1, 1] : tensor<1x1xi64> into tensor<1x1xi64>
        scf.yield %20 : tensor<1x1xi64>
      }
      %21 = tensor.extract_slice %16[0, 0] [1, 1] [1, 1] : tensor<1x1xi64> to tensor<1x1xi64>
      %22 = tensor.insert_slice %7 into %16[%11, 0] [1, 1] [1, 1] : tensor<1x1xi64> into tensor<1x1xi64>
      scf.yield %22 : tensor<1x1xi64>
    }
    return
  }
}
