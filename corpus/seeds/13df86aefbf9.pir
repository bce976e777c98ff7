passfuzz 1
passes tuple-simplify,fuse,dce{inline-once},const-pool
input 1711860487, -96
input 31, -7
input 4, -31
input 5, 3

func @main(%0: i32, %1: i32) -> tensor<2x2xi32>, buffer<2x2xi32>, tensor<2x2xi32>, tensor<2x2xf64>, tensor<2x2xf64>, tensor<2x2xi32>, tensor<2x2xi32>, tensor<2x2xi32> {
  %2 = const 2 : tensor<2x2xi32>
  %3 = add %2, %1 : tensor<2x2xi32>
  %4 = to_buffer %3 : buffer<2x2xi32>
  %5 = convert %1 : i64
  %6 = const 0 : i64
  store %4, %0, %5, %6
  %7 = uconvert %3 : tensor<2x2xf64>
  %8 = from_elements %1, %0, %1, %1 : tensor<2x2xi32>
  %9 = matmul %8, %3 : tensor<2x2xi32>
  %10 = const [[2], [7]] : tensor<2x1xi32>
  %11 = const 0 : tensor<1x2xi32>
  %12 = add %11, %1 : tensor<1x2xi32>
  %13 = matmul %10, %12 : tensor<2x2xi32>
  %14 = add %9, %13 : tensor<2x2xi32>
  %15 = min %14, %9 : tensor<2x2xi32>
  %16 = alloc %0 : buffer<2x2xi32>
  %17 = list %4, %16 : list<buffer<2x2xi32>>
  %18 = list_get %17, %6 : buffer<2x2xi32>
  %19 = to_tensor %16 : tensor<2x2xi32>
  %20 = rand : i32
  %21 = const 2 : i32
  %22 = div %21, %20 : i32
  %23 = view_index %18, %6 axis=0 : buffer<2xi32>
  %24 = const -1 : i64
  store %23, %22, %24
  return %19, %18, %15, %7, %7, %9, %15, %19
}
