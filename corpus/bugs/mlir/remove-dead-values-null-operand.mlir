// invalid-ir in remove-dead-values
// null operand found
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values)'

module {
  func.func @main(%0: f64, %1: memref<1xf64>) {
    linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%1 : memref<1xf64>) {
    ^bb0(%2: f64):
      %3 = arith.subf %2, %0 : f64
      linalg.yield %3 : f64
    }
    return
  }
}
