// cause: 21. It asks the terminator of scf.forall for successor operands, which it has not.
// crash in remove-dead-values
// the tool ends with SIGSEGV
// 0  libLLVM.so.21.1 0x00007f330008075d llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 61
// 1  libLLVM.so.21.1 0x00007f330007d720
// 2  libc.so.6       0x00007f32fee5b050
// 3  libMLIR.so.21.1 0x00007f330e1e1c33 mlir::RegionBranchTerminatorOpInterface::getMutableSuccessorOperands(mlir::RegionBranchPoint) + 35
// 4  libMLIR.so.21.1 0x00007f330e64c711
// 5  libMLIR.so.21.1 0x00007f330e650532
// 6  libMLIR.so.21.1 0x00007f330e650532
// 7  libMLIR.so.21.1 0x00007f330e651522
// 8  libMLIR.so.21.1 0x00007f330e24e66e mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 1070
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values)'

module {
  func.func @main(%0: tensor<1xi64>, %1: tensor<6xf32>, %2: tensor<1xf32>) {
    %3 = arith.constant 6 : i64
    %4 = arith.constant 1 : index
    %5 = arith.constant 1 : i64
    %6 = memref.alloc() : memref<6xf32>
    bufferization.materialize_in_destination %1 in writable %6 : (tensor<6xf32>, memref<6xf32>) -> ()
    %7 = arith.constant 0 : index
    %8 = arith.constant 1 : index
    scf.forall (%9) = (%7) to (%4) step (%8) {
      %10 = tensor.extract %0[%9] : tensor<1xi64>
      %11 = arith.index_cast %10 : i64 to index
      %12 = tensor.extract %2[%9] : tensor<1xf32>
      memref.store %12, %6[%11] : memref<6xf32>
    }
    %13 = memref.alloc() : memref<6xf32>
    memref.copy %6, %13 : memref<6xf32> to memref<6xf32>
    %14 = "bufferization.to_tensor"(%13) <{restrict, writable}> : (memref<6xf32>) -> tensor<6xf32>
    return
  }
}
