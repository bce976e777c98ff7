passfuzz 2
target iree
passes iree-compile
input

func @main() -> tensor<1xf16> {
  %0 = const 0.0 : tensor<1xf16>
  %1 = gelu %0 : tensor<1xf16>
  return %1
}
