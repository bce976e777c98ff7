// invalid-ir in transform-interpreter
// expected sizes to be non-negative, but got -3
// version: LLVM version 21.1.8

// RUN: mlir-opt %s --pass-pipeline='builtin.module(transform-interpreter{entry-point=tile_threads_2_2})'

module {
  func.func @main(%0: i64, %1: i64, %2: i64, %3: memref<1xf32>, %4: i64, %5: i64, %6: i1, %7: i64, %8: i64) {
    %9 = arith.index_cast %0 : i64 to index
    %10 = arith.index_cast %1 : i64 to index
    %11 = arith.index_cast %2 : i64 to index
    %12 = arith.index_cast %4 : i64 to index
    %13 = arith.index_cast %5 : i64 to index
    %14 = arith.index_cast %7 : i64 to index
    %15 = arith.index_cast %8 : i64 to index
    cf.br ^b0
  ^b0:
    cf.cond_br %6, ^b1, ^b3
  ^b3:
    %16 = arith.constant -3 : index
    %17 = memref.alloc() : memref<1xf32>
    memref.copy %3, %17 : memref<1xf32> to memref<1xf32>
    %18, %19, %20, %21 = memref.extract_strided_metadata %17 : memref<1xf32> -> memref<f32>, index, index, index
    %22 = arith.muli %12, %13 : index
    %23 = arith.muli %22, %16 : index
    %24 = arith.muli %23, %14 : index
    %25 = arith.muli %24, %15 : index
    %26 = arith.muli %25, %9 : index
    %27 = arith.muli %26, %10 : index
    %28 = memref.reinterpret_cast %18 to offset: [%19], sizes: [%11, %10, %9, %15, %14, %16, %13, %12], strides: [%27, %26, %25, %24, %23, %22, %12, 1] : memref<f32> to memref<?x?x?x?x?x?x?x?xf32, strided<[?, ?, ?, ?, ?, ?, ?, 1], offset: ?>>
    %29 = arith.constant 0x7F800000 : f32
    %30 = arith.constant 0 : index
    %31 = memref.dim %28, %30 : memref<?x?x?x?x?x?x?x?xf32, strided<[?, ?, ?, ?, ?, ?, ?, 1], offset: ?>>
    %32 = arith.constant 1 : index
    %33 = memref.dim %28, %32 : memref<?x?x?x?x?x?x?x?xf32, strided<[?, ?, ?, ?, ?, ?, ?, 1], offset: ?>>
    %34 = arith.constant 3 : index
    %35 = memref.dim %28, %34 : memref<?x?x?x?x?x?x?x?xf32, strided<[?, ?, ?, ?, ?, ?, ?, 1], offset: ?>>
    %36 = arith.constant 4 : index
    %37 = memref.dim %28, %36 : memref<?x?x?x?x?x?x?x?xf32, strided<[?, ?, ?, ?, ?, ?, ?, 1], offset: ?>>
    %38 = arith.constant 5 : index
    %39 = memref.dim %28, %38 : memref<?x?x?x?x?x?x?x?xf32, strided<[?, ?, ?, ?, ?, ?, ?, 1], offset: ?>>
    %40 = arith.constant 6 : index
    %41 = memref.dim %28, %40 : memref<?x?x?x?x?x?x?x?xf32, strided<[?, ?, ?, ?, ?, ?, ?, 1], offset: ?>>
    %42 = arith.constant 7 : index
    %43 = memref.dim %28, %42 : memref<?x?x?x?x?x?x?x?xf32, strided<[?, ?, ?, ?, ?, ?, ?, 1], offset: ?>>
    %44 = memref.alloc(%31, %33, %35, %37, %39, %41, %43) : memref<?x?x?x?x?x?x?xf32>
    linalg.fill ins(%29 : f32) outs(%44 : memref<?x?x?x?x?x?x?xf32>)
    linalg.reduce ins(%28 : memref<?x?x?x?x?x?x?x?xf32, strided<[?, ?, ?, ?, ?, ?, ?, 1], offset: ?>>) outs(%44 : memref<?x?x?x?x?x?x?xf32>) dimensions = [2] (%45: f32, %46: f32) {
      %47 = arith.minimumf %46, %45 : f32
      linalg.yield %47 : f32
    }
    cf.br ^b2
  ^b1:
    cf.br ^b2
  ^b2:
    return
  }
  module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
    transform.named_sequence @tile_threads_2_2(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%each: !transform.any_op):
        transform.sequence %each : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          transform.sequence %one : !transform.any_op failures(propagate) {
          ^bb0(%op: !transform.any_op):
            %parallel = transform.match.structured %op : (!transform.any_op) -> !transform.param<i64> {
            ^bb0(%it: !transform.any_op):
              %sizes = transform.match.structured.dim %it[0, 1] {parallel} : (!transform.any_op) -> !transform.param<i64>
              transform.match.structured.yield %sizes : !transform.param<i64>
            }
            transform.sequence %op, %parallel : !transform.any_op, !transform.param<i64> failures(propagate) {
            ^bb0(%parallel_op: !transform.any_op, %parallel_kept: !transform.param<i64>):
              transform.structured.tile_using_forall %op num_threads [2, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
            }
          }
        }
      }
      transform.yield
    }
  }
}
