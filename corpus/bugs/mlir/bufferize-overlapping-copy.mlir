// wrong-result in one-shot-bufferize
// only the transformed program reaches undefined behaviour: a memref.copy between overlapping memrefs
// version: Debian LLVM version 19.1.7
// input: 0, [4.5, 4.1, 127.0], 1, 0
// expected: none
// actual: undefined: a memref.copy between overlapping memrefs
// Confirmed on the JIT: with the passes it ends with SIGSEGV, and without them it is right.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=fully-dynamic-layout-map})' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: )

module {
  func.func @main(%0: i32, %1: tensor<3xf32>, %2: i64, %3: i64) {
    %4 = arith.index_cast %0 : i32 to index
    %5 = arith.index_cast %2 : i64 to index
    %6 = arith.index_cast %3 : i64 to index
    %7 = tensor.extract_slice %1[%5] [2] [1] : tensor<3xf32> to tensor<2xf32>
    %8 = scf.index_switch %4 -> tensor<3xf32>
    default {
      scf.yield %1 : tensor<3xf32>
    }
    %9 = tensor.insert_slice %7 into %8[%6] [2] [1] : tensor<2xf32> into tensor<3xf32>
    return
  }
  func.func @run_inputs() {
    %0 = arith.constant 0 : i32
    %1 = arith.constant dense<[4.5, 0x40833333, 127.0]> : tensor<3xf32>
    %2 = arith.constant 1 : i64
    %3 = arith.constant 0 : i64
    func.call @main(%0, %1, %2, %3) : (i32, tensor<3xf32>, i64, i64) -> ()
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printClose()
}
