// crash in transform-interpreter
// the tool ends with SIGSEGV
// 0  libLLVM.so.19.1 0x00007f3e496b73c6 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// 1  libLLVM.so.19.1 0x00007f3e496b5070 llvm::sys::RunSignalHandlers() + 80
// 2  libLLVM.so.19.1 0x00007f3e496b7a8b
// 3  libc.so.6       0x00007f3e4865b050
// 4  mlir-opt-19     0x000055be050043b9 mlir::detail::OperandStorage::setOperands(mlir::Operation*, mlir::ValueRange) + 217
// 5  mlir-opt-19     0x000055be03ed9185 mlir::loopUnrollByFactor(mlir::scf::ForOp, unsigned long, llvm::function_ref<void (unsigned int, mlir::Operation*, mlir::OpBuilder)>) + 3573
// 6  mlir-opt-19     0x000055be03e7e06d mlir::transform::LoopUnrollOp::applyToOne(mlir::transform::TransformRewriter&, mlir::Operation*, mlir::transform::ApplyToEachResultList&, mlir::transform::Transfo
// 7  mlir-opt-19     0x000055be03e9dd42
// 8  mlir-opt-19     0x000055be03e9d82a mlir::transform::TransformEachOpTrait<mlir::transform::LoopUnrollOp>::apply(mlir::transform::TransformRewriter&, mlir::transform::TransformResults&, mlir::transfo
// 9  mlir-opt-19     0x000055be03e9d6cb
// 10 mlir-opt-19     0x000055be05171d7d mlir::transform::TransformState::applyTransform(mlir::transform::TransformOpInterface) + 1613
// 11 mlir-opt-19     0x000055be045a061d
// 12 mlir-opt-19     0x000055be045a61a9 mlir::transform::SequenceOp::apply(mlir::transform::TransformRewriter&, mlir::transform::TransformResults&, mlir::transform::TransformState&) + 249
// 13 mlir-opt-19     0x000055be0455d39b
// 14 mlir-opt-19     0x000055be05171d7d mlir::transform::TransformState::applyTransform(mlir::transform::TransformOpInterface) + 1613
// 15 mlir-opt-19     0x000055be045a061d
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=unroll_2_1})'

module {
  func.func @main(%0: i64, %1: i64) {
    %2 = arith.index_cast %0 : i64 to index
    %3 = arith.index_cast %1 : i64 to index
    %4 = scf.for %7 = %3 to %3 step %2 iter_args(%6 = %1) -> (i64) {
      %8 = arith.index_cast %7 : index to i64
      func.call @print_i64(%8) : (i64) -> ()
      scf.yield %1 : i64
    }
    return
  }
  func.func private @print_i64(i64)
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @unroll_2_1(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match ops{["scf.for", "affine.for"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            %loops = transform.structured.match ops{["scf.for", "affine.for"]} in %op : (!transform.any_op) -> !transform.any_op
            %only = transform.split_handle %loops : (!transform.any_op) -> !transform.any_op
            %same = transform.get_parent_op %only : (!transform.any_op) -> !transform.any_op
            transform.sequence %op, %same : !transform.any_op, !transform.any_op failures(propagate) {
            ^bb0(%same_op: !transform.any_op, %same_kept: !transform.any_op):
              transform.loop.unroll %op {factor = 2} : !transform.any_op
            }
          }
        }
      }
      transform.yield
    }
  }
}
