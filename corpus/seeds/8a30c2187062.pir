passfuzz 1
passes dce,dce{inline-once},unroll,fuse{size=60},shuffle{seed=721421}
input 3, [[3.0], [-3.0], [-0.25], [1.75]]
input 1, [[1.25], [2.0], [6.0], [67.0]]
input 4, [[1.0], [5.0], [2.0], [1.0]]
input -9223372036854775808, [[1.7976931348623157e+308], [0.0], [2.2250738585072014e-308], [6.0]]

func @main(%0: i64, %1: tensor<4x1xf64>) -> list<tensor<8xf64>>, i64, i64, tensor<8xf64> {
  %2 = const 0 : i64
  %3 = const 3 : i64
  %4 = urem %0, %3 : i64
  %5 = const 1 : i64
  %6, %7, %8 = while %2, %4 : i64, i64, tensor<8xf64> test(%9: i64, %10: i64) {
    %11 = reshape %1 : tensor<4xf64>
    %12 = const 7.0 : f64
    %13 = const -0.0 : tensor<4xf64>
    %14 = const 7.0 : tensor<4xf64>
    %15 = pow %11, %12 : tensor<4xf64>
    %16 = abs %15 : tensor<4xf64>
    %17 = const -601144979935173456 : i64
    %18 = umax %17, %10 : i64
    %19 = sub %15, %13 : tensor<4xf64>
    %20 = pow %19, %14 : tensor<4xf64>
    %21 = mul %13, %20 : tensor<4xf64>
    %22 = abs %21 : tensor<4xf64>
    %23 = concat %19, %22 axis=0 : tensor<8xf64>
    %24 = ne %9, %4 : bool
    %25 = convert %18 : f64
    %26 = add %23, %25 : tensor<8xf64>
    yield %24, %9, %10, %26
  } do(%27: i64, %28: i64, %29: tensor<8xf64>) {
    %30 = add %27, %5 : i64
    yield %30, %28
  }
  %31 = const true : bool
  %32 = list %8 : list<tensor<8xf64>>
  %33 = if %31 : list<tensor<8xf64>> {
    %34 = list : list<tensor<8xf64>>
    list_append %34, %8
    list_append %34, %8
    yield %34
  } else {
    yield %32
  }
  %35, %36, %37 = while %2, %4 : i64, i64, tensor<8xf64> test(%38: i64, %39: i64) {
    %40 = reshape %1 : tensor<4xf64>
    %41 = const 7.0 : f64
    %42 = const -0.0 : tensor<4xf64>
    %43 = const 7.0 : tensor<4xf64>
    %44 = pow %40, %41 : tensor<4xf64>
    %45 = abs %44 : tensor<4xf64>
    %46 = const -601144979935173456 : i64
    %47 = umax %46, %39 : i64
    %48 = sub %44, %42 : tensor<4xf64>
    %49 = pow %48, %43 : tensor<4xf64>
    %50 = mul %42, %49 : tensor<4xf64>
    %51 = abs %50 : tensor<4xf64>
    %52 = concat %48, %51 axis=0 : tensor<8xf64>
    %53 = ne %38, %4 : bool
    %54 = add %52, %41 : tensor<8xf64>
    yield %53, %38, %39, %54
  } do(%55: i64, %56: i64, %57: tensor<8xf64>) {
    %58 = add %55, %5 : i64
    yield %58, %56
  }
  return %33, %36, %6, %8
}
