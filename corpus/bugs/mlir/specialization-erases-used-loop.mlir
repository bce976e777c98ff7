// crash in scf-for-loop-specialization
// the tool ends with SIGSEGV
// 0  libLLVM.so.19.1 0x00007f82040b73c6 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// 1  libLLVM.so.19.1 0x00007f82040b5070 llvm::sys::RunSignalHandlers() + 80
// 2  libLLVM.so.19.1 0x00007f82040b7a8b
// 3  libc.so.6       0x00007f820305a050
// 4  mlir-opt-19     0x000056376f42f3fd mlir::MLIRContext::getLoadedDialects() + 413
// 5  mlir-opt-19     0x000056376f3fa624 mlir::detail::DialectInterfaceCollectionBase::DialectInterfaceCollectionBase(mlir::MLIRContext*, mlir::TypeID, llvm::StringRef) + 84
// 6  mlir-opt-19     0x000056376f39bec6
// 7  mlir-opt-19     0x000056376f384062 mlir::AsmState::AsmState(mlir::MLIRContext*, mlir::OpPrintingFlags const&, llvm::DenseMap<mlir::Operation*, std::pair<unsigned int, unsigned int>, llvm::DenseMapI
// 8  mlir-opt-19     0x000056376f38a604 mlir::Type::print(llvm::raw_ostream&) const + 84
// 9  mlir-opt-19     0x000056376f3f1a83 mlir::DiagnosticArgument::print(llvm::raw_ostream&) const + 339
// 10 mlir-opt-19     0x000056376f3f24db mlir::Diagnostic::str[abi:cxx11]() const + 187
// 11 mlir-opt-19     0x000056376f3f3d0d mlir::SourceMgrDiagnosticHandler::emitDiagnostic(mlir::Diagnostic&) + 493
// 12 mlir-opt-19     0x000056376f3f9a89
// 13 mlir-opt-19     0x000056376f3f2851 mlir::detail::DiagnosticEngineImpl::emit(mlir::Diagnostic&&) + 97
// 14 mlir-opt-19     0x000056376f3f27a8 mlir::InFlightDiagnostic::report() + 24
// 15 mlir-opt-19     0x000056376f6b865a mlir::detail::verifyLoopLikeOpInterface(mlir::Operation*) + 3434
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(scf-for-loop-specialization)'

module {
  func.func @main(%0: i64, %1: memref<1x1xi1>, %2: i8, %3: i64, %4: i64, %5: i64) {
    %6 = arith.index_cast %3 : i64 to index
    %7 = arith.index_cast %4 : i64 to index
    %8 = arith.index_cast %5 : i64 to index
    %9 = arith.constant 0 : index
    %10 = scf.for %13 = %7 to %7 step %9 iter_args(%12 = %2) -> (i8) {
      %14 = affine.min affine_map<(d0) -> (0, d0)>(%6)
      %15 = scf.for %18 = %13 to %14 step %8 iter_args(%17 = %12) -> (i8) {
        scf.yield %17 : i8
      }
      scf.yield %15 : i8
    }
    return
  }
}
