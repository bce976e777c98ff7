passfuzz 1
passes tuple-simplify,simplify
input 0
input 1
input 2
input 3
input 4
input 5
input 6
input 7
input 8
input 9
input 10
input 11
input 12
input 13
input 14
input 15

func @main(%n: i64) -> i64 {
  %0 = abs %n : i64
  %1 = le %n, %0 : bool
  %2 = select %1, %0, %n : i64
  %3 = const [[[[0.0], [2.0], [-7.0]]], [[[-0.5], [1.0], [-1.75]]], [[[7.0], [1.0], [1.0]]], [[[2.0], [101.0], [6.0]]]] : tensor<4x1x3x1xf32>
  %4 = sqrt %3 : tensor<4x1x3x1xf32>
  %5 = list %1 : list<bool>
  %6 = const 0 : i64
  %7 = list_get %5, %6 : bool
  %8 = const 0 : i64
  %9 = ushr %2, %8 : i64
  %10 = uconvert %9 : bool
  %11 = uconvert %10 : bf16
  %12 = closure %13() : fn() -> (f32, i64) {
    %14 = const [[[[1.0], [1.0], [1.0]]], [[[1.0], [1.0], [1.0]]], [[[1.0], [1.0], [1.0]]], [[[1.0], [1.0], [-6.0]]]] : tensor<4x1x3x1xf32>
    %15 = add %4, %14 : tensor<4x1x3x1xf32>
    %16 = const -44.0 : f32
    %17 = reshape %15 : tensor<12xf32>
    %18 = reduce %17 combine=add axis=0 : f32
    %19 = sub %16, %18 : f32
    yield %19, %2
  }
  %20, %21 = apply %12 : f32, i64
  %more = gt %21, %n : bool
  %22 = const 2 : i8
  %23 = alloc %22 : buffer<3x2xi8>
  %24 = load %23, %n, %n : i8
  inplace %23, %23 combine=add
  %25 = uconvert %24 : i64
  %26 = const 1 : i64
  %27 = min %25, %26 : i64
  %28 = max %27, %n : i64
  %29 = load %23, %n, %28 : i8
  return %n
}
