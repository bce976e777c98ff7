passfuzz 2
target tvm
passes RemoveUnusedOutputs
input 1, 2

func @main(%x: i32, %y: i32) -> i32 {
  %f = func_ref @swap : fn(i32, i32) -> (i32, i32)
  %a, %b = apply %f, %x, %y
  return %b
}

func @swap(%x: i32, %y: i32) -> i32, i32 {
  return %y, %x
}
