passfuzz 1
passes cse,inline,outline{size=53}
input 3, [[4.0]], [3.0, 6.0], ref([[7]]), [[4], [6]]
input -128, {offset=1} [[5.6]], [0.0, -1.1754944e-38], ref([[0]]), [[0], [3]]
input -6, [[1.0]], [-4.0, 2.0], ref([[6]]), [[29], [119]]
input 3, [[-0.6]], [-5.0, -12.0], ref([[0]]), [[70], [0]]

func @main(%0: i8, %1: buffer<1x1xf32>, %2: tensor<2xf32>, %3: ref<tensor<1x1xi64>>, %4: tensor<2x1xi8>) -> tensor<2x1xi8> {
  %5 = abs %4 : tensor<2x1xi8>
  %6 = sub %5, %4 : tensor<2x1xi8>
  %7 = const 3 : i8
  %8 = const 1 : i8
  %9 = for %7, %7, %8, %6 : tensor<2x1xi8> do(%10: i8, %11: tensor<2x1xi8>) {
    %12 = sub %7, %10 : i8
    %13 = min %8, %12 : i8
    %14 = const 26.75 : tensor<2xf32>
    %15 = gt %2, %14 : tensor<2xbool>
    %16 = select %15, %2, %2 : tensor<2xf32>
    %17 = ge %16, %2 : tensor<2xbool>
    %18 = select %17, %16, %2 : tensor<2xf32>
    %19 = add %11, %4 : tensor<2x1xi8>
    %20 = broadcast %13 : tensor<2x1xi8>
    %21 = add %19, %20 : tensor<2x1xi8>
    %22 = reshape %18 : tensor<2x1xf32>
    %23 = convert %22 : tensor<2x1xi8>
    %24 = add %21, %23 : tensor<2x1xi8>
    yield %24
  }
  return %9
}
