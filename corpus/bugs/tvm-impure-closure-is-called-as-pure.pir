passfuzz 2
target tvm
passes work-arounds,cpu-pipeline
input 1

func @main(%x: i32) -> i32 {
  %f = closure %self() : fn() -> () {
    print %x
    yield
  }
  apply %f
  return %x
}
