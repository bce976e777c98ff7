// wrong-result in executor: convert
passfuzz 2
target torchscript
passes executor
input 0

func @main(%0: i64) -> f8e5m2, f8e5m2, i64 {
  %1 = const 0.0 : f8e5m2
  %2 = convert %1 : f8e5m2
  %3 = convert %2 : f8e5m2
  return %3, %2, %0
}
