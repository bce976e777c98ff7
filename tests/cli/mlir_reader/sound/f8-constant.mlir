// RUN: mlir-opt %s --convert-to-llvm
// The lowering keeps the float as the value of a constant of type i8.
func.func @main() -> f8E5M2 {
  %one = arith.constant 1.0 : f8E5M2
  return %one : f8E5M2
}
