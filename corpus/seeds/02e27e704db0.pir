passfuzz 1
passes cse,simplify,const-pool,licm
input 9223372036854775807, 0.0, 1.1754944e-38, -3.4028235e+38
input 6, 7.0, -2.0, 83.0
input 36, 0.75, 0.75, 2.0
input 3, 1.0, 5.0, 4.0

func @main(%0: i64, %1: f32, %2: f32, %3: f32) -> bool, bool, bool, f32 {
  %4 = ne %3, %3 : bool
  assert %4 code=5
  %5 = alloc %2 : buffer<2xf32>
  inplace %5, %5 combine=add
  inplace %5, %3 combine=mul
  print %1
  %6 = func_ref @f1 : fn(bool, buffer<2xf32>) -> ()
  %7 = rsqrt %5 : buffer<2xf32>
  %8 = ref_new %7 : ref<buffer<2xf32>>
  %9 = ref_read %8 : buffer<2xf32>
  %10 = gt %3, %3 : bool
  %11 = view_reshape %7 : buffer<2xf32>
  %12 = func_ref @f2 : fn(buffer<2xf32>) -> (i8)
  %13 = func_ref @f1 : fn(bool, buffer<2xf32>) -> ()
  %14 = ge %2, %3 : bool
  inplace %11, %3 combine=add
  %15 = const 1 : i64
  %16 = and %0, %15 : i64
  store %11, %1, %16
  print %16
  %17 = const 2 : i8
  %18 = const 1 : i8
  %19 = le %18, %17 : bool
  %20 = rem %9, %11 : buffer<2xf32>
  %21 = pow %1, %20 : buffer<2xf32>
  copy_into %11, %3
  apply %6, %10, %21
  %22 = load %20, %16 : f32
  %23 = convert %22 : bool
  %24 = xor %14, %23 : bool
  %25 = apply %12, %21 : i8
  apply %13, %23, %21
  %26 = load %21, %16 : f32
  %27 = convert %26 : bool
  %28 = xor %24, %27 : bool
  %29 = convert %25 : bool
  %30 = xor %10, %29 : bool
  return %19, %28, %30, %3
}

func @f1(%0: bool, %1: buffer<2xf32>) {
  %2 = const nan : f32
  %3 = sub %1, %2 : buffer<2xf32>
  print %3
  return
}

func @f2(%0: buffer<2xf32>) -> i8 {
  %1 = const -1 : i8
  %2 = const 1 : i8
  %3 = const 6 : i8
  %4 = and %3, %2 : i8
  return %4
}
