// cause: 19 (and 21?). transform.structured.multitile_sizes divides by zero if the loop is shorter than the divisor.
// crash in transform-interpreter
// the tool ends with SIGFPE
// 0  libLLVM.so.19.1 0x00007f97316b73c6 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// 1  libLLVM.so.19.1 0x00007f97316b5070 llvm::sys::RunSignalHandlers() + 80
// 2  libLLVM.so.19.1 0x00007f97316b7a8b
// 3  libc.so.6       0x00007f973065b050
// 4  mlir-opt-19     0x000055dd4d3c92bc mlir::linalg::computeStaticMultiTileSizes(mlir::linalg::LinalgOp, unsigned int, long, long) + 220
// 5  mlir-opt-19     0x000055dd4d1ece22 mlir::transform::MultiTileSizesOp::applyToOne(mlir::transform::TransformRewriter&, mlir::linalg::LinalgOp, mlir::transform::ApplyToEachResultList&, mlir::transfor
// 6  mlir-opt-19     0x000055dd4d19ba74
// 7  mlir-opt-19     0x000055dd4d19b44a mlir::transform::TransformEachOpTrait<mlir::transform::MultiTileSizesOp>::apply(mlir::transform::TransformRewriter&, mlir::transform::TransformResults&, mlir::tra
// 8  mlir-opt-19     0x000055dd4d19b2eb
// 9  mlir-opt-19     0x000055dd4f0d6d7d mlir::transform::TransformState::applyTransform(mlir::transform::TransformOpInterface) + 1613
// 10 mlir-opt-19     0x000055dd4e50561d
// 11 mlir-opt-19     0x000055dd4e50b1a9 mlir::transform::SequenceOp::apply(mlir::transform::TransformRewriter&, mlir::transform::TransformResults&, mlir::transform::TransformState&) + 249
// 12 mlir-opt-19     0x000055dd4e4c239b
// 13 mlir-opt-19     0x000055dd4f0d6d7d mlir::transform::TransformState::applyTransform(mlir::transform::TransformOpInterface) + 1613
// 14 mlir-opt-19     0x000055dd4e50561d
// 15 mlir-opt-19     0x000055dd4e50b1a9 mlir::transform::SequenceOp::apply(mlir::transform::TransformRewriter&, mlir::transform::TransformResults&, mlir::transform::TransformState&) + 249
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize,transform-interpreter{entry-point=split_reduction_3_2})'

module {
  func.func @main(%0: tensor<1x1x1xf64>) -> (tensor<1x1xf64>) {
    %1 = arith.constant -0.0 : f64
    %2 = tensor.empty() : tensor<1x1xf64>
    %3 = linalg.fill ins(%1 : f64) outs(%2 : tensor<1x1xf64>) -> tensor<1x1xf64>
    %4 = linalg.reduce ins(%0 : tensor<1x1x1xf64>) outs(%3 : tensor<1x1xf64>) dimensions = [2] (%5: f64, %6: f64) {
      %7 = arith.addf %6, %5 : f64
      linalg.yield %7 : f64
    }
    return %4 : tensor<1x1xf64>
  }
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @split_reduction_3_2(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            %parallel = transform.match.structured %op : (!transform.any_op) -> !transform.param<i64> {
            ^bb0(%it: !transform.any_op):
              %sizes = transform.match.structured.dim %it[except(2)] {parallel} : (!transform.any_op) -> !transform.param<i64>
              transform.match.structured.yield %sizes : !transform.param<i64>
            }
            transform.sequence %op, %parallel : !transform.any_op, !transform.param<i64> failures(propagate) {
            ^bb0(%parallel_op: !transform.any_op, %parallel_kept: !transform.param<i64>):
              %reduces = transform.match.structured %op : (!transform.any_op) -> !transform.param<i64> {
              ^bb0(%it: !transform.any_op):
                transform.match.structured.body %it {reduction_position = 0} : !transform.any_op
                %sizes = transform.match.structured.dim %it[2] {reduction} : (!transform.any_op) -> !transform.param<i64>
                transform.match.structured.yield %sizes : !transform.param<i64>
              }
              transform.sequence %op, %reduces : !transform.any_op, !transform.param<i64> failures(propagate) {
              ^bb0(%reduces_op: !transform.any_op, %reduces_kept: !transform.param<i64>):
                %result = transform.get_result %op[0] : (!transform.any_op) -> !transform.any_value
                transform.sequence %op, %result : !transform.any_op, !transform.any_value failures(propagate) {
                ^bb0(%result_op: !transform.any_op, %result_kept: !transform.any_value):
                  %factor = transform.param.constant 3 : i64 -> !transform.param<i64>
                  transform.match.param.cmpi ge %reduces, %factor : !transform.param<i64>
                  %low, %high, %at = transform.structured.multitile_sizes %op {dimension = 2, target_size = 3, divisor = 3} : (!transform.any_op) -> !transform.param<i64>
                  transform.sequence %op, %at : !transform.any_op, !transform.param<i64> failures(propagate) {
                  ^bb0(%at_op: !transform.any_op, %at_kept: !transform.param<i64>):
                    transform.structured.split_reduction %op {split_factor = 3} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
                  }
                }
              }
            }
          }
        }
      }
      transform.yield
    }
  }
}
