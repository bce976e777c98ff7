// RUN: mlir-opt %s --pass-pipeline='builtin.module(finalize-memref-to-llvm)'
func.func @main(%i: index) -> index {
  %r = memref.alloca_scope -> index {
    memref.alloca_scope.return %i : index
  }
  return %r : index
}
