// cause: 21. Tiling an op with an axis of size 0 crashes in computeTileSizes.
// crash in transform-interpreter
// the tool ends with SIGSEGV
// 0  libLLVM.so.21.1 0x00007fb62228075d llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 61
// 1  libLLVM.so.21.1 0x00007fb62227d720
// 2  libc.so.6       0x00007fb62105b050
// 3  libMLIR.so.21.1 0x00007fb62e5f5fa9 mlir::linalg::computeTileSizes(mlir::OpBuilder&, mlir::Location, llvm::ArrayRef<mlir::OpFoldResult>, llvm::ArrayRef<mlir::OpFoldResult>) + 217
// 4  libMLIR.so.21.1 0x00007fb62e5f96be mlir::linalg::computeAllSliceParameters(mlir::OpBuilder&, mlir::Location, mlir::linalg::LinalgOp, mlir::ValueRange, llvm::ArrayRef<mlir::OpFoldResult>, llvm::Arra
// 5  libMLIR.so.21.1 0x00007fb62e5facff mlir::linalg::makeTiledShapes(mlir::OpBuilder&, mlir::Location, mlir::linalg::LinalgOp, mlir::ValueRange, llvm::ArrayRef<mlir::OpFoldResult>, llvm::ArrayRef<mlir:
// 6  libMLIR.so.21.1 0x00007fb62e4958c6
// 7  libMLIR.so.21.1 0x00007fb62e495fb1
// 8  libMLIR.so.21.1 0x00007fb63041e729 mlir::TilingInterface::getTiledImplementation(mlir::OpBuilder&, llvm::ArrayRef<mlir::OpFoldResult>, llvm::ArrayRef<mlir::OpFoldResult>) + 57
// 9  libMLIR.so.21.1 0x00007fb62f528bae
// 10 libMLIR.so.21.1 0x00007fb62f52ae28
// 11 libMLIR.so.21.1 0x00007fb62f51c9c5
// 12 libMLIR.so.21.1 0x00007fb62f52f8a2 mlir::scf::tileUsingSCF(mlir::RewriterBase&, mlir::TilingInterface, mlir::scf::SCFTilingOptions const&) + 4066
// 13 libMLIR.so.21.1 0x00007fb62e227b1d mlir::transform::TileUsingForOp::apply(mlir::transform::TransformRewriter&, mlir::transform::TransformResults&, mlir::transform::TransformState&) + 4189
// 14 libMLIR.so.21.1 0x00007fb62e113c1f
// 15 libMLIR.so.21.1 0x00007fb62fef7bfc mlir::transform::TransformState::applyTransform(mlir::transform::TransformOpInterface) + 1084
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=tile_1_2})'

module {
  func.func @main(%0: tensor<1x1x0xf32>, %1: tensor<0xf32>) {
    %2 = tensor.empty() : tensor<1x1x0xf32>
    %3 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%0, %1 : tensor<1x1x0xf32>, tensor<0xf32>) outs(%2 : tensor<1x1x0xf32>) {
    ^bb0(%4: f32, %5: f32, %6: f32):
      %7 = arith.subf %4, %5 : f32
      linalg.yield %7 : f32
    } -> tensor<1x1x0xf32>
    return
  }
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @tile_1_2(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            %exist = transform.match.structured %op : (!transform.any_op) -> !transform.param<i64> {
            ^bb0(%it: !transform.any_op):
              %sizes = transform.match.structured.dim %it[0, 1] : (!transform.any_op) -> !transform.param<i64>
              transform.match.structured.yield %sizes : !transform.param<i64>
            }
            transform.sequence %op, %exist : !transform.any_op, !transform.param<i64> failures(propagate) {
            ^bb0(%exist_op: !transform.any_op, %exist_kept: !transform.param<i64>):
              %tiled, %loop1, %loop2 = transform.structured.tile_using_for %op tile_sizes [1, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
            }
          }
        }
      }
      transform.yield
    }
  }
}
