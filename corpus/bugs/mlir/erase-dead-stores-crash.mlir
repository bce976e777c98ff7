// cause: 19. erase_dead_alloc_and_stores takes an op with no results and no read (scf.yield) for a dead store.
// crash in transform-interpreter
// the tool ends with SIGSEGV
// 0  libLLVM.so.19.1 0x00007fd8efeb73c6 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// 1  libLLVM.so.19.1 0x00007fd8efeb5070 llvm::sys::RunSignalHandlers() + 80
// 2  libLLVM.so.19.1 0x00007fd8efeb7a8b
// 3  libc.so.6       0x00007fd8eee5b050
// 4  mlir-opt-19     0x000055af24d2cf77
// 5  mlir-opt-19     0x000055af24d2c265 mlir::RewriterBase::eraseOp(mlir::Operation*) + 149
// 6  mlir-opt-19     0x000055af237fa33c mlir::memref::eraseDeadAllocAndStores(mlir::RewriterBase&, mlir::Operation*) + 124
// 7  mlir-opt-19     0x000055af237bbcd0
// 8  mlir-opt-19     0x000055af237bb79a mlir::transform::TransformEachOpTrait<mlir::transform::MemRefEraseDeadAllocAndStoresOp>::apply(mlir::transform::TransformRewriter&, mlir::transform::TransformResu
// 9  mlir-opt-19     0x000055af237bb63b
// 10 mlir-opt-19     0x000055af24e94d7d mlir::transform::TransformState::applyTransform(mlir::transform::TransformOpInterface) + 1613
// 11 mlir-opt-19     0x000055af242c361d
// 12 mlir-opt-19     0x000055af242c91a9 mlir::transform::SequenceOp::apply(mlir::transform::TransformRewriter&, mlir::transform::TransformResults&, mlir::transform::TransformState&) + 249
// 13 mlir-opt-19     0x000055af2428039b
// 14 mlir-opt-19     0x000055af24e94d7d mlir::transform::TransformState::applyTransform(mlir::transform::TransformOpInterface) + 1613
// 15 mlir-opt-19     0x000055af242c361d
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize,convert-linalg-to-parallel-loops,transform-interpreter{entry-point=erase_dead_stores})'

module {
  func.func @main(%0: tensor<1xi32>) {
    %1 = tensor.empty() : tensor<1xi32>
    %2 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%0 : tensor<1xi32>) outs(%1 : tensor<1xi32>) {
    ^bb0(%3: i32, %4: i32):
      linalg.yield %3 : i32
    } -> tensor<1xi32>
    %5, %6 = scf.execute_region -> (tensor<1xi32>, tensor<1xi32>) {
      scf.yield %2, %2 : tensor<1xi32>, tensor<1xi32>
    }
    return
  }
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @erase_dead_stores(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            transform.memref.erase_dead_alloc_and_stores %op : (!transform.any_op) -> ()
          }
        }
      }
      transform.yield
    }
  }
}
