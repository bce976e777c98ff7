passfuzz 1
passes const-pool
input

func @main() -> bool {
  %0 = const 0 : i64
  %1 = const false : bool
  return %1
}
