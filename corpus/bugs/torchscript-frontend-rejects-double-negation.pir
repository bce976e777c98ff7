passfuzz 1
target torchscript
passes frontend
input

// The front end raises "ValueError: stoll" on `-(-1)`.
func @main() -> i64 {
  %x = const -1 : i64
  %r = neg %x : i64
  return %r
}
