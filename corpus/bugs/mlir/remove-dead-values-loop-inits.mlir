// invalid-ir in remove-dead-values
// 'scf.for' op different number of inits and region iter_args: 0 != 18446744073709551615
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values)'

module {
  func.func @main(%0: i32, %1: i32, %2: i32) {
    scf.for %4 = %2 to %1 step %0 : i32 {
      func.call @fn_f1(%4) : (i32) -> ()
      scf.yield
    }
    return
  }
  func.func private @fn_f1(%0: i32) {
    return
  }
}
