passfuzz 1
passes unroll{size=225},inline,cond-motion{full search='0,2,2,0;1,3,2,1;3,2,-1,1;4,1,-3,0;6,2,3,0;7,1,2,1'},unroll{factor=5 size=198},shuffle{seed=326615}
input 114, inf, 66
input 1, -1.5, 6
input 4, 3.4028235e+38, 7
input 5, 6.0, 6

func @main(%0: i64, %1: f32, %2: i8) -> buffer<3x3xf32>, buffer<3x3xf32>, f32, f32, buffer<3x3xf32>, buffer<3x3xf32>, i8, i8, f32, i64 {
  %3 = const 0 : i8
  %4 = add %2, %3 : i8
  %5 = const true : bool
  %6 = select %5, %4, %2 : i8
  %7 = add %6, %2 : i8
  %8 = udiv %6, %7 : i8
  %9 = const 1 : i8
  %10 = add %8, %9 : i8
  %11 = add %10, %4 : i8
  %12 = xor %11, %11 : i8
  %13 = sub %12, %8 : i8
  %14 = sub %7, %13 : i8
  %15 = xor %3, %14 : i8
  %16 = ref_new %0 : ref<i64>
  %17 = ref_read %16 : i64
  %18 = not %17 : i64
  ref_write %16, %18
  %19 = ref_new %16 : ref<ref<i64>>
  %20 = alloc %1 : buffer<3x3xf32>
  %21 = view_reshape %20 : buffer<3x3xf32>
  %22 = add %20, %21 : buffer<3x3xf32>
  %23 = add %20, %22 : buffer<3x3xf32>
  print %23
  %24 = const -5 : i8
  %25 = shl %15, %24 : i8
  %26 = add %11, %2 : i8
  %27 = urem %26, %25 : i8
  %28 = uconvert %27 : f32
  %29 = uconvert %8 : f32
  %30 = add %28, %29 : f32
  %31 = const 1.0 : f32
  %32 = sqrt %31 : f32
  %33 = sqrt %32 : f32
  %34 = add %32, %33 : f32
  %35 = convert %23 : buffer<3x3xi64>
  %36 = alloc %18 : buffer<3x3xi64>
  %37 = udiv %35, %36 : buffer<3x3xi64>
  %38 = urem %36, %37 : buffer<3x3xi64>
  %39 = uconvert %38 : buffer<3x3xi32>
  %40 = uconvert %39 : buffer<3x3xf32>
  %41 = const 2 : i64
  %42 = umin %0, %41 : i64
  print %42
  %43 = call @f1(%40, %22) : buffer<3x3xf32>
  return %43, %40, %34, %30, %22, %23, %14, %27, %32, %42
}

func @f1(%0: buffer<3x3xf32>, %1: buffer<3x3xf32>) -> buffer<3x3xf32> {
  %2 = const 0.0 : f32
  %3 = alloc %2 : buffer<3x3xf32>
  %4 = mul %0, %0 : buffer<3x3xf32>
  %5 = abs %4 : buffer<3x3xf32>
  %6 = sqrt %5 : buffer<3x3xf32>
  %7 = mul %6, %1 : buffer<3x3xf32>
  %8 = min %7, %3 : buffer<3x3xf32>
  %9 = abs %6 : buffer<3x3xf32>
  return %9
}
