// crash in finalize-memref-to-llvm
// the tool ends with SIGSEGV
// 0  libLLVM.so.21.1 0x00007f329e08075d llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 61
// 1  libLLVM.so.21.1 0x00007f329e07d720
// 2  libc.so.6       0x00007f329ce5b050
// 3  libMLIR.so.21.1 0x00007f32aa690f1f mlir::LLVM::AtomicCmpXchgOp::build(mlir::OpBuilder&, mlir::OperationState&, mlir::Value, mlir::Value, mlir::Value, mlir::LLVM::AtomicOrdering, mlir::LLVM::AtomicO
// 4  libMLIR.so.21.1 0x00007f32a904cbfa
// 5  libMLIR.so.21.1 0x00007f32a903cf4a
// 6  libMLIR.so.21.1 0x00007f32ac5d2f48 mlir::ConversionPattern::matchAndRewrite(mlir::Operation*, mlir::PatternRewriter&) const + 616
// 7  libMLIR.so.21.1 0x00007f32ac299b4a mlir::PatternApplicator::matchAndRewrite(mlir::Operation*, mlir::PatternRewriter&, llvm::function_ref<bool (mlir::Pattern const&)>, llvm::function_ref<void (mlir:
// 8  libMLIR.so.21.1 0x00007f32ac5d6ac0
// 9  libMLIR.so.21.1 0x00007f32ac5d6d3a mlir::OperationConverter::convert(mlir::ConversionPatternRewriter&, mlir::Operation*) + 58
// 10 libMLIR.so.21.1 0x00007f32ac5d70cc mlir::OperationConverter::convertOperations(llvm::ArrayRef<mlir::Operation*>) + 284
// 11 libMLIR.so.21.1 0x00007f32ac5d836d
// 12 libMLIR.so.21.1 0x00007f32ac5d84e1 mlir::applyPartialConversion(mlir::Operation*, mlir::ConversionTarget const&, mlir::FrozenRewritePatternSet const&, mlir::ConversionConfig) + 81
// 13 libMLIR.so.21.1 0x00007f32a9048dfd
// 14 libMLIR.so.21.1 0x00007f32ac24e66e mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 1070
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(finalize-memref-to-llvm)'

module {
  func.func @main(%0: i8, %1: memref<1xi8>, %2: i64, %3: tensor<1xi32>) {
    %4 = index.casts %2 : i64 to index
    %6 = memref.generic_atomic_rmw %1[%4] : memref<1xi8> { ^bb0(%5: i8): memref.atomic_yield %0 : i8 }
    return
  }
}
