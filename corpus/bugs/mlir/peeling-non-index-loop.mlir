// invalid-ir in scf-for-loop-peeling
// 'affine.apply' op operand #0 must be variadic of index, but got 'i32'
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(scf-for-loop-peeling)'

module {
  func.func @main(%0: i32, %1: i32, %2: i32, %3: i1) {
    scf.for %5 = %2 to %1 step %0 : i32 {
      func.call @print_i1(%3) : (i1) -> ()
      scf.yield
    }
    return
  }
  func.func private @print_i1(i1)
}
