passfuzz 1
passes cond-motion,const-prop,fuse{size=11},shuffle,tuple-simplify
input 0, T8b(&1 [[3, 2, 7], [4, 0, 4], [6, 4, 3]], 6), 2, &1 [[3, 2, 7], [4, 0, 4], [6, 4, 3]], 0
input -9223372036854775807, T8b(&1 {offset=0 strides=[1, 3]} [[-72, 3, -6], [511, 7, 3], [4, 27, 7]], -3), -2147483648, &1 {offset=0 strides=[1, 3]} [[-72, 3, -6], [511, 7, 3], [4, 27, 7]], -2147483648
input -2, T8a(2, &1 [[6, 3, -5], [-4, 2, 43], [7, 7, 3]]), 1, &1 [[6, 3, -5], [-4, 2, 43], [7, 7, 3]], 119
input 23, T8b(&1 [[-6, -1, 4], [125, -42, 6], [2, 17, 7]], 0), -6, &1 [[-6, -1, 4], [125, -42, 6], [2, 17, 7]], 7

type T8 = T8a(i32, buffer<3x3xi32>) | T8b(buffer<3x3xi32>, i32)

func @main(%0: i64, %1: T8, %2: i32, %3: buffer<3x3xi32>, %4: i32) -> buffer<3x3xi32>, i32, i64, bool, bool, i64, i32 {
  %5 = const 0 : i32
  %6 = lt %4, %5 : bool
  %7 = not %6 : bool
  %8 = if %7 : buffer<3x3xi32> {
    %9 = matmul %3, %3 : buffer<3x3xi32>
    %10 = sub %9, %3 : buffer<3x3xi32>
    yield %10
  } else {
    %11 = matmul %3, %3 : buffer<3x3xi32>
    %12 = const 1.0 : bf16
    %13 = pow %12, %12 : bf16
    print %11
    print %13
    %14 = matmul %3, %3 : buffer<3x3xi32>
    %15 = sub %14, %3 : buffer<3x3xi32>
    yield %15
  }
  %16 = list %8 : list<buffer<3x3xi32>>
  %17 = const 0 : i64
  %18 = list_get %16, %17 : buffer<3x3xi32>
  inplace %18, %2 combine=add
  %19 = all_reduce %0 combine=or channel=1 : i64
  %20 = const 2 : i64
  store %18, %4, %20, %19
  %21 = load %18, %20, %19 : i32
  %22 = fused : buffer<3x3xi32> {
    %23 = ushr %3, %8 : buffer<3x3xi32>
    %24 = xor %23, %8 : buffer<3x3xi32>
    yield %24
  }
  %25 = const 0 : i32
  %26 = switch %25 : buffer<3x3xi32> case 0 {
    yield %22
  } default {
    %27 = const 0 : i32
    %28 = umax %8, %27 : buffer<3x3xi32>
    inplace %28, %4 combine=urem
    yield %28
  }
  return %26, %21, %0, %6, %7, %19, %21
}
