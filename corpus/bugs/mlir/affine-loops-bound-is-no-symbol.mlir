// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-linalg-to-affine-loops)'
// input: true, 2, 5
func.func @main(%c: i1, %n: index, %x: i32) {
  scf.if %c {
    %size = scf.execute_region -> index {
      %slot = memref.alloca() : memref<index>
      memref.store %n, %slot[] : memref<index>
      %loaded = memref.load %slot[] : memref<index>
      scf.yield %loaded : index
    }
    %m = memref.alloc(%size) : memref<?xi32>
    linalg.fill ins(%x : i32) outs(%m : memref<?xi32>)
  }
  return
}
