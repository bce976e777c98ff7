passfuzz 1
target torchscript
passes frontend,executor
input

// The front end keeps one constant for 0.0 and -0.0.
func @main() -> f64, f64 {
  %plus = const 0.0 : f64
  %minus = const -0.0 : f64
  return %plus, %minus
}
