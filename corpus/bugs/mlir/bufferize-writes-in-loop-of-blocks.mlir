// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries})'
// input: [1], 2
func.func @main(%t: tensor<1xi32>, %trips: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  cf.br ^loop(%trips : i32)
^loop(%left: i32):
  %next = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%t : tensor<1xi32>) {
  ^bb0(%old: i32):
    %sum = arith.addi %old, %one : i32
    linalg.yield %sum : i32
  } -> tensor<1xi32>
  %x = tensor.extract %next[%c0] : tensor<1xi32>
  %less = arith.subi %left, %one : i32
  %goes_on = arith.cmpi sgt, %less, %zero : i32
  cf.cond_br %goes_on, ^loop(%less : i32), ^end
^end:
  return %x : i32
}
