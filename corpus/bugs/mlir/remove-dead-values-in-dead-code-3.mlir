// crash in remove-dead-values
// the tool ends with SIGSEGV
// 0  libLLVM.so.21.1 0x00007efcad08075d llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 61
// 1  libLLVM.so.21.1 0x00007efcad07d720
// 2  libc.so.6       0x00007efcabe5b050
// 3  libMLIR.so.21.1 0x00007efcbb1b00c0 mlir::detail::OperandStorage::OperandStorage(mlir::Operation*, mlir::OpOperand*, mlir::ValueRange) + 112
// 4  libMLIR.so.21.1 0x00007efcbb19d5e5 mlir::Operation::create(mlir::Location, mlir::OperationName, mlir::TypeRange, mlir::ValueRange, mlir::DictionaryAttr, mlir::OpaqueProperties, mlir::BlockRange, un
// 5  libMLIR.so.21.1 0x00007efcbb19d8f0 mlir::Operation::create(mlir::Location, mlir::OperationName, mlir::TypeRange, mlir::ValueRange, mlir::NamedAttrList&&, mlir::OpaqueProperties, mlir::BlockRange, m
// 6  libMLIR.so.21.1 0x00007efcbb19dea5 mlir::Operation::create(mlir::OperationState const&) + 229
// 7  libMLIR.so.21.1 0x00007efcbb0e99a0 mlir::OpBuilder::create(mlir::OperationState const&) + 16
// 8  libMLIR.so.21.1 0x00007efcbb651b45
// 9  libMLIR.so.21.1 0x00007efcbb24e66e mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 1070
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values)'

module {
  func.func @main() {
    return
  }
  func.func private @fn_main.2(%0: f32) {
    %1 = memref.alloc() : memref<1xf32>
    linalg.fill ins(%0 : f32) outs(%1 : memref<1xf32>)
    %2 = memref.alloc() : memref<1xf32>
    %3 = arith.constant 0 : index
    %4 = arith.constant 1 : index
    %5 = arith.constant 1 : index
    scf.parallel (%6) = (%3) to (%5) step (%4) {
      %7 = memref.load %1[%6] : memref<1xf32>
      %8 = arith.negf %7 : f32
      memref.store %8, %2[%6] : memref<1xf32>
    }
    return
  }
}
