// cause: 21. use-rank-reducing-slices makes a subview at offset 0 of an axis of size 0, which the verifier refuses.
// invalid-ir in linalg-fold-unit-extent-dims
// offset 1 is out-of-bounds: 0 >= 0
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(linalg-fold-unit-extent-dims{use-rank-reducing-slices})'

module {
  func.func @main(%0: memref<1x0xi32>, %1: i32) {
    %2 = memref.alloc() : memref<1x0xi32>
    linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%0 : memref<1x0xi32>) outs(%2 : memref<1x0xi32>) {
    ^bb0(%3: i32, %4: i32):
      %5 = arith.minui %3, %1 : i32
      linalg.yield %5 : i32
    }
    return
  }
}
