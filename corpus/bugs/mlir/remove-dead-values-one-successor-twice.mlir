// cause: 21. A cond_br with one block as both successors loses the operand on one edge only.
// invalid-ir in remove-dead-values
// branch has 1 operands for successor #1, but target block has 0
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values)'

module {
  func.func @main(%0: i32, %1: i32, %2: i1) {
    cf.br ^b0
  ^b0:
    func.call @print_i32(%0) : (i32) -> ()
    cf.cond_br %2, ^b1(%1 : i32), ^b1(%0 : i32)
  ^b1(%3: i32):
    cf.br ^b2
  ^b2:
    return
  }
  func.func private @print_i32(i32)
}
