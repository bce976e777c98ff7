// invalid-ir in fold-memref-alias-ops
// 'affine.load' op operand cannot be used as a dimension id
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize,convert-linalg-to-affine-loops,fold-memref-alias-ops)'

module {
  func.func @main(%0: i1, %1: i64, %2: tensor<1xi64>) {
    %3 = scf.while  : () -> (i64) {
      scf.condition(%0) %1 : i64
    } do {
    ^bb0(%4: i64):
      %5 = arith.index_cast %4 : i64 to index
      %6 = tensor.extract_slice %2[%5] [1] [1] : tensor<1xi64> to tensor<1xi64>
      %7 = tensor.empty() : tensor<i64>
      %8 = arith.constant 0 : i64
      %9 = linalg.fill ins(%8 : i64) outs(%7 : tensor<i64>) -> tensor<i64>
      %10 = linalg.reduce ins(%6 : tensor<1xi64>) outs(%9 : tensor<i64>) dimensions = [0] (%11: i64, %12: i64) {
        %13 = arith.addi %12, %11 : i64
        linalg.yield %13 : i64
      }
      %14 = tensor.extract %10[] : tensor<i64>
      scf.yield
    }
    return
  }
}
