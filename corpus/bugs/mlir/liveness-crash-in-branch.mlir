// crash in optimize-allocation-liveness
// the tool ends with SIGSEGV
// 0  libLLVM.so.21.1 0x00007ff3d6c8075d llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 61
// 1  libLLVM.so.21.1 0x00007ff3d6c7d720
// 2  libc.so.6       0x00007ff3d5a5a050
// 3  libMLIR.so.21.1 0x00007ff3e4d9c7c7 mlir::Operation::isProperAncestor(mlir::Operation*) + 7
// 4  libMLIR.so.21.1 0x00007ff3e249c18c
// 5  libMLIR.so.21.1 0x00007ff3e249c33d
// 6  libMLIR.so.21.1 0x00007ff3e249c304
// 7  libMLIR.so.21.1 0x00007ff3e249c304
// 8  libMLIR.so.21.1 0x00007ff3e249c40c
// 9  libMLIR.so.21.1 0x00007ff3e4e4e66e mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 1070
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},buffer-deallocation-pipeline,func.func(optimize-allocation-liveness))'

module {
  func.func @main(%0: i1, %1: tensor<1xi32>, %2: i1) -> (i1) {
    %3 = scf.if %2 -> (tensor<1xi32>) {
      scf.yield %1 : tensor<1xi32>
    } else {
      %4 = arith.constant dense<0> : tensor<1xi32>
      scf.yield %4 : tensor<1xi32>
    }
    %5 = scf.if %0 -> (i1) {
      %6 = func.call @fn_f2(%2, %3) : (i1, tensor<1xi32>) -> (i1)
      scf.yield %6 : i1
    } else {
      scf.yield %0 : i1
    }
    return %5 : i1
  }
  func.func private @fn_f2(%0: i1, %1: tensor<1xi32>) -> (i1) {
    return %0 : i1
  }
}
