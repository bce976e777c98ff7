// invalid-ir in ensure-debug-info-scope-on-llvm-func
// inlinable function call in a function with a DISubprogram location must have a debug location
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(strip-debuginfo,convert-to-llvm,ensure-debug-info-scope-on-llvm-func)'

module {
  func.func @main() {
    func.call @fn_f1() : () -> ()
    return
  }
  func.func private @fn_f1() {
    return
  }
}
