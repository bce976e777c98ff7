// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(arith-int-narrowing{int-bitwidths-supported=8,16,32}))'
func.func @main(%c: i1) -> f32 {
  %r = arith.uitofp %c : i1 to f32
  return %r : f32
}
