passfuzz 2
target mlir
passes tosa-to-linalg
input [0.5, 2.0, -1.0]

// The expansion of argmax moves the note of spellings away from the start.
func @main(%0: tensor<3xf32>) -> tensor<3xf32>, i64 {
  %1 = sigmoid %0 : tensor<3xf32>
  %2 = argmax %0 axis=0 : i64
  %3 = const 0 : tensor<1xi32>
  %4 = copy %3 layout=7360514 : tensor<1xi32>
  return %1, %2
}
