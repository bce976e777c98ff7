passfuzz 2
target tvm
passes build
input false, [1, 2]

func @main(%c: bool, %x: tensor<2xi64>) -> tensor<2xi64> {
  %r = if %c : tensor<2xi64> {
    %a = add %x, %x
    %b = mul %a, %x
    yield %b
  } else {
    %d = mul %x, %x
    %e = add %d, %x
    yield %e
  }
  return %r
}
