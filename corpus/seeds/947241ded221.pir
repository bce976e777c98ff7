passfuzz 1
passes cse,unroll{trips=0 size=363},outline{size=53}
input 3, [[4.0]], [3.0, 6.0], ref([[7]]), [[4], [6]]
input -128, {offset=1} [[5.6]], [0.0, -1.1754944e-38], ref([[0]]), [[0], [3]]
input -6, [[1.0]], [-4.0, 2.0], ref([[6]]), [[29], [119]]
input 3, [[-0.6]], [-5.0, -12.0], ref([[0]]), [[70], [0]]

func @main(%0: i8, %1: buffer<1x1xf32>, %2: tensor<2xf32>, %3: ref<tensor<1x1xi64>>, %4: tensor<2x1xi8>) -> tensor<2x1xi8> {
  %5 = abs %4 : tensor<2x1xi8>
  %6 = sub %5, %4 : tensor<2x1xi8>
  %7 = const 3 : i8
  %8 = const 6 : i8
  %9 = urem %0, %8 : i8
  %10 = const 1 : i8
  %11 = for %7, %9, %10, %6 : tensor<2x1xi8> do(%12: i8, %13: tensor<2x1xi8>) {
    %14 = sub %9, %12 : i8
    %15 = min %10, %14 : i8
    %16 = const 26.75 : tensor<2xf32>
    %17 = gt %2, %16 : tensor<2xbool>
    %18 = select %17, %2, %2 : tensor<2xf32>
    %19 = ge %18, %2 : tensor<2xbool>
    %20 = select %19, %18, %2 : tensor<2xf32>
    %21 = add %13, %4 : tensor<2x1xi8>
    %22 = broadcast %15 : tensor<2x1xi8>
    %23 = add %21, %22 : tensor<2x1xi8>
    %24 = reshape %20 : tensor<2x1xf32>
    %25 = convert %24 : tensor<2x1xi8>
    %26 = add %23, %25 : tensor<2x1xi8>
    yield %26
  }
  return %11
}
