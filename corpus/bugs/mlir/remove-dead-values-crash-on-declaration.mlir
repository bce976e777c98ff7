// crash in remove-dead-values
// the tool ends with SIGSEGV
// 0  libLLVM.so.19.1 0x00007f685f6b73c6 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// 1  libLLVM.so.19.1 0x00007f685f6b5070 llvm::sys::RunSignalHandlers() + 80
// 2  libLLVM.so.19.1 0x00007f685f6b7a8b
// 3  libc.so.6       0x00007f685e25a050
// 4  mlir-opt-19     0x000055bfb90b844f
// 5  mlir-opt-19     0x000055bfb90b7d3a mlir::Block::eraseArguments(llvm::function_ref<bool (mlir::BlockArgument)>) + 90
// 6  mlir-opt-19     0x000055bfb90b7cb8 mlir::Block::eraseArguments(llvm::BitVector const&) + 40
// 7  mlir-opt-19     0x000055bfb93d14a1 mlir::function_interface_impl::eraseFunctionArguments(mlir::FunctionOpInterface, llvm::BitVector const&, mlir::Type) + 369
// 8  mlir-opt-19     0x000055bfb902f66d
// 9  mlir-opt-19     0x000055bfb6b6b8a9 void mlir::detail::walk<mlir::ForwardIterator>(mlir::Operation*, llvm::function_ref<void (mlir::Operation*)>, mlir::WalkOrder) + 201
// 10 mlir-opt-19     0x000055bfb902e5ab
// 11 mlir-opt-19     0x000055bfb9000f4f mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 639
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values)'

module {
  func.func @main(%0: i8) {
    func.call @print_i8(%0) : (i8) -> ()
    return
  }
  func.func private @print_i8(i8)
}
