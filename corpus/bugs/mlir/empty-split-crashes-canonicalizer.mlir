// crash in canonicalize
// the tool ends with SIGSEGV
// 0  libLLVM.so.21.1 0x00007fdc4e08075d llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 61
// 1  libLLVM.so.21.1 0x00007fdc4e07d720
// 2  libc.so.6       0x00007fdc4ce5b050
// 3  libMLIR.so.21.1 0x00007fdc5c1d1635 mlir::Value::getDefiningOp() const + 5
// 4  libMLIR.so.21.1 0x00007fdc5c19edcb mlir::Operation::fold(llvm::SmallVectorImpl<mlir::OpFoldResult>&) + 315
// 5  libMLIR.so.21.1 0x00007fdc5c5e57c3
// 6  libMLIR.so.21.1 0x00007fdc5c5e712f mlir::applyPatternsGreedily(mlir::Region&, mlir::FrozenRewritePatternSet const&, mlir::GreedyRewriteConfig, bool*) + 1519
// 7  libMLIR.so.21.1 0x00007fdc5c616f64
// 8  libMLIR.so.21.1 0x00007fdc5c24e66e mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 1070
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=split_3_1},transform-interpreter{entry-point=tile_threads_1_3},canonicalize)'

module {
  func.func @main(%0: f32, %1: tensor<2x2xf32>) {
    %2 = tensor.cast %1 : tensor<2x2xf32> to tensor<?x?xf32>
    %3 = arith.constant 0 : index
    %4 = tensor.dim %2, %3 : tensor<?x?xf32>
    %5 = arith.constant 1 : index
    %6 = tensor.dim %2, %5 : tensor<?x?xf32>
    %7 = tensor.empty(%4, %6) : tensor<?x?xf32>
    %8 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%2 : tensor<?x?xf32>) outs(%7 : tensor<?x?xf32>) {
    ^bb0(%9: f32, %10: f32):
      %11 = arith.subf %9, %0 : f32
      linalg.yield %11 : f32
    } -> tensor<?x?xf32>
    return
  }
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @split_3_1(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            %parallel = transform.match.structured %op : (!transform.any_op) -> !transform.param<i64> {
            ^bb0(%it: !transform.any_op):
              %sizes = transform.match.structured.dim %it[1] {parallel} : (!transform.any_op) -> !transform.param<i64>
              transform.match.structured.yield %sizes : !transform.param<i64>
            }
            transform.sequence %op, %parallel : !transform.any_op, !transform.param<i64> failures(propagate) {
            ^bb0(%parallel_op: !transform.any_op, %parallel_kept: !transform.param<i64>):
              transform.structured.split %op after 3 {dimension = 1} : !transform.any_op
            }
          }
        }
      }
      transform.yield
    }
    transform.named_sequence @tile_threads_1_3(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            %parallel = transform.match.structured %op : (!transform.any_op) -> !transform.param<i64> {
            ^bb0(%it: !transform.any_op):
              %sizes = transform.match.structured.dim %it[0, 1] {parallel} : (!transform.any_op) -> !transform.param<i64>
              transform.match.structured.yield %sizes : !transform.param<i64>
            }
            transform.sequence %op, %parallel : !transform.any_op, !transform.param<i64> failures(propagate) {
            ^bb0(%parallel_op: !transform.any_op, %parallel_kept: !transform.param<i64>):
              transform.structured.tile_using_forall %op num_threads [1, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
            }
          }
        }
      }
      transform.yield
    }
  }
}
