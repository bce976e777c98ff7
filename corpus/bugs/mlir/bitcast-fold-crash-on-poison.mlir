// crash in convert-linalg-to-affine-loops
// the tool ends with SIGSEGV
// 0  libLLVM.so.19.1 0x00007f64014b73c6 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// 1  libLLVM.so.19.1 0x00007f64014b5070 llvm::sys::RunSignalHandlers() + 80
// 2  libLLVM.so.19.1 0x00007f64014b7a8b
// 3  libc.so.6       0x00007f640045b050
// 4  libc.so.6       0x00007f6400571189
// 5  mlir-opt-19     0x000055e5b147a8b5 mlir::IntegerAttr::getValue() const + 37
// 6  mlir-opt-19     0x000055e5aefe3ffe mlir::arith::BitcastOp::fold(mlir::arith::BitcastOpGenericAdaptor<llvm::ArrayRef<mlir::Attribute>>) + 222
// 7  mlir-opt-19     0x000055e5af04eeef
// 8  mlir-opt-19     0x000055e5af04e4c0
// 9  mlir-opt-19     0x000055e5b15093e2 mlir::Operation::fold(llvm::SmallVectorImpl<mlir::OpFoldResult>&) + 306
// 10 mlir-opt-19     0x000055e5b1421fd2
// 11 mlir-opt-19     0x000055e5b14206e4 mlir::applyPatternsAndFoldGreedily(mlir::Region&, mlir::FrozenRewritePatternSet const&, mlir::GreedyRewriteConfig, bool*) + 1428
// 12 mlir-opt-19     0x000055e5af88564e
// 13 mlir-opt-19     0x000055e5b13bdf4f mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 639
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-linalg-to-affine-loops)'

module {
  func.func @main() -> (f64) {
    %0 = ub.poison : i64
    %1 = arith.bitcast %0 : i64 to f64
    return %1 : f64
  }
}
