passfuzz 1
passes cond-motion{layout-sensitive full search='0,0,3,2;1,3,2,0;2,0,2,1;3,1,-3,2;3,0,0,1;4,2,3,1;6,1,-1,0;6,0,2,1;7,0,-3,1'},fuse{size=38},tuple-simplify,cse,unroll{factor=6}
input 1, 4.0, ref(0.0), 5.0, [[2.0, 2.0, 5.0], [3.0, 4.0, 7.0]]
input 115, 5.0, ref(6.0), -83.0, [[-6.0, -1.0, 0.5], [4.0, nan, -0.0]]
input 4, 3.0, ref(1.5), -0.1, [[-0.602, -1.0, 6.0], [7.0, 5.0, 7.0]]
input 2, 121.0, ref(-5.0), 0.602, [[6.0, 6.91, 5.0], [0.602, 4.0, 90.0]]

func @main(%0: i64, %1: bf16, %2: ref<bf16>, %3: bf16, %4: tensor<2x3xbf16>) -> bf16, buffer<2x3xbf16>, tuple<tensor<2x2xbf16>, tensor<2x2xbf16>>, i64, bf16 {
  %5 = transpose %4 perm=[0, 1] : tensor<2x3xbf16>
  %6 = const 0 : i64
  %7 = sub %0, %6 : i64
  %8 = sub %7, %0 : i64
  %9 = const -5 : i64
  %10 = min %9, %8 : i64
  %11 = const 2.0 : tensor<3x2xbf16>
  %12 = matmul %5, %11 : tensor<2x2xbf16>
  %13 = const 0.5 : tensor<2x2xbf16>
  %14 = tuple %12, %13 : tuple<tensor<2x2xbf16>, tensor<2x2xbf16>>
  %15 = const 1 : i64
  %16 = min %15, %10 : i64
  %17 = alloc %3 : buffer<2x3xbf16>
  %18 = const 2.0 : bf16
  store %17, %18, %16, %16
  %19 = from_elements %1, %1, %3, %18, %3, %3 : tensor<2x3xbf16>
  %20 = extract %19, %16, %16 : bf16
  return %20, %17, %14, %8, %20
}
