passfuzz 2
target tvm
passes RemoveUnusedParameters
input 1, 2

func @main(%x: i32, %y: i32) -> i32 {
  %f = func_ref @second : fn(i32, i32) -> (i32)
  %r = apply %f, %x, %y
  return %r
}

func @second(%unused: i32, %y: i32) -> i32 {
  return %y
}
