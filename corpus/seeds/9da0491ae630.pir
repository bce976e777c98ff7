passfuzz 1
passes fuse{size=16},cond-motion{layout-sensitive search='0,0,3,1;1,2,1,0;2,3,0,0;3,1,3,2;5,3,-2,0;6,0,2,2;7,2,3,2;7,3,2,1'},const-pool,dce{inline-once}
input 3, 1, 3
input 1, 0, 0
input 6, 46, -5
input 2, 4, 5

func @main(%0: i64, %1: i64, %2: i64) -> tensor<3xf64>, bool, i64, i64 {
  %3 = add %0, %2 : i64
  %4 = mul %1, %3 : i64
  %5 = const 1 : i64
  %6 = ushr %5, %4 : i64
  %7 = sub %6, %4 : i64
  %8 = neg %7 : i64
  %9 = list %8, %7, %2 : list<i64>
  %10 = const 3 : i64
  %11 = urem %3, %10 : i64
  %12 = list_get %9, %11 : i64
  list_append %9, %12
  %13 = list_get %9, %11 : i64
  %14 = const 1 : i64
  %15 = ge %13, %14 : bool
  %16 = select %15, %13, %3 : i64
  %17 = list : list<i64>
  list_append %17, %16
  %18 = const -32768 : i64
  list_append %17, %18
  %19 = const 1 : i64
  %20 = and %8, %19 : i64
  %21 = list_get %17, %20 : i64
  %22 = const 0 : i64
  %23 = list_get %17, %22 : i64
  %24 = const 3 : i64
  list_append %17, %24
  %25 = const [121, 3, 0] : tensor<3xi64>
  %26 = to_buffer %25 : buffer<3xi64>
  %27 = const 1 : i64
  %28 = and %23, %19 : i64
  store %26, %27, %28
  store %26, %21, %28
  %29 = extract %25, %22 : i64
  %30 = eq %29, %6 : bool
  %31 = load %26, %22 : i64
  %32 = const -1 : i64
  %33 = ugt %31, %32 : bool
  copy_into %26, %25
  inplace %26, %25 combine=div
  %34 = const true : bool
  %35 = and %33, %34 : bool
  %36 = all_reduce %35 combine=xor channel=1 : bool
  %37 = select %33, %36, %30 : bool
  %38 = to_buffer %25 : buffer<3xi64>
  %39 = const [-0.75, 5.0, 99.0] : tensor<3xf64>
  %40 = abs %39 : tensor<3xf64>
  %41 = rsqrt %40 : tensor<3xf64>
  %42 = list_len %17 : i64
  %43 = urem %42, %42 : i64
  %44 = list_get %17, %43 : i64
  %45 = to_tensor %26 : tensor<3xi64>
  %46 = convert %45 : tensor<3xf64>
  %47 = add %41, %46 : tensor<3xf64>
  %48 = to_tensor %38 : tensor<3xi64>
  %49 = convert %48 : tensor<3xf64>
  %50 = add %47, %49 : tensor<3xf64>
  %51 = convert %44 : bool
  %52 = xor %37, %51 : bool
  return %50, %52, %31, %43
}
