// crash in one-shot-bufferize
// the tool ends with SIGSEGV
// 0  libLLVM.so.19.1 0x00007f269a0b73c6 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// 1  libLLVM.so.19.1 0x00007f269a0b5070 llvm::sys::RunSignalHandlers() + 80
// 2  libLLVM.so.19.1 0x00007f269a0b7a8b
// 3  libc.so.6       0x00007f269905a050
// 4  mlir-opt-19     0x000055f0beb5188b mlir::detail::skipDefaultMemorySpace(mlir::Attribute) + 27
// 5  mlir-opt-19     0x000055f0beb5474d mlir::MemRefType::get(llvm::ArrayRef<long>, mlir::Type, mlir::MemRefLayoutAttrInterface, mlir::Attribute) + 125
// 6  mlir-opt-19     0x000055f0bc8c1e70 mlir::bufferization::getMemRefTypeWithStaticIdentityLayout(mlir::TensorType, mlir::Attribute) + 112
// 7  mlir-opt-19     0x000055f0bc8c8220 mlir::bufferization::AllocTensorOp::getBufferType(mlir::Value, mlir::bufferization::BufferizationOptions const&, llvm::SmallVector<mlir::Value, 6u>&) + 288
// 8  mlir-opt-19     0x000055f0bc8de77a
// 9  mlir-opt-19     0x000055f0bc8c0c0c mlir::bufferization::getBufferType(mlir::Value, mlir::bufferization::BufferizationOptions const&, llvm::SmallVector<mlir::Value, 6u>&) + 364
// 10 mlir-opt-19     0x000055f0bc8be3a4 mlir::bufferization::getBufferType(mlir::Value, mlir::bufferization::BufferizationOptions const&) + 52
// 11 mlir-opt-19     0x000055f0bc8c7d26 mlir::bufferization::AllocTensorOp::bufferize(mlir::RewriterBase&, mlir::bufferization::BufferizationOptions const&) + 278
// 12 mlir-opt-19     0x000055f0bc8de6f7
// 13 mlir-opt-19     0x000055f0bc8f7f22 mlir::bufferization::bufferizeOp(mlir::Operation*, mlir::bufferization::BufferizationOptions const&, mlir::bufferization::BufferizationStatistics*) + 530
// 14 mlir-opt-19     0x000055f0bc9260d0 mlir::bufferization::bufferizeModuleOp(mlir::ModuleOp, mlir::bufferization::OneShotBufferizationOptions const&, mlir::bufferization::BufferizationStatistics*) + 4
// 15 mlir-opt-19     0x000055f0bc926709 mlir::bufferization::runOneShotModuleBufferize(mlir::ModuleOp, mlir::bufferization::OneShotBufferizationOptions const&, mlir::bufferization::BufferizationStatisti
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=fully-dynamic-layout-map})'

module {
  func.func @main() {
    %0 = func.call @fn_f1() : () -> (tensor<1x1xf64>)
    %1 = tensor.insert_slice %0 into %0[0, 0] [1, 1] [1, 1] : tensor<1x1xf64> into tensor<1x1xf64>
    return
  }
  func.func private @fn_f1() -> (tensor<1x1xf64>) {
    %0 = arith.constant dense<0.0> : tensor<1x1xf64>
    return %0 : tensor<1x1xf64>
  }
}
