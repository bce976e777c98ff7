// crash in transform-interpreter
// the tool ends with SIGFPE
// 0  libLLVM.so.19.1 0x00007fb1b9eb73c6 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// 1  libLLVM.so.19.1 0x00007fb1b9eb5070 llvm::sys::RunSignalHandlers() + 80
// 2  libLLVM.so.19.1 0x00007fb1b9eb7a8b
// 3  libc.so.6       0x00007fb1b8a5b050
// 4  mlir-opt-19     0x00005650ace3a017 mlir::constantTripCount(mlir::OpFoldResult, mlir::OpFoldResult, mlir::OpFoldResult) + 167
// 5  mlir-opt-19     0x00005650abae9cf6 mlir::scf::ForOp::promoteIfSingleIteration(mlir::RewriterBase&) + 70
// 6  mlir-opt-19     0x00005650abb07e14
// 7  mlir-opt-19     0x00005650abb4b761
// 8  mlir-opt-19     0x00005650abb4b15a mlir::transform::TransformEachOpTrait<mlir::transform::LoopPromoteIfOneIterationOp>::apply(mlir::transform::TransformRewriter&, mlir::transform::TransformResults&
// 9  mlir-opt-19     0x00005650abb4affb
// 10 mlir-opt-19     0x00005650ace22d7d mlir::transform::TransformState::applyTransform(mlir::transform::TransformOpInterface) + 1613
// 11 mlir-opt-19     0x00005650ac25161d
// 12 mlir-opt-19     0x00005650ac2571a9 mlir::transform::SequenceOp::apply(mlir::transform::TransformRewriter&, mlir::transform::TransformResults&, mlir::transform::TransformState&) + 249
// 13 mlir-opt-19     0x00005650ac20e39b
// 14 mlir-opt-19     0x00005650ace22d7d mlir::transform::TransformState::applyTransform(mlir::transform::TransformOpInterface) + 1613
// 15 mlir-opt-19     0x00005650ac25161d
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=promote_single_trip})'

module {
  func.func @main(%0: i1) {
    scf.if %0 {
      %1 = arith.constant 1 : i32
      %2 = arith.constant 0 : i32
      scf.for %3 = %2 to %1 step %2 : i32 {
        scf.yield
      }
      scf.yield
    }
    return
  }
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @promote_single_trip(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match ops{["scf.for", "scf.forall"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            transform.loop.promote_if_one_iteration %op : !transform.any_op
          }
        }
      }
      transform.yield
    }
  }
}
