passfuzz 1
passes fuse,cse,cond-motion{layout-sensitive},licm,cond-motion{layout-sensitive full},licm
input 2, 40, &1 [28, -7], &1, 6
input -1, 5, [6], [0], 6
input 6, 4, [0, 4, -22], [7], 33554432
input 5, 2, [6, 5], [], 2
input 5, 7, [4, 6], [0, 6], 6

func @main(%0: i64, %1: i64, %2: list<i64>, %3: list<i64>, %4: i64) -> f64, f64, i64, i64, i64, f64 {
  %5 = const true : bool
  if %5 {
    %6 = const 0 : i64
    list_set %2, %6, %0
    yield
  } else {
    %7 = const 0 : i64
    list_set %2, %7, %0
    yield
  }
  %8 = const 1 : i64
  %9 = ne %1, %8 : bool
  %10 = const false : bool
  print %10
  %11 = mul %4, %4 : i64
  %12 = tuple %11, %0 : tuple<i64, i64>
  %13 = mul %1, %11 : i64
  %14 = max %4, %13 : i64
  %15 = const [[536870912, 5], [-9223372036854775808, -9223372036854775808]] : tensor<2x2xi64>
  %16 = const [0, -6] : tensor<2xi64>
  %17 = add %16, %14 : tensor<2xi64>
  %18 = sub %17, %15 : tensor<2x2xi64>
  %19 = sub %18, %15 : tensor<2x2xi64>
  %20 = ref_new %19 : ref<tensor<2x2xi64>>
  %21 = ref_read %20 : tensor<2x2xi64>
  %22 = const 0 : i64
  list_set %2, %0, %13
  %23 = ref_read %20 : tensor<2x2xi64>
  %24 = div %11, %1 : i64
  %25 = const 0 : i64
  %26 = not %25 : i64
  %27 = rem %14, %26 : i64
  %28 = div %11, %1 : i64
  %29 = shr %28, %1 : i64
  %30 = min %24, %27 : i64
  %31 = div %30, %0 : i64
  %32 = alloc %31 : buffer<4x2xi64>
  inplace %32, %32 combine=add
  %33 = const 11 : i64
  %34 = div %32, %33 : buffer<4x2xi64>
  %35 = copy %34 : buffer<4x2xi64>
  %36 = ref_new %34 : ref<buffer<4x2xi64>>
  ref_write %36, %35
  %37 = ref_read %36 : buffer<4x2xi64>
  %38 = project %12 index=0 : i64
  %39 = min %1, %38 : i64
  %40 = convert %39 : f64
  %41 = convert %14 : f64
  %42 = sub %40, %41 : f64
  return %42, %42, %30, %31, %39, %40
}
