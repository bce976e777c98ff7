passfuzz 1
target xla
passes default,barriers
input

// The barrier takes the remainder past the import. It is folded when its fusion is compiled.
func @main() -> bool {
  %zero = const 0 : i8
  %r = rem %zero, %zero : i8
  %c = le %r, %zero : bool
  return %c
}
