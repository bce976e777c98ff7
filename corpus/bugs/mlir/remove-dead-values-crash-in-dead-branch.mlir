// crash in remove-dead-values
// the tool ends with SIGSEGV
// 0  libLLVM.so.21.1 0x00007f826da8075d llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 61
// 1  libLLVM.so.21.1 0x00007f826da7d720
// 2  libc.so.6       0x00007f826c85a050
// 3  libMLIR.so.21.1 0x00007f827bbb00c0 mlir::detail::OperandStorage::OperandStorage(mlir::Operation*, mlir::OpOperand*, mlir::ValueRange) + 112
// 4  libMLIR.so.21.1 0x00007f827bb9d5e5 mlir::Operation::create(mlir::Location, mlir::OperationName, mlir::TypeRange, mlir::ValueRange, mlir::DictionaryAttr, mlir::OpaqueProperties, mlir::BlockRange, un
// 5  libMLIR.so.21.1 0x00007f827bb9d8f0 mlir::Operation::create(mlir::Location, mlir::OperationName, mlir::TypeRange, mlir::ValueRange, mlir::NamedAttrList&&, mlir::OpaqueProperties, mlir::BlockRange, m
// 6  libMLIR.so.21.1 0x00007f827bb9dea5 mlir::Operation::create(mlir::OperationState const&) + 229
// 7  libMLIR.so.21.1 0x00007f827bae99a0 mlir::OpBuilder::create(mlir::OperationState const&) + 16
// 8  libMLIR.so.21.1 0x00007f827c051b45
// 9  libMLIR.so.21.1 0x00007f827bc4e66e mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 1070
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values)'

module {
  func.func @main() {
    %0 = arith.constant true
    scf.if %0 {
      scf.yield
    } else {
      %1 = arith.constant 0 : i8
      %2 = func.call @fn_f1(%1) : (i8) -> (i8)
      scf.yield
    }
    return
  }
  func.func private @fn_f1(%0: i8) -> (i8) {
    return %0 : i8
  }
}
