passfuzz 2
target iree
passes
input 0, [1], [2, 3]

func @main(%n: i32, %a: tensor<1xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %unused, %r = switch %n : tensor<1xi32>, tensor<2xi32> case 0 {
    %c = const 22 : tensor<2xi32>
    yield %a, %c
  } case 1 {
    yield %a, %b
  } default {
    yield %a, %b
  }
  return %r
}
