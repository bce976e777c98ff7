// wrong-result in lowering: extract_slice, insert_slice
passfuzz 1
target iree
passes
input 1, 0, [[1.0, 7.0, 5.0], [5.0, 1.0, 3.0], [4.0, 0.0, 3.0]], 0

func @main(%0: i64, %1: i64, %2: tensor<3x3xf32>, %3: i64) -> tensor<3x3xf32> {
  %4 = extract_slice %2, %1, %3 : tensor<3x2xf32>
  %5 = insert_slice %2, %4, %1, %0 : tensor<3x3xf32>
  return %5
}
