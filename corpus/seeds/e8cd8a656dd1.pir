passfuzz 1
passes outline,tuple-simplify,fuse{size=13}
input 0, 2.0
input 6, 2.0
input -87, 93.0
input 0, 2.0

func @main(%0: i64, %1: f32) -> tensor<3xi32>, buffer<3xi32>, tuple<i32>, buffer<3xi32>, f32, i64, i64, f32 {
  %2 = neg %1 : f32
  %3 = const -1 : i32
  %4 = alloc %3 : buffer<3xi32>
  %5 = const 2 : i64
  %6 = min %0, %5 : i64
  %7 = const 0 : i64
  %8 = max %6, %7 : i64
  %9 = load %4, %8 : i32
  %10 = tuple %9 : tuple<i32>
  %11 = const 2 : i64
  %12 = const 1 : i64
  %13 = max %8, %12 : i64
  %14 = for %11, %13, %12, %10 : tuple<i32> do(%15: i64, %16: tuple<i32>) {
    yield %16
  }
  %17 = sub %1, %2 : f32
  %18 = tuple %17 : tuple<f32>
  %19 = project %18 index=0 : f32
  %20 = const 1 : i32
  %21 = and %9, %20 : i32
  %22 = switch %21 : f32 case 0 {
    %23 = const 1.0 : f32
    %24 = sub %23, %1 : f32
    %25 = all_reduce %24 combine=max channel=1 : f32
    yield %25
  } default {
    %26 = umin %8, %13 : i64
    %27 = not %26 : i64
    %28 = const 1.0 : f32
    %29 = sub %28, %1 : f32
    %30 = all_reduce %29 combine=max channel=1 : f32
    yield %30
  }
  %31 = sub %22, %22 : f32
  %32 = const 62.0 : f32
  %33 = min %31, %32 : f32
  %34 = convert %33 : f32
  %35 = convert %34 : f32
  %36 = sub %34, %35 : f32
  %37 = to_tensor %4 : tensor<3xi32>
  %38 = const 0 : tensor<3xi32>
  %39 = min %37, %38 : tensor<3xi32>
  %40 = lt %39, %38 : tensor<3xbool>
  %41 = select %40, %39, %38 : tensor<3xi32>
  %42 = const 2 : i64
  %43 = const 3 : i64
  %44, %45 = for %42, %43, %12, %4, %41 : buffer<3xi32>, tensor<3xi32> do(%46: i64, %47: buffer<3xi32>, %48: tensor<3xi32>) {
    %49 = convert %36 : f32
    %50 = max %34, %49 : f32
    %51 = min %48, %48 : tensor<3xi32>
    %52 = alloc %9 : buffer<3xi32>
    %53 = convert %50 : i32
    yield %52, %51
  }
  return %45, %44, %14, %44, %2, %8, %13, %19
}
