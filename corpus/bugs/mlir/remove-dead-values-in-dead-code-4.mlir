// invalid-ir in remove-dead-values
// null operand found
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values)'

module {
  func.func @main() {
    affine.for %1 = 0 to 0 step 1 {
      %2 = arith.index_cast %1 : index to i64
      func.call @print_i64(%2) : (i64) -> ()
      affine.yield
    }
    return
  }
  func.func private @print_i64(i64)
}
