// invalid-ir in transform-interpreter
// 'arith.mulf' op operand #0 must be floating-point-like, but got 'vector<2xindex>'
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=vectorize_all},transform-interpreter{entry-point=vector_lower_contraction_to_arith})'

module {
  func.func @main() {
    return
  }
  func.func private @fn_main.6(%0: tensor<2x2xindex>) -> (tensor<2x2xindex>) {
    %1 = tensor.empty() : tensor<2x2xindex>
    %2 = arith.constant 0 : index
    %3 = linalg.fill ins(%2 : index) outs(%1 : tensor<2x2xindex>) -> tensor<2x2xindex>
    %4 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%0, %0 : tensor<2x2xindex>, tensor<2x2xindex>) outs(%3 : tensor<2x2xindex>) {
    ^bb0(%5: index, %6: index, %7: index):
      %8 = arith.muli %5, %6 : index
      %9 = arith.addi %7, %8 : index
      linalg.yield %9 : index
    } -> tensor<2x2xindex>
    return %4 : tensor<2x2xindex>
  }
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @vectorize_all(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            transform.structured.vectorize_children_and_apply_patterns %op {vectorize_padding, vectorize_nd_extract} : (!transform.any_op) -> !transform.any_op
          }
        }
      }
      transform.yield
    }
    transform.named_sequence @vector_lower_contraction_to_arith(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            transform.apply_patterns to %op {
              transform.apply_patterns.vector.lower_contraction lowering_strategy = parallelarith
            } : !transform.any_op
          }
        }
      }
      transform.yield
    }
  }
}
