passfuzz 1
passes cse,const-pool,const-prop,cse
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
input 297332446769490044
input 11
input 12
input 13
input 14
input 15

func @main(%n: i64) -> i64 {
  %0 = const -1 : i64
  %1 = const -9164703443739025929 : i64
  %2 = const [[-562949953421312, 7], [1, -11]] : tensor<2x2xi64>
  %3 = const [0, 3] : tensor<2xi64>
  %4 = add %2, %3 : tensor<2x2xi64>
  %5 = const [[7, 7], [7, 1]] : tensor<2x2xi64>
  %6 = lt %4, %5 : tensor<2x2xbool>
  %7 = xor %n, %0 : i64
  %8 = uconvert %7 : bf16
  %9 = convert %7 : bf16
  %10 = ref_new %9 : ref<bf16>
  %11 = ref_read %10 : bf16
  %12 = alloc %1 : buffer<3x2xi64>
  %13 = list %12, %12, %12, %12 : list<buffer<3x2xi64>>
  %14 = list_len %13 : i64
  %15 = urem %14, %14 : i64
  %16 = list_get %13, %15 : buffer<3x2xi64>
  %17 = const 2 : tensor<2x3xi64>
  %18 = to_buffer %17 : buffer<2x3xi64>
  %19 = matmul %12, %18 : buffer<3x3xi64>
  %20 = convert %19 : buffer<3x3xi8>
  %21 = div %20, %20 : buffer<3x3xi8>
  %22 = const -1 : i8
  %23 = and %21, %22 : buffer<3x3xi8>
  %24 = const 6 : tensor<2x2x2xi64>
  %25 = add %24, %n : tensor<2x2x2xi64>
  %26 = to_buffer %25 : buffer<2x2x2xi64>
  %27 = transpose %26 perm=[1, 0, 2] : buffer<2x2x2xi64>
  %28 = view_index %12, %n axis=1 : buffer<3xi64>
  %29 = const 1 : i64
  store %12, %n, %29, %n
  %more = gt %n, %n : bool
  return %n
}
