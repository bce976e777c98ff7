passfuzz 1
passes simplify,outline
input -5, -0.0, -0.0, -0.0
input 9223372036854775807, nan, 1.4013e-45, 0.0
input 2, -0.4, 122.0, 0.7
input 3, 0.0, 6.0, 0.0
input 6, 5.0, 1.0, 2.0

func @main(%0: i64, %1: f32, %2: f32, %3: f32) -> f32, f32, ref<f32>, ref<f32>, ref<f32>, ref<f32>, f32, f32, f32, f32, f32, f32, f32, f32 {
  %4 = ref_new %3 : ref<f32>
  %5 = ref_read %4 : f32
  %6 = sub %5, %5 : f32
  %7 = sub %5, %5 : f32
  %8 = call @f1(%7, %6) : f32
  %9 = ref_read %4 : f32
  ref_write %4, %9
  %10 = ref_read %4 : f32
  %11 = call @f1(%10, %8) : f32
  %12 = add %10, %11 : f32
  %13 = const 0 : i64
  %14 = const 2 : i64
  %15 = const 1 : i64
  %16, %17 = for %13, %14, %15, %4, %12 : ref<f32>, f32 do(%18: i64, %19: ref<f32>, %20: f32) {
    %21 = const 2 : i32
    %22 = const 3 : i32
    %23 = uconvert %20 : i32
    %24 = const 1 : i32
    %25 = min %23, %24 : i32
    %26 = const -1 : i32
    %27 = max %25, %26 : i32
    for %21, %22, %27 do(%28: i32) {
      %29, %30 = call @f2(%20, %19, %4) : f32, f32
      ref_write %4, %29
      yield
    }
    yield %19, %2
  }
  %31 = ref_new %5 : ref<f32>
  %32 = const 2.0 : f32
  %33 = ref_new %32 : ref<f32>
  %34, %35 = call @f2(%17, %31, %33) : f32, f32
  %36 = sub %35, %9 : f32
  return %36, %34, %33, %31, %16, %4, %5, %7, %8, %10, %11, %12, %17, %36
}

func @f1(%0: f32, %1: f32) -> f32 {
  %2 = ref_new %0 : ref<f32>
  %3 = ref_read %2 : f32
  return %3
}

func @f2(%0: f32, %1: ref<f32>, %2: ref<f32>) -> f32, f32 {
  %3 = const -0.0 : f32
  %4 = sub %3, %0 : f32
  %5 = mul %4, %0 : f32
  %6 = div %0, %5 : f32
  return %6, %6
}
