passfuzz 1
target xla
passes default,window-ops
input

// At run time the sum wraps. The folder gives 127.
func @main() -> tensor<2x2xi8> {
  %m = const [[108, 6], [1, 65]] : tensor<2x2xi8>
  %r = matmul %m, %m : tensor<2x2xi8>
  return %r
}
