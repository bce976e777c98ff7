// RUN: mlir-opt %s --canonicalize
func.func @f(%a: f32) -> f32 {
  %r = math.exp %a : f32
  return %r : f32
}
