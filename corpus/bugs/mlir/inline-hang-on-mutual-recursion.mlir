// hang in inline
// the tool has not finished after 1 s of CPU time
// version: Debian LLVM version 19.1.7

// RUN: mlir-opt %s --pass-pipeline='builtin.module(inline)'

module {
  func.func @main(%0: i8, %1: i32) {
    func.call @fn_f1(%1, %0) : (i32, i8) -> ()
    return
  }
  func.func private @fn_f1(%0: i32, %1: i8) {
    func.call @fn_f2(%0, %1, %1) : (i32, i8, i8) -> ()
    func.call @fn_f2(%0, %1, %1) : (i32, i8, i8) -> ()
    return
  }
  func.func private @fn_f2(%0: i32, %1: i8, %2: i8) {
    func.call @fn_f1(%0, %1) : (i32, i8) -> ()
    func.call @fn_f1(%0, %2) : (i32, i8) -> ()
    return
  }
}
