// invalid-ir in convert-to-llvm
// 'scf.if' op expects region #0 to have 0 or 1 blocks
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-to-llvm)'

module {
  func.func @main(%0: i1) {
    scf.if %0 {
      cf.assert %0, "2"
      scf.yield
    }
    return
  }
}
