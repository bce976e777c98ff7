// invalid-ir in loop-invariant-subset-hoisting
// operand #1 does not dominate this use
// input: 2, [[1], [2]], [[3]]

// RUN: mlir-opt %s --pass-pipeline='builtin.module(loop-invariant-subset-hoisting)'

module {
  func.func @main(%n: i64, %whole: tensor<2x1xi64>, %part: tensor<1x1xi64>) -> tensor<2x1xi64> {
    %count = arith.index_cast %n : i64 to index
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %outer = scf.for %i = %zero to %count step %one iter_args(%a = %whole) -> (tensor<2x1xi64>) {
      %inner = scf.for %k = %zero to %count step %one iter_args(%b = %a) -> (tensor<2x1xi64>) {
        %zeros = arith.constant dense<0> : tensor<1x1xi64>
        %first = tensor.insert_slice %zeros into %b[0, 0] [1, 1] [1, 1] : tensor<1x1xi64> into tensor<2x1xi64>
        scf.yield %first : tensor<2x1xi64>
      }
      %read = tensor.extract_slice %inner[0, 0] [1, 1] [1, 1] : tensor<2x1xi64> to tensor<1x1xi64>
      %second = tensor.insert_slice %part into %inner[1, 0] [1, 1] [1, 1] : tensor<1x1xi64> into tensor<2x1xi64>
      scf.yield %second : tensor<2x1xi64>
    }
    return %outer : tensor<2x1xi64>
  }
}
