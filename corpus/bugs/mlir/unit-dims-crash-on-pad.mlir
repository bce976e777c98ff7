// crash in linalg-fold-unit-extent-dims
// the tool ends with SIGSEGV
// 0  libLLVM.so.19.1 0x00007f0b7ccb73c6 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// 1  libLLVM.so.19.1 0x00007f0b7ccb5070 llvm::sys::RunSignalHandlers() + 80
// 2  libLLVM.so.19.1 0x00007f0b7ccb7a8b
// 3  libc.so.6       0x00007f0b7b85b050
// 4  mlir-opt-19     0x00005590bfcba56e
// 5  mlir-opt-19     0x00005590c22c43bb mlir::Operation::fold(llvm::SmallVectorImpl<mlir::OpFoldResult>&) + 267
// 6  mlir-opt-19     0x00005590c2232ae7 mlir::OpBuilder::tryFold(mlir::Operation*, llvm::SmallVectorImpl<mlir::Value>&) + 199
// 7  mlir-opt-19     0x00005590bfe7c116
// 8  mlir-opt-19     0x00005590bfe79079 mlir::inferExpandShapeOutputShape(mlir::OpBuilder&, mlir::Location, mlir::ShapedType, llvm::ArrayRef<llvm::SmallVector<long, 2u>>, llvm::ArrayRef<mlir::OpFoldResu
// 9  mlir-opt-19     0x00005590c16700de mlir::tensor::ExpandShapeOp::inferOutputShape(mlir::OpBuilder&, mlir::Location, mlir::RankedTensorType, llvm::ArrayRef<llvm::SmallVector<long, 2u>>, llvm::ArrayRe
// 10 mlir-opt-19     0x00005590c16704c0 mlir::tensor::ExpandShapeOp::build(mlir::OpBuilder&, mlir::OperationState&, mlir::Type, mlir::Value, llvm::ArrayRef<llvm::SmallVector<long, 2u>>) + 144
// 11 mlir-opt-19     0x00005590c06064c0
// 12 mlir-opt-19     0x00005590c06026b1
// 13 mlir-opt-19     0x00005590c0607e96
// 14 mlir-opt-19     0x00005590c24612ad
// 15 mlir-opt-19     0x00005590c245eb26 mlir::PatternApplicator::matchAndRewrite(mlir::Operation*, mlir::PatternRewriter&, llvm::function_ref<bool (mlir::Pattern const&)>, llvm::function_ref<void (mlir:
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(linalg-fold-unit-extent-dims)'

module {
  func.func @main(%0: tensor<1xi32>, %1: tensor<1x1x2x1xf32>, %2: tensor<1x1x4x4xf32>) -> (tensor<1x1x3x6xf32>) {
    %3 = arith.constant 0.0 : f32
    %4 = index.constant 0
    %5 = tensor.pad %2 low[0, 0, 0, 0] high[%4, 0, 0, 2] {
    ^bb0(%6: index, %7: index, %8: index, %9: index):
      tensor.yield %3 : f32
    } : tensor<1x1x4x4xf32> to tensor<?x1x4x6xf32>
    %10 = tensor.cast %5 : tensor<?x1x4x6xf32> to tensor<1x1x4x6xf32>
    %11 = arith.constant 0.0 : f32
    %12 = tensor.expand_shape %10 [[0], [1], [2, 3], [4]] output_shape [1, 1, 1, 4, 6] : tensor<1x1x4x6xf32> into tensor<1x1x1x4x6xf32>
    %13 = tensor.expand_shape %1 [[0], [1], [2, 3], [4]] output_shape [1, 1, 1, 2, 1] : tensor<1x1x2x1xf32> into tensor<1x1x1x2x1xf32>
    %14 = tensor.empty() : tensor<1x1x1x3x6xf32>
    %15 = linalg.fill ins(%11 : f32) outs(%14 : tensor<1x1x1x3x6xf32>) -> tensor<1x1x1x3x6xf32>
    %16 = linalg.conv_2d_ngchw_gfchw {dilations = dense<[1, 1]> : tensor<2xi64>, strides = dense<[1, 1]> : tensor<2xi64>} ins(%12, %13 : tensor<1x1x1x4x6xf32>, tensor<1x1x1x2x1xf32>) outs(%15 : tensor<1x1x1x3x6xf32>) -> tensor<1x1x1x3x6xf32>
    %17 = tensor.collapse_shape %16 [[0], [1], [2, 3], [4]] : tensor<1x1x1x3x6xf32> into tensor<1x1x3x6xf32>
    return %17 : tensor<1x1x3x6xf32>
  }
}
