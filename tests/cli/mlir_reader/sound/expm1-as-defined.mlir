// RUN: mlir-opt %s --convert-math-to-llvm
// exp(x) - 1 loses most digits of a short type, and is how the op is defined.
// input: 0.12
func.func @main(%x: bf16) -> bf16 {
  %y = math.expm1 %x : bf16
  return %y : bf16
}
