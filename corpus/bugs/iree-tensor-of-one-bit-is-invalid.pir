passfuzz 2
target iree
passes
input true

func @main(%c: bool) -> tensor<1xbool> {
  %r = broadcast %c : tensor<1xbool>
  return %r
}
