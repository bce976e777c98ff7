// crash in linalg-fuse-elementwise-ops
// the tool ends with SIGSEGV
// 0  libLLVM.so.19.1 0x00007f6ea22b73c6 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// 1  libLLVM.so.19.1 0x00007f6ea22b5070 llvm::sys::RunSignalHandlers() + 80
// 2  libLLVM.so.19.1 0x00007f6ea22b7a8b
// 3  libc.so.6       0x00007f6ea125b050
// 4  mlir-opt-19     0x000056281ab246b7 mlir::TypedAttr::getType() const + 7
// 5  mlir-opt-19     0x000056281867454b mlir::arith::AddUIExtendedOp::fold(mlir::arith::AddUIExtendedOpGenericAdaptor<llvm::ArrayRef<mlir::Attribute>>, llvm::SmallVectorImpl<mlir::OpFoldResult>&) + 459
// 6  mlir-opt-19     0x00005628186f76c0
// 7  mlir-opt-19     0x00005628186f6d70
// 8  mlir-opt-19     0x000056281abb53e2 mlir::Operation::fold(llvm::SmallVectorImpl<mlir::OpFoldResult>&) + 306
// 9  mlir-opt-19     0x000056281aacdfd2
// 10 mlir-opt-19     0x000056281aacc6e4 mlir::applyPatternsAndFoldGreedily(mlir::Region&, mlir::FrozenRewritePatternSet const&, mlir::GreedyRewriteConfig, bool*) + 1428
// 11 mlir-opt-19     0x0000562818f13c5e
// 12 mlir-opt-19     0x000056281aa69f4f mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 639
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(linalg-fuse-elementwise-ops)'

module {
  func.func @main(%0: i64) -> (i1) {
    %1 = ub.poison : i64
    %2, %3 = arith.addui_extended %0, %1 : i64, i1
    return %3 : i1
  }
}
