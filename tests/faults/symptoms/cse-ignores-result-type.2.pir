passfuzz 1
passes cse
input

func @main() -> bool {
  %0 = const 0.0 : f64
  %1 = const false : bool
  return %1
}
