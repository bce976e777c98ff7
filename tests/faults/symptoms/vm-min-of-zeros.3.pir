passfuzz 1
passes const-prop
input

func @main() -> f64 {
  %0 = const 0.0 : f64
  %1 = const -0.0 : f64
  %2 = min %1, %0 : f64
  return %2
}
