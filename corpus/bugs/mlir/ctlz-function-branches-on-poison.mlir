// cause: 21 (19?). convert-ctlz spells math.ctlz with scf.if, so an operand that is poison becomes a branch on poison.
// wrong-result in convert-math-to-funcs
// only the transformed program reaches undefined behaviour: a branch, index, size, address or divisor that is poison
// version: LLVM version 21.1.8
// input: 
// expected: none
// actual: undefined: poison-use
// Not confirmed on the JIT: it gives the expected values there, as undefined behaviour and uninitialized memory may.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-math-to-funcs{convert-ctlz})' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-math-to-llvm,convert-math-to-libm,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: )

module {
  func.func @main() {
    %0 = ub.poison : i64
    %1 = math.ctlz %0 : i64
    return
  }
  func.func @run_inputs() {
    func.call @main() : () -> ()
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printOpen()
  func.func private @printClose()
}
