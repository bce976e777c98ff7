// wrong-result in canonicalize
// only the transformed program reaches undefined behaviour: an access outside its array or storage
// version: Debian LLVM version 19.1.7
// input: 0, 0, [0], [[2, 2]], [[0, 0]], 0, [[2, 2]]
// expected: [[2, 2]]
// actual: undefined: out-of-bounds
// Not confirmed on the JIT: it gives the expected values there, as undefined behaviour and uninitialized memory may.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(func.func(tosa-to-linalg-named,tosa-to-linalg),tosa-to-arith{include-apply-rescale},tosa-to-tensor,convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: )

module {
  func.func @main(%0: i8, %1: i64, %2: tensor<1xi32>, %3: tensor<1x2xi8>, %4: tensor<1x2xi8>, %5: i64, %6: tensor<1x2xi8>) -> (tensor<1x2xi8>) {
    %7 = arith.index_cast %1 : i64 to index
    %8 = arith.index_cast %5 : i64 to index
    %9 = arith.constant false
    %10 = "tosa.const"() {value = dense<false> : tensor<1x1xi1>} : () -> tensor<1x1xi1>
    %11 = tensor.from_elements %0 : tensor<1x1xi8>
    %12 = "tosa.select"(%10, %6, %11) {} : (tensor<1x1xi1>, tensor<1x2xi8>, tensor<1x1xi8>) -> tensor<1x2xi8>
    %13 = tensor.cast %4 : tensor<1x2xi8> to tensor<?x2xi8>
    %14 = arith.constant 0 : index
    %15 = tensor.dim %13, %14 : tensor<?x2xi8>
    %16 = tensor.insert_slice %13 into %12[%7, %8] [%15, 2] [1, 1] : tensor<?x2xi8> into tensor<1x2xi8>
    %17 = "tosa.add"(%3, %16) {} : (tensor<1x2xi8>, tensor<1x2xi8>) -> tensor<1x2xi8>
    return %17 : tensor<1x2xi8>
  }
  func.func @run_inputs() {
    %0 = arith.constant 0 : i8
    %1 = arith.constant 0 : i64
    %2 = arith.constant dense<0> : tensor<1xi32>
    %3 = arith.constant dense<2> : tensor<1x2xi8>
    %4 = arith.constant dense<0> : tensor<1x2xi8>
    %5 = arith.constant 0 : i64
    %6 = arith.constant dense<2> : tensor<1x2xi8>
    %7 = func.call @main(%0, %1, %2, %3, %4, %5, %6) : (i8, i64, tensor<1xi32>, tensor<1x2xi8>, tensor<1x2xi8>, i64, tensor<1x2xi8>) -> (tensor<1x2xi8>)
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    %8 = arith.constant 0 : index
    %9 = arith.constant 1 : index
    %10 = arith.constant 1 : index
    scf.for %11 = %8 to %10 step %9 {
      %12 = arith.constant 2 : index
      scf.for %13 = %8 to %12 step %9 {
        %14 = tensor.extract %7[%11, %13] : tensor<1x2xi8>
        func.call @print_i8(%14) : (i8) -> ()
      }
    }
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @print_i8(%0: i8) {
    %1 = arith.extsi %0 : i8 to i64
    func.call @printI64(%1) : (i64) -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printOpen()
  func.func private @printClose()
}
