// cause: 19 and 21. The greedy driver merges equal blocks and gives llvm.cond_br a memref operand (any greedy pass after a partial convert-cf-to-llvm).
// invalid-ir in convert-vector-to-llvm
// 'llvm.cond_br' op operand #1 must be variadic of LLVM dialect-compatible type, but got 'memref<2x5xi32>'
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(tosa-to-arith,one-shot-bufferize,convert-linalg-to-loops,convert-scf-to-cf,convert-cf-to-llvm,convert-vector-to-llvm)'

module {
  func.func @main(%0: tensor<2x5xi32>, %1: tensor<2x5xi16>, %2: i32, %3: i1, %4: tensor<2x5xi16>, %5: tensor<2x5xi32>, %6: tensor<i32>) -> (tensor<2x5xi32>) {
    %7 = scf.if %3 -> (tensor<2x5xi32>) {
      %8 = tensor.empty() : tensor<2x5xi32>
      %9 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%0 : tensor<2x5xi32>) outs(%8 : tensor<2x5xi32>) {
      ^bb0(%10: i32, %11: i32):
        %12 = arith.subi %10, %2 : i32
        linalg.yield %12 : i32
      } -> tensor<2x5xi32>
      scf.yield %9 : tensor<2x5xi32>
    }
    else {
      %13 = tensor.empty() : tensor<2x5xi32>
      %14 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> ()>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%6, %5 : tensor<i32>, tensor<2x5xi32>) outs(%13 : tensor<2x5xi32>) {
      ^bb0(%15: i32, %16: i32, %17: i32):
        %18 = arith.muli %15, %16 : i32
        linalg.yield %18 : i32
      } -> tensor<2x5xi32>
      scf.yield %14 : tensor<2x5xi32>
    }
    return %7 : tensor<2x5xi32>
  }
}
