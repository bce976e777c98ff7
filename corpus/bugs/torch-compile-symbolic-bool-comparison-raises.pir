passfuzz 1
target torch-compile
passes dynamo
input 1
input -1

// The second input makes %n symbolic, and the comparison of the two bools then raises.
func @main(%n: i64) -> bool {
  %zero = const 0 : i64
  %no = const false : bool
  %negative = lt %n, %zero : bool
  %r = ne %negative, %no : bool
  return %r
}
