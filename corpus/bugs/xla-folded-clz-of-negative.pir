passfuzz 2
target xla
passes default
input

// The folder counts in 64 bits, and gives -32.
func @main() -> i32 {
  %ones = const -1 : i32
  %r = clz %ones : i32
  return %r
}
