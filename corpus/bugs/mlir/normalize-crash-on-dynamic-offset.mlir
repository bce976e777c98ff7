// crash in normalize-memrefs
// the tool ends with SIGSEGV
// 0  libLLVM.so.21.1 0x00007fc61528075d llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 61
// 1  libLLVM.so.21.1 0x00007fc61527d720
// 2  libc.so.6       0x00007fc61405b050
// 3  libMLIR.so.21.1 0x00007fc6233b00c0 mlir::detail::OperandStorage::OperandStorage(mlir::Operation*, mlir::OpOperand*, mlir::ValueRange) + 112
// 4  libMLIR.so.21.1 0x00007fc62339d5e5 mlir::Operation::create(mlir::Location, mlir::OperationName, mlir::TypeRange, mlir::ValueRange, mlir::DictionaryAttr, mlir::OpaqueProperties, mlir::BlockRange, un
// 5  libMLIR.so.21.1 0x00007fc62339d8f0 mlir::Operation::create(mlir::Location, mlir::OperationName, mlir::TypeRange, mlir::ValueRange, mlir::NamedAttrList&&, mlir::OpaqueProperties, mlir::BlockRange, m
// 6  libMLIR.so.21.1 0x00007fc62339dea5 mlir::Operation::create(mlir::OperationState const&) + 229
// 7  libMLIR.so.21.1 0x00007fc6232e99a0 mlir::OpBuilder::create(mlir::OperationState const&) + 16
// 8  libMLIR.so.21.1 0x00007fc6205ea8a1 mlir::affine::normalizeMemRef(mlir::memref::ReinterpretCastOp) + 2113
// 9  libMLIR.so.21.1 0x00007fc621f29ccd
// 10 libMLIR.so.21.1 0x00007fc62344e66e mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 1070
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(normalize-memrefs)'

module {
  func.func @main(%0: memref<0x3xi64>) {
    %1 = memref.alloc() : memref<0x3xi64>
    memref.copy %0, %1 : memref<0x3xi64> to memref<0x3xi64>
    %2, %3, %4, %5, %6, %7 = memref.extract_strided_metadata %1 : memref<0x3xi64> -> memref<i64>, index, index, index, index, index
    %8 = memref.reinterpret_cast %2 to offset: [%3], sizes: [0], strides: [1] : memref<i64> to memref<0xi64, strided<[1], offset: ?>>
    return
  }
}
