// crash in remove-dead-values
// the tool ends with SIGSEGV
// 0  libLLVM.so.21.1 0x00007f9dec68075d llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 61
// 1  libLLVM.so.21.1 0x00007f9dec67d720
// 2  libc.so.6       0x00007f9deb45b050
// 3  libMLIR.so.21.1 0x00007f9dfa7dc117 mlir::CallOpInterface::getArgOperands() + 7
// 4  libMLIR.so.21.1 0x00007f9dfac45571
// 5  libMLIR.so.21.1 0x00007f9dfac50532
// 6  libMLIR.so.21.1 0x00007f9dfac51522
// 7  libMLIR.so.21.1 0x00007f9dfa84e66e mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 1070
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values)'

module {
  func.func @main(%0: tensor<1xi32>) {
    %1 = func.constant @fn_f1 : () -> ()
    func.call_indirect %1() : () -> ()
    return
  }
  func.func private @fn_f1() {
    return
  }
}
