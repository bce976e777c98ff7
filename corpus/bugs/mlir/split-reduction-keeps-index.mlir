// RUN: mlir-opt %s --transform-interpreter
// input: [0, 0, 0, 0, 0, 0], 0
module attributes {transform.with_named_sequence} {
func.func @main(%v: tensor<6xi64>, %start: i64) -> i64 {
  %init = tensor.from_elements %start : tensor<i64>
  %t = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%v : tensor<6xi64>) outs(%init : tensor<i64>) {
  ^bb0(%x: i64, %sum: i64):
    %i = linalg.index 0 : index
    %n = arith.index_cast %i : index to i64
    %term = arith.xori %x, %n : i64
    %next = arith.addi %term, %sum : i64
    linalg.yield %next : i64
  } -> tensor<i64>
  %r = tensor.extract %t[] : tensor<i64>
  return %r : i64
}
transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
  %g = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
  %p:4 = transform.structured.split_reduction %g {split_factor = 2, insert_split_dimension = 0} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
  transform.yield
}
}
