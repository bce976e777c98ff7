passfuzz 1
passes fuse,cse,licm,dce,shuffle{seed=357902}
input 1, 4.0, 3.0, [7.0, 5.0]
input -9223372036854775808, -9.007199e+15, inf, [1.0, 5.0]
input -4, 0.5, 5.0, [85.0, -105.0]
input 7, inf, -3.0, [88.0, 2.0]

func @main(%0: i64, %1: f32, %2: f32, %3: buffer<2xf32>) -> f32, f32, f32, i8, f32, f32, f32, f32, f32, f32, f32, f32, f32 {
  %4 = const 0.0 : f32
  %5 = lt %1, %2 : bool
  %6 = select %5, %4, %2 : f32
  %7 = const -0.0 : f32
  %8 = const 1.0 : f32
  %9 = const 1.0 : f32
  %10 = const 1.0 : f32
  %11 = const 1.0 : f32
  %12 = const -1.0 : f32
  %13 = const 7.0 : f32
  %14 = rem %13, %12 : f32
  %15 = const 5 : i8
  %16 = const 2 : i8
  %17 = urem %15, %16 : i8
  %18 = add %17, %16 : i8
  %19 = const 1 : i64
  store %3, %14, %19
  %20 = const 1.0 : f32
  %21 = div %1, %20 : f32
  %22 = div %11, %21 : f32
  %23 = pow %22, %12 : f32
  %24 = abs %21 : f32
  %25 = sqrt %24 : f32
  %26 = sqrt %24 : f32
  return %26, %25, %23, %18, %10, %9, %8, %7, %6, %8, %22, %24, %26
}
