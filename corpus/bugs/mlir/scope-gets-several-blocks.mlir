// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-scf-to-cf)'
func.func @main(%c: i1, %m: memref<i1>) {
  memref.alloca_scope {
    scf.if %c {
      memref.store %c, %m[] : memref<i1>
    }
  }
  return
}
