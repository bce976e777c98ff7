// wrong-result in inductor
passfuzz 2
target torch-compile
passes dynamic,whole-graph,inductor
input [[1.0, 2.0, 3.0, 4.0, 5.0], [6.0, 7.0, 8.0, 9.0, 10.0], [11.0, 12.0, 13.0, 14.0, 15.0]]

func @main(%0: tensor<3x5xf32>) -> tensor<30xf32> {
  %1 = transpose %0 perm=[1, 0]
  %2 = reshape %1 : tensor<15xf32>
  %3 = const [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10, 10, 11, 11, 12, 12, 13, 13, 14, 14] : tensor<30xi64>
  %4 = gather %2, %3 axis=0
  %5 = flip %4 axis=0
  return %5
}
