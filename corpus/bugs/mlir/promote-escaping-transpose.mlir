// wrong-result in promote-buffers-to-stack
// only the transformed program reaches undefined behaviour: a use of memory after its end
// version: LLVM version 21.1.8
// input: 0, true, false
// expected: none
// actual: undefined: a use of memory after its end
// Not confirmed on the JIT: it gives the expected values there, as undefined behaviour and uninitialized memory may.

// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(promote-buffers-to-stack))' \
// RUN: | mlir-opt --pass-pipeline='builtin.module(convert-bufferization-to-memref,convert-linalg-to-loops,expand-strided-metadata,lower-affine,arith-expand,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)' \
// RUN: | mlir-runner -e run_inputs --entry-point-result=void -O0 --shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s --match-full-lines

// @run_inputs prints one element a line, and a float as its bits.
// CHECK-NOT: {{.}}
// CHECK: )

module {
  func.func @main(%0: i64, %1: i1, %2: i1) {
    %3 = arith.index_cast %0 : i64 to index
    %4 = func.call @fn_f1(%1) : (i1) -> (memref<1x1x1x1xi1, strided<[?, ?, ?, ?], offset: ?>>)
    %5 = memref.subview %4[%3, 0, 0, 0] [1, 1, 1, 1] [1, 1, 1, 1] : memref<1x1x1x1xi1, strided<[?, ?, ?, ?], offset: ?>> to memref<1x1x1xi1, strided<[?, ?, ?], offset: ?>>
    linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} outs(%5 : memref<1x1x1xi1, strided<[?, ?, ?], offset: ?>>) {
    ^bb0(%6: i1):
      %7 = arith.xori %6, %2 : i1
      linalg.yield %7 : i1
    }
    return
  }
  func.func private @fn_f1(%0: i1) -> (memref<1x1x1x1xi1, strided<[?, ?, ?, ?], offset: ?>>) {
    %1 = memref.alloc() : memref<1x1x1x1xi1>
    linalg.fill ins(%0 : i1) outs(%1 : memref<1x1x1x1xi1>)
    %2 = memref.transpose %1 (d0, d1, d2, d3) -> (d0, d3, d1, d2) : memref<1x1x1x1xi1> to memref<1x1x1x1xi1, strided<[1, 1, 1, 1], offset: 0>>
    %3 = memref.cast %2 : memref<1x1x1x1xi1, strided<[1, 1, 1, 1], offset: 0>> to memref<1x1x1x1xi1, strided<[?, ?, ?, ?], offset: ?>>
    return %3 : memref<1x1x1x1xi1, strided<[?, ?, ?, ?], offset: ?>>
  }
  func.func @run_inputs() {
    %0 = arith.constant 0 : i64
    %1 = arith.constant true
    %2 = arith.constant false
    func.call @main(%0, %1, %2) : (i64, i1, i1) -> ()
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
    return
  }
  func.func private @printI64(i64)
  func.func private @printNewline()
  func.func private @printClose()
}
