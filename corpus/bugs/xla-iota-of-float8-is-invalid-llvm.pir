passfuzz 2
target xla
passes default,quick-codegen
input

// algsimp makes an iota of it, for which the older emitters convert an integer to the float's i8.
func @main() -> tensor<2xf8e5m2> {
  %counts = const [0.0, 1.0] : tensor<2xf8e5m2>
  return %counts
}
