// hang in inline
// the tool has not finished after 9 s of CPU time
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(inline)'

module {
  func.func @main(%0: i8) -> (i8) {
    %1 = func.call @fn_f1(%0) : (i8) -> (i8)
    return %1 : i8
  }
  func.func private @fn_f1(%0: i8) -> (i8) {
    %1 = func.call @fn_f2(%0) : (i8) -> (i8)
    %2 = func.call @fn_f2(%1) : (i8) -> (i8)
    return %2 : i8
  }
  func.func private @fn_f2(%0: i8) -> (i8) {
    %1 = func.call @fn_f3(%0) : (i8) -> (i8)
    func.call @print_i8(%1) : (i8) -> ()
    %2 = func.call @fn_f3(%0) : (i8) -> (i8)
    return %2 : i8
  }
  func.func private @fn_f3(%0: i8) -> (i8) {
    %1 = func.call @fn_f1(%0) : (i8) -> (i8)
    return %1 : i8
  }
  func.func private @print_i8(i8)
}
