passfuzz 1
passes shuffle{seed=626364},const-pool
input 0, 3, 4.0, 4.0, {offset=2 strides=[1, 4]} [[7, 4], [0, 0], [3, 1], [4, 1]]
input 1, 9223372036854775806, -0.0, 1.18e-38, {offset=0 strides=[1, 4]} [[0, 121], [6, 3], [7, 6], [3, 112]]
input -3, 2, 7.0, inf, [[-7, 0], [2, -11], [1, -4], [-7, 1]]
input 5, 6, 1.0, 0.4, {offset=3} [[6, 4], [-7, 7], [3, -64], [4, 6]]
input 3, 2, 0.0, 2.0, {offset=0 strides=[2, 8]} [[1, 6], [0, 3], [4, 4], [4, 0]]
input -46, 144115188075855871, 4.0, 74.0, [[59, 1], [-2, 127], [4, 79], [6, 5]]
input 6, 5, 7.0, 0.0, {offset=0 strides=[1, 4]} [[0, 122], [7, 1], [4, 0], [7, 126]]
input 5, 5, -116.0, 8.31, {offset=0 strides=[1, 4]} [[-66, 93], [-4, 0], [2, 3], [0, 45]]
input 1, 5, 4.0, 7.0, [[6, 3], [6, 0], [6, 6], [7, 1]]
input 0, 9223372036854775807, 1.0, 9.18e-41, [[7, 3], [7, -67], [69, 0], [64, 0]]
input 76, 1, -1.5, 1.5, [[7, 24], [-53, 7], [7, -19], [7, 16]]
input -99, 76, 48.0, 6.0, [[-3, -4], [76, 63], [3, -114], [-1, 4]]
input 2, 3, 7.0, 3.0, [[6, 6], [2, 7], [7, 1], [0, 2]]
input -9223372036854775807, 425603975841781401, 3.39e+38, 3.39e+38, [[2, -9223372036854775808], [39, -9223372036854775808], [-32768, -9223372036854775806], [101, -5]]
input 7, -6, -5.0, 6.0, [[103, 2], [6, -1], [5, 3], [-1, 3]]
input 2, 1, 2.0, -7.0, {offset=1} [[5, 4], [59, -3], [105, 0], [100, 3]]
input 2, 2, 2.0, 5.0, {offset=1} [[7, 4], [3, 7], [6, 3], [2, 3]]
input 3, 119, 126.0, -0.0, {offset=2} [[4030098248554010777, 25], [12, 7], [1, -9223372036854775808], [-4, 17]]

func @main(%0: i64, %1: i64, %2: bf16, %3: bf16, %4: buffer<4x2xi64>) -> i64, tensor<2xi64>, tuple<buffer<2xi64>> {
  %5 = gt %3, %2 : bool
  %6 = if %5 : tuple<buffer<2xi64>> {
    %7 = const [[0, 0], [0, 0], [0, 0], [0, 91]] : tensor<4x2xi64>
    %8 = add %7, %1 : tensor<4x2xi64>
    %9 = to_buffer %8 : buffer<4x2xi64>
    %10 = const 3 : i64
    %11 = const 5 : i64
    %12 = urem %1, %11 : i64
    %13 = const 1 : i64
    %14, %15, %16, %17 = for %10, %12, %13, %4, %9, %9, %0 : buffer<4x2xi64>, buffer<4x2xi64>, buffer<4x2xi64>, i64 do(%18: i64, %19: buffer<4x2xi64>, %20: buffer<4x2xi64>, %21: buffer<4x2xi64>, %22: i64) {
      print %22
      yield %19, %21, %21, %18
    }
    %23 = reduce %15 combine=add axis=1 : buffer<4xi64>
    %24 = reduce %23 combine=add axis=0 : i64
    %25 = sub %17, %24 : i64
    %26 = urem %16, %25 : buffer<4x2xi64>
    %27 = reshape %26 : buffer<4x2xi64>
    %28 = reduce %27 combine=max axis=0 : buffer<2xi64>
    %29 = tuple %28 : tuple<buffer<2xi64>>
    %30 = const -0.0 : bf16
    %31 = ne %2, %30 : bool
    if %31 {
      %32 = const [4, 6] : tensor<2xi64>
      copy_into %28, %32
      yield
    } else {
      yield
    }
    yield %29
  } else {
    %33 = urem %4, %1 : buffer<4x2xi64>
    %34 = reshape %33 : buffer<4x2xi64>
    %35 = reduce %34 combine=max axis=0 : buffer<2xi64>
    %36 = tuple %35 : tuple<buffer<2xi64>>
    yield %36
  }
  %37 = const [-4, 3] : tensor<2xi64>
  %38 = urem %37, %0 : tensor<2xi64>
  %39 = const 2 : i64
  return %39, %38, %6
}
