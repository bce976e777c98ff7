// invalid-ir in canonicalize
// expected type to be 'tensor<1x?x1xi64>' or a rank-reduced version. (size mismatch) 
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'

module {
  func.func @main(%0: tensor<?x?x1xi64>, %1: i64, %2: i64, %3: tensor<1x1x1xi64>, %4: i1) {
    %5 = arith.index_cast %1 : i64 to index
    %6 = arith.index_cast %2 : i64 to index
    cf.br ^b0
  ^b0:
    cf.cond_br %4, ^b1(%0 : tensor<?x?x1xi64>), ^b3
  ^b3:
    %7 = tensor.cast %3 : tensor<1x1x1xi64> to tensor<1x?x1xi64>
    %8 = arith.constant 1 : index
    %9 = arith.constant 1 : index
    %10 = tensor.dim %7, %9 : tensor<1x?x1xi64>
    %11 = tensor.insert_slice %7 into %0[%6, %5, %8] [1, %10, 1] [1, 1, 1] : tensor<1x?x1xi64> into tensor<?x?x1xi64>
    cf.br ^b1(%11 : tensor<?x?x1xi64>)
  ^b1(%12: tensor<?x?x1xi64>):
    %13 = arith.constant 0 : index
    %14 = tensor.dim %12, %13 : tensor<?x?x1xi64>
    %15 = arith.constant 1 : index
    %16 = tensor.dim %12, %15 : tensor<?x?x1xi64>
    %17 = memref.alloc(%14, %16) : memref<?x?x1xi64>
    bufferization.materialize_in_destination %12 in writable %17 : (tensor<?x?x1xi64>, memref<?x?x1xi64>) -> ()
    cf.br ^b2
  ^b2:
    return
  }
}
