// crash in expand-realloc
// the tool ends with SIGSEGV
// 0  libLLVM.so.21.1 0x00007f5392a8075d llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 61
// 1  libLLVM.so.21.1 0x00007f5392a7d720
// 2  libc.so.6       0x00007f539185b050
// 3  libMLIR.so.21.1 0x00007f53a0856c95 mlir::vector::MaskOp::fold(mlir::vector::MaskOpGenericAdaptor<llvm::ArrayRef<mlir::Attribute>>, llvm::SmallVectorImpl<mlir::OpFoldResult>&) + 53
// 4  libMLIR.so.21.1 0x00007f53a0857001
// 5  libMLIR.so.21.1 0x00007f53a081e70c
// 6  libMLIR.so.21.1 0x00007f53a0b9e9fe mlir::Operation::fold(llvm::ArrayRef<mlir::Attribute>, llvm::SmallVectorImpl<mlir::OpFoldResult>&) + 62
// 7  libMLIR.so.21.1 0x00007f53a0b9ee52 mlir::Operation::fold(llvm::SmallVectorImpl<mlir::OpFoldResult>&) + 450
// 8  libMLIR.so.21.1 0x00007f53a0ae9d05 mlir::OpBuilder::tryFold(mlir::Operation*, llvm::SmallVectorImpl<mlir::Value>&, llvm::SmallVectorImpl<mlir::Operation*>*) + 357
// 9  libMLIR.so.21.1 0x00007f53a0fd69c2
// 10 libMLIR.so.21.1 0x00007f53a0fd6bae
// 11 libMLIR.so.21.1 0x00007f53a0fd6bae
// 12 libMLIR.so.21.1 0x00007f53a0fd6bae
// 13 libMLIR.so.21.1 0x00007f53a0fd6bae
// 14 libMLIR.so.21.1 0x00007f53a0fd6bae
// 15 libMLIR.so.21.1 0x00007f53a0fd6bae
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize,expand-realloc)'

module {
  func.func @main(%0: tensor<1xi32>) {
    %1 = arith.constant dense<0.0> : vector<1xf64>
    %2 = tensor.empty() : tensor<1xf64>
    %3 = arith.constant 0 : index
    %4 = vector.constant_mask [1] : vector<1xi1>
    %5 = arith.constant dense<true> : vector<1xi1>
    %6 = arith.xori %4, %5 : vector<1xi1>
    %7 = vector.mask %4 { vector.transfer_write %1, %2[%3] {in_bounds = [true]} : vector<1xf64>, tensor<1xf64> } : vector<1xi1> -> tensor<1xf64>
    %8 = vector.mask %6 { vector.transfer_write %1, %7[%3] {in_bounds = [true]} : vector<1xf64>, tensor<1xf64> } : vector<1xi1> -> tensor<1xf64>
    return
  }
}
