passfuzz 1
passes outline
input [[3.0]], [[0.0]]

func @main(%0: tensor<1x1xf32>, %1: tensor<1x1xf32>) {
  %2 = add %0, %1 : tensor<1x1xf32>
  %3 = list : list<tensor<1x1xf32>>
  list_append %3, %2
  %4 = concat_list %3 axis=1 : tensor<1x1xf32>
  %5 = min %0, %2 : tensor<1x1xf32>
  return
}
