// invalid-ir in scf-forall-to-parallel
// 'scf.parallel' op constant step operand must be positive
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(scf-forall-to-parallel)'

module {
  func.func @main(%0: i64) {
    %1 = arith.index_cast %0 : i64 to index
    %2 = arith.constant 0 : index
    scf.forall (%3) = (%1) to (%2) step (%2) {
    }
    return
  }
}
