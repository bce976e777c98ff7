passfuzz 1
target torchscript
passes frontend,executor
input

// torch.tensor([0.1, 0.2], dtype=torch.float64) comes back rounded to float32.
func @main() -> tensor<2xf64> {
  %t = const [0.1, 0.2] : tensor<2xf64>
  return %t
}
