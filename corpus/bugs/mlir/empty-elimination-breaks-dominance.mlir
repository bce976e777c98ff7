// invalid-ir in eliminate-empty-tensors
// operand #0 does not dominate this use
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(eliminate-empty-tensors)'

module {
  func.func @main(%0: tensor<1xi8>, %1: tensor<1xi8>, %2: i64) {
    %3 = arith.index_cast %2 : i64 to index
    %4, %5 = scf.execute_region -> (tensor<1xi8>, tensor<1xi8>) {
      %6 = tensor.empty() : tensor<1xi8>
      %10 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%1, %0 : tensor<1xi8>, tensor<1xi8>) outs(%6 : tensor<1xi8>) {
      ^bb0(%8: i8, %9: i8, %7: i8):
        %11 = arith.subi %8, %9 : i8
        linalg.yield %11 : i8
      } -> tensor<1xi8>
      scf.yield %10, %10 : tensor<1xi8>, tensor<1xi8>
    }
    %12 = tensor.insert_slice %4 into %5[%3] [1] [1] : tensor<1xi8> into tensor<1xi8>
    return
  }
}
