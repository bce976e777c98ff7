passfuzz 1
target torch-compile
passes inductor
input 1, 0

// In the generated C++ the quotient is an int, and no overload of the minimum takes that.
func @main(%a: i8, %b: i8) -> i8 {
  %q = div %a, %a : i8
  %r = min %q, %b : i8
  return %r
}
