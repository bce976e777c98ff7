passfuzz 1
target xla
passes default
input

// XLA defines this as -1, but the StableHLO folder divides and dies of SIGFPE.
func @main() -> i64 {
  %zero = const 0 : i64
  %q = div %zero, %zero : i64
  return %q
}
