passfuzz 2
target tvm
passes cpu-pipeline
input 0, 0, 0

func @main(%0: i32, %1: i32, %2: i64) -> i32 {
  %3 = func_ref @f1 : fn(i64, i32) -> (i32)
  %4 = apply %3, %2, %0 : i32
  %5 = xor %1, %4 : i32
  return %5
}

func @f1(%0: i64, %1: i32) -> i32 {
  return %1
}
