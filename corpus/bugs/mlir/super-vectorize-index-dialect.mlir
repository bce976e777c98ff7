// invalid-ir in affine-super-vectorize
// 'index.casts' op operand #0 must be integer or index, but got 'vector<4xindex>'
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize,convert-linalg-to-affine-loops,func.func(affine-super-vectorize{virtual-vector-size=4 vectorize-reductions}))'

module {
  func.func @main(%0: tensor<1xi32>) {
    %1 = tensor.generate  {
    ^bb0(%2: index, %3: index):
      %4 = index.casts %3 : index to i64
      %5 = arith.sitofp %4 : i64 to f32
      tensor.yield %5 : f32
    } : tensor<1x1xf32>
    return
  }
}
