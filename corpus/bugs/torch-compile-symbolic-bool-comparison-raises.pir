passfuzz 1
target torch-compile
passes dynamo,dynamic
input 1

// With %n symbolic, the comparison of the two bools raises.
func @main(%n: i64) -> bool {
  %zero = const 0 : i64
  %no = const false : bool
  %negative = lt %n, %zero : bool
  %r = ne %negative, %no : bool
  return %r
}
