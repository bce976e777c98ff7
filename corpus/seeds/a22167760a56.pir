passfuzz 1
passes simplify,cse,simplify,fuse
input 16, ({offset=2 strides=[2, 2]} [[0.1], [inf], [-7.0], [-4.0], [2.0]], 72.0)
input 1, ([[-74.0], [-112.0], [2.0], [7.0], [52.0]], 5.0)
input -6, ({offset=1} [[-1.75], [4.0], [29.25], [4.0], [1.75]], -3.0)
input 6, ({offset=1} [[3.0], [4.0], [3.0], [6.0], [1.0]], 3.0)

func @main(%0: i64, %1: tuple<buffer<5x1xf32>, f32>) -> tensor<1x2x1xf32>, tensor<1x1xf32>, tensor<5xf32>, buffer<10xf32>, tensor<5x2x1xf32>, tensor<1x2x1xf32> {
  %2 = const 1.0 : f32
  %3 = alloc %2 : buffer<5xf32>
  %4 = const [0.0, -27.0, 5.0, 4.0, 0.0] : tensor<5xf32>
  %5 = to_buffer %4 : buffer<5xf32>
  %6 = list %3, %5 : list<buffer<5xf32>>
  %7 = concat_list %6 axis=0 : buffer<10xf32>
  %8 = const 1.8446746e+19 : f32
  %9 = const 5 : i64
  %10 = urem %0, %9 : i64
  %11 = insert %4, %8, %10 : tensor<5xf32>
  %12 = const 0.0 : f32
  %13 = from_elements %2, %8, %8, %8, %8, %8, %2, %2, %12, %12 : tensor<5x2x1xf32>
  %14 = const 1 : i64
  %15 = const 0 : i64
  %16 = extract_slice %13, %10, %14, %15 : tensor<1x2x1xf32>
  %17 = insert_slice %16, %16, %15, %15, %15 : tensor<1x2x1xf32>
  %18 = reduce %17 combine=min axis=1 : tensor<1x1xf32>
  %19 = extract_slice %17, %15, %15, %15 : tensor<1x2x1xf32>
  %20 = const 0.0 : tensor<1xf32>
  inplace %7, %20 combine=add
  return %19, %18, %11, %7, %13, %17
}
