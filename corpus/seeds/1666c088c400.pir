passfuzz 1
passes batch-mm,shuffle{seed=770743}
input 2, 1.0, -5.0, [[1.0], [3.0], [7.0], [5.0]], 4.0
input 4, 5.0, 6.0, [[3.0], [7.0], [3.0], [3.0]], 4.0
input 4004987954491188268, -6.0, 2.0, [[0.0], [5.0], [6.0], [2.0]], 11.0
input 2, 10.0, 5.0, [[0.0], [4.0], [-16.0], [5.0]], 6.0

func @main(%0: i64, %1: f32, %2: f32, %3: tensor<4x1xf32>, %4: f32) -> i64, tensor<4x1xf32>, bf16, bool, bf16 {
  %5 = ne %4, %1 : bool
  %6 = select %5, %2, %4 : f32
  %7 = const 2 : i32
  %8 = convert %6 : i32
  %9 = switch %8 : bf16 case 0 {
    %10 = uconvert %6 : bf16
    %11 = const 7.0 : bf16
    %12 = min %10, %11 : bf16
    %13 = const -8.0 : bf16
    %14 = max %12, %13 : bf16
    yield %14
  } default {
    %15 = alloc %4 : buffer<4x1xf32>
    %16 = const 4 : i64
    store %15, %4, %16, %0
    %17 = uconvert %6 : bf16
    %18 = const 7.0 : bf16
    %19 = min %17, %18 : bf16
    %20 = const -8.0 : bf16
    %21 = max %19, %20 : bf16
    yield %21
  }
  %22 = const 7.0 : bf16
  %23 = max %9, %22 : bf16
  %24 = const [[4.0], [6.0], [4.0], [4.0]] : tensor<4x1xf32>
  %25 = add %3, %24 : tensor<4x1xf32>
  %26 = not %0 : i64
  %27 = const 31.0 : f32
  %28 = min %25, %27 : tensor<4x1xf32>
  return %26, %28, %23, %5, %23
}
