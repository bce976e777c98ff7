passfuzz 1
passes tuple-simplify,fuse,fuse,const-pool
input -1
input 1
input 2
input 3
input 4
input 5
input 16390
input 7
input 8
input 9
input 10
input 11
input 15
input 13
input 14
input 1048576

func @main(%n: i64) -> i64 {
  %one = const 1 : i64
  %more = gt %n, %one : bool
  %0 = const 0.0 : f32
  %1 = abs %0 : f32
  %2 = closure %3() : fn() -> (i64) {
    %4 = rsqrt %1 : f32
    %5 = if %more : i64 {
      %6 = sub %n, %one : i64
      %7 = convert %4 : bf16
      %8 = const [0.0, 0.99999994, 0.0] : tensor<3xf32>
      %9 = ref_new %7 : ref<bf16>
      %10 = ref_read %9 : bf16
      %11 = ref_read %9 : bf16
      %12 = max %11, %11 : bf16
      ref_write %9, %12
      %13 = convert %8 : tensor<3xf32>
      %14 = uconvert %13 : tensor<3xf32>
      %15 = sub %6, %one : i64
      %16 = call @main(%one) : i64
      %17 = add %16, %one : i64
      yield %17
    } else {
      yield %one
    }
    yield %5
  }
  %18 = apply %2 : i64
  return %18
}
