passfuzz 1
target torchscript
passes refine_tuple_types
input 1, 2

// A tuple of numbers makes the pass raise bad_weak_ptr; an empty one fails an internal assert.
func @main(%a: i64, %b: i64) -> i64, i64 {
  return %b, %a
}
