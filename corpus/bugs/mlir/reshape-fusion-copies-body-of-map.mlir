// invalid-ir in linalg-fuse-elementwise-ops
// 'linalg.generic' op expected as many non-induction variable region arguments as the number of input/output operands
// version: Debian LLVM version 19.1.7

// RUN: env GLIBC_TUNABLES=glibc.malloc.perturb=165:glibc.malloc.tcache_count=0 mlir-opt %s --pass-pipeline='builtin.module(linalg-fuse-elementwise-ops)'

module {
  func.func @main(%0: tensor<1x1x1x1xi8>, %1: tensor<1x1x1x1xi8>, %2: tensor<1xi32>) -> (tensor<1x1x1x1xi8>) {
    %3 = arith.constant 0 : i8
    %4 = arith.constant 0 : i8
    %5 = tensor.expand_shape %1 [[0], [1], [2], [3, 4]] output_shape [1, 1, 1, 1, 1] : tensor<1x1x1x1xi8> into tensor<1x1x1x1x1xi8>
    %6 = tensor.empty() : tensor<1x1x1x1x1xi8>
    %7 = linalg.fill ins(%4 : i8) outs(%6 : tensor<1x1x1x1x1xi8>) -> tensor<1x1x1x1x1xi8>
    %8 = linalg.depthwise_conv_3d_ncdhw_cdhw {dilations = dense<[1, 1, 1]> : tensor<3xi64>, strides = dense<[1, 1, 1]> : tensor<3xi64>} ins(%5, %0 : tensor<1x1x1x1x1xi8>, tensor<1x1x1x1xi8>) outs(%7 : tensor<1x1x1x1x1xi8>) -> tensor<1x1x1x1x1xi8>
    %9 = tensor.collapse_shape %8 [[0], [1], [2], [3, 4]] : tensor<1x1x1x1x1xi8> into tensor<1x1x1x1xi8>
    %10 = tensor.empty() : tensor<1x1x1x1xi8>
    %11 = linalg.map ins(%9 : tensor<1x1x1x1xi8>) outs(%10 : tensor<1x1x1x1xi8>) (%12: i8) {
      %13 = arith.constant -1 : i8
      %14 = arith.xori %12, %13 : i8
      linalg.yield %14 : i8
    }
    return %11 : tensor<1x1x1x1xi8>
  }
}
