// invalid-ir in remove-dead-values
// 'scf.yield' op operand 0 is null
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values)'

module {
  func.func @main(%0: memref<1x1xi32>, %1: memref<1x1xi32>) {
    %2 = arith.constant 0 : index
    %3 = scf.index_switch %2 -> memref<1x1xi32, strided<[?, ?], offset: ?>>
    case 0 {
      %4 = memref.cast %1 : memref<1x1xi32> to memref<1x1xi32, strided<[?, ?], offset: ?>>
      scf.yield %4 : memref<1x1xi32, strided<[?, ?], offset: ?>>
    }
    default {
      %5 = memref.cast %0 : memref<1x1xi32> to memref<1x1xi32, strided<[?, ?], offset: ?>>
      scf.yield %5 : memref<1x1xi32, strided<[?, ?], offset: ?>>
    }
    %6 = memref.alloc() : memref<1x1xi32>
    memref.copy %3, %6 : memref<1x1xi32, strided<[?, ?], offset: ?>> to memref<1x1xi32>
    %7 = "bufferization.to_tensor"(%6) <{restrict, writable}> : (memref<1x1xi32>) -> tensor<1x1xi32>
    return
  }
}
