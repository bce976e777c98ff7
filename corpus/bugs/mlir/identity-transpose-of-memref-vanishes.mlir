// wrong-result in canonicalize
// result 0: expected 1.0, got 91.0
// version: Debian LLVM version 19.1.7
// input: [[1]]
// expected: 1.0 | args [[1]]
// actual: 91.0 | args [[1]]
// Not confirmed on the JIT: it fails there without the passes too.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-cpu-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: 4607182418800017408
// CHECK-NEXT: 1
// CHECK-NEXT: )

module {
  func.func @main(%0: memref<1x1xi8>) -> (f64) {
    %1 = memref.alloc() : memref<1x1xi8>
    linalg.transpose ins(%0 : memref<1x1xi8>) outs(%1 : memref<1x1xi8>) permutation = [0, 1]
    %2 = memref.alloc() : memref<1xi8>
    %3 = arith.constant 0 : i8
    linalg.fill ins(%3 : i8) outs(%2 : memref<1xi8>)
    linalg.reduce ins(%1 : memref<1x1xi8>) outs(%2 : memref<1xi8>) dimensions = [0] (%4: i8, %5: i8) {
      %6 = arith.ori %5, %4 : i8
      linalg.yield %6 : i8
    }
    %7 = memref.alloc() : memref<1xf64>
    linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%2 : memref<1xi8>) outs(%7 : memref<1xf64>) {
    ^bb0(%9: i8, %8: f64):
      %10 = arith.sitofp %9 : i8 to f64
      linalg.yield %10 : f64
    }
    %11 = memref.alloc() : memref<f64>
    %12 = arith.constant -0.0 : f64
    linalg.fill ins(%12 : f64) outs(%11 : memref<f64>)
    linalg.reduce ins(%7 : memref<1xf64>) outs(%11 : memref<f64>) dimensions = [0] (%13: f64, %14: f64) {
      %15 = arith.addf %14, %13 : f64
      linalg.yield %15 : f64
    }
    %16 = memref.load %11[] : memref<f64>
    return %16 : f64
  }
  func.func @run_inputs() {
    %0 = memref.alloc() : memref<1x1xi8>
    %1 = arith.constant 0 : index
    %2 = arith.constant 1 : i8
    memref.store %2, %0[%1, %1] : memref<1x1xi8>
    %3 = func.call @main(%0) : (memref<1x1xi8>) -> (f64)
    func.call @print_f64(%3) : (f64) -> ()
    %4 = arith.constant 0 : index
    %5 = arith.constant 1 : index
    %6 = arith.constant 1 : index
    scf.for %7 = %4 to %6 step %5 {
      %8 = arith.constant 1 : index
      scf.for %9 = %4 to %8 step %5 {
        %10 = memref.load %0[%7, %9] : memref<1x1xi8>
        func.call @print_i8(%10) : (i8) -> ()
      }
    }
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @print_i8(%0: i8) {
    %1 = arith.extsi %0 : i8 to i64
    func.call @printI64(%1) : (i64) -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @print_f64(%0: f64) {
    %1 = arith.bitcast %0 : f64 to i64
    func.call @printI64(%1) : (i64) -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printClose()
}
