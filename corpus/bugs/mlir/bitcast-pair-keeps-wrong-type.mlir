// invalid-ir in canonicalize
// 'arith.cmpf' op requires all operands to have the same type
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)'

module {
  func.func @main(%0: f8E5M2, %1: f8E4M3FN) -> (i1) {
    %2 = arith.bitcast %1 : f8E4M3FN to i8
    %3 = arith.bitcast %2 : i8 to f8E5M2
    %4 = arith.cmpf une, %3, %0 : f8E5M2
    return %4 : i1
  }
}
