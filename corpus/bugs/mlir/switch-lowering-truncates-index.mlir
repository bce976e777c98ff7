// wrong-result in convert-scf-to-cf
// result 0: expected 1, got 0
// version: Debian LLVM version 19.1.7
// input: 1, -9223372036854775808, 0
// expected: 1
// actual: 0
// Not confirmed on the JIT: it fails there without the passes too.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-scf-to-cf)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: 1
// CHECK-NEXT: )

module {
  func.func @main(%arg0: i64, %arg1: i64, %arg2: i64) -> i64 {
    %0 = arith.index_cast %arg1 : i64 to index
    %1 = scf.index_switch %0 -> i64 
    case 0 {
      scf.yield %arg2 : i64
    }
    default {
      scf.yield %arg0 : i64
    }
    return %1 : i64
  }
  func.func @run_inputs() {
    %0 = arith.constant 1 : i64
    %1 = arith.constant -9223372036854775808 : i64
    %2 = arith.constant 0 : i64
    %3 = func.call @main(%0, %1, %2) : (i64, i64, i64) -> (i64)
    func.call @print_i64(%3) : (i64) -> ()
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @print_i64(%0: i64) {
    func.call @printI64(%0) : (i64) -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printClose()
}
