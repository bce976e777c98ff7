passfuzz 1
passes batch-mm,batch-mm,inline
input 1, -7
input 3, 1
input -115, 32
input 1, 61

func @main(%0: i64, %1: i32) -> f32, buffer<2x1xi32>, bool, bool, i64, i64, f32, f32 {
  %2 = call @f1(%0, %1, %1) : i64
  call @f2()
  %3 = call @f4(%2) : bool
  %4, %5, %6 = call @f3() : ref<i64>, ref<i64>, i64
  %7 = call @f4(%2) : bool
  %8 = const 73 : i32
  %9 = call @f1(%6, %1, %8) : i64
  %10 = alloc %8 : buffer<3x3xi32>
  %11 = const 74 : i64
  %12 = view_slice %10, %9, %11 steps=[1, 2] : buffer<2x1xi32>
  %13 = rand : f64
  %14 = uconvert %13 : i32
  %15 = uconvert %14 : f32
  %16 = ref_read %4 : i64
  %17 = ref_read %5 : i64
  %18 = const 31 : i64
  %19 = and %16, %18 : i64
  %20 = convert %19 : f32
  %21 = add %15, %20 : f32
  %22 = const 32 : i64
  %23 = rem %22, %17 : i64
  %24 = convert %23 : f32
  %25 = sub %21, %24 : f32
  %26 = const 32.0 : f32
  %27 = rem %17, %22 : i64
  %28 = rem %25, %26 : f32
  return %28, %12, %7, %3, %27, %9, %15, %25
}

func @f1(%0: i64, %1: i32, %2: i32) -> i64 {
  %3 = const 0 : i32
  %4 = mul %1, %3 : i32
  %5 = const 1 : i32
  %6 = mul %2, %5 : i32
  print %6
  %7 = alloc %0 : buffer<1xi64>
  %8 = reduce %7 combine=add axis=0 : i64
  return %8
}

func @f2() {
  %0, %1, %2 = call @f3() : ref<i64>, ref<i64>, i64
  %3 = const -69 : i64
  %4 = const 1 : i64
  %5 = lt %2, %4 : bool
  %6 = select %5, %2, %3 : i64
  %7 = ref_read %0 : i64
  print %7
  return
}

func @f3() -> ref<i64>, ref<i64>, i64 {
  %0 = const -1 : i64
  %1 = const 5 : i32
  %2 = call @f1(%0, %1, %1) : i64
  %3 = not %2 : i64
  %4 = ref_new %3 : ref<i64>
  %5 = ref_read %4 : i64
  %6 = add %5, %5 : i64
  ref_write %4, %6
  return %4, %4, %5
}

opaque func @f4(%0: i64) -> bool {
  %1 = const true : bool
  %2 = switch %0 : bool case 0 {
    yield %1
  } case 1 {
    %3 = const 1 : i64
    %4 = ult %0, %3 : bool
    yield %4
  } default {
    yield %1
  }
  return %2
}
