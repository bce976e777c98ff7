// RUN: mlir-opt %s --convert-to-llvm

func.func @main(%c: i1, %m: memref<1xf32>) {
  %p = ub.poison : memref<1xf32>
  %r = scf.if %c -> memref<1xf32> {
    scf.yield %p : memref<1xf32>
  } else {
    scf.yield %m : memref<1xf32>
  }
  return
}
