passfuzz 1
target xla
passes default
input 5

// The loop runs once, but simplify-while-loops counts no trip and removes it.
func @main(%a: i32) -> i32 {
  %zero = const 0 : i32
  %one = const 1 : i32
  %two = const 2 : i32
  %r = for %zero, %one, %two, %a : i32 do(%i: i32, %x: i32) {
    %y = add %x, %one : i32
    yield %y
  }
  return %r
}
