// input: 0, [[2.0]], 0, [[5.0]], 0.0
// expected: 10.0 | args 0, [[2.0]], 0, [[0.0]], 0.0

// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-linalg-to-affine-loops,affine-loop-fusion)' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-arith-to-llvm,arith-expand,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: (
// CHECK-NEXT: 1092616192
// CHECK-NEXT: 1073741824
// CHECK-NEXT: 0
// CHECK-NEXT: )

module {
  func.func @main(%0: i64, %1: memref<1x1xf32>, %2: i64, %3: memref<1x1xf32>, %4: f32) -> (f32) {
    %5 = arith.index_cast %0 : i64 to index
    %6 = arith.index_cast %2 : i64 to index
    %7 = memref.alloc() : memref<1x1xf32>
    %8 = arith.constant 0.0 : f32
    linalg.fill ins(%8 : f32) outs(%7 : memref<1x1xf32>)
    linalg.matmul ins(%3, %1 : memref<1x1xf32>, memref<1x1xf32>) outs(%7 : memref<1x1xf32>)
    memref.store %4, %3[%5, %6] : memref<1x1xf32>
    %9 = arith.constant -0.0 : f32
    %10 = memref.alloc() : memref<1xf32>
    linalg.fill ins(%9 : f32) outs(%10 : memref<1xf32>)
    linalg.reduce ins(%7 : memref<1x1xf32>) outs(%10 : memref<1xf32>) dimensions = [1] (%11: f32, %12: f32) {
      %13 = arith.addf %12, %11 : f32
      linalg.yield %13 : f32
    }
    %14 = arith.constant -0.0 : f32
    %15 = memref.alloc() : memref<f32>
    linalg.fill ins(%14 : f32) outs(%15 : memref<f32>)
    linalg.reduce ins(%10 : memref<1xf32>) outs(%15 : memref<f32>) dimensions = [0] (%16: f32, %17: f32) {
      %18 = arith.addf %17, %16 : f32
      linalg.yield %18 : f32
    }
    %19 = memref.load %15[] : memref<f32>
    return %19 : f32
  }
  func.func @run_inputs() {
    %0 = arith.constant 0 : i64
    %1 = memref.alloc() : memref<1x1xf32>
    %2 = arith.constant 0 : index
    %3 = arith.constant 2.0 : f32
    memref.store %3, %1[%2, %2] : memref<1x1xf32>
    %4 = arith.constant 0 : i64
    %5 = memref.alloc() : memref<1x1xf32>
    %6 = arith.constant 0 : index
    %7 = arith.constant 5.0 : f32
    memref.store %7, %5[%6, %6] : memref<1x1xf32>
    %8 = arith.constant 0.0 : f32
    %9 = func.call @main(%0, %1, %4, %5, %8) : (i64, memref<1x1xf32>, i64, memref<1x1xf32>, f32) -> (f32)
    func.call @printOpen() : () -> ()
    func.call @printNewline() : () -> ()
    func.call @print_f32(%9) : (f32) -> ()
    %10 = arith.constant 0 : index
    %11 = arith.constant 1 : index
    %12 = arith.constant 1 : index
    scf.for %13 = %10 to %12 step %11 {
      %14 = arith.constant 1 : index
      scf.for %15 = %10 to %14 step %11 {
        %16 = memref.load %1[%13, %15] : memref<1x1xf32>
        func.call @print_f32(%16) : (f32) -> ()
      }
    }
    %17 = arith.constant 0 : index
    %18 = arith.constant 1 : index
    %19 = arith.constant 1 : index
    scf.for %20 = %17 to %19 step %18 {
      %21 = arith.constant 1 : index
      scf.for %22 = %17 to %21 step %18 {
        %23 = memref.load %5[%20, %22] : memref<1x1xf32>
        func.call @print_f32(%23) : (f32) -> ()
      }
    }
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @print_f32(%0: f32) {
    %1 = arith.bitcast %0 : f32 to i32
    %2 = arith.extui %1 : i32 to i64
    func.call @printI64(%2) : (i64) -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printOpen()
  func.func private @printClose()
}
