passfuzz 1
passes fuse{size=30},batch-mm{least=2},batch-mm,shuffle{seed=363248}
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
input 7
input 13
input 14
input 15

func @main(%n: i64) -> i64 {
  %one = const 1 : i64
  %more = gt %n, %one : bool
  %r = if %more : i64 {
    %n1 = sub %n, %one : i64
    %n2 = sub %n1, %one : i64
    %a = call @main(%n1) : i64
    %0 = const 0 : i64
    %1 = mul %n1, %0 : i64
    %2 = add %1, %n1 : i64
    %3 = list %1, %2, %2 : list<i64>
    %4 = const -5 : i64
    %5 = list %n2, %4, %4 : list<i64>
    %6 = all_reduce %2 combine=add channel=1 : i64
    %7 = alloc %6 : buffer<4xi64>
    %8 = shl %2, %6 : i64
    %9 = and %8, %4 : i64
    list_append %3, %9
    %10 = ref_new %a : ref<i64>
    %11 = const 1 : i64
    %12 = and %6, %11 : i64
    list_set %3, %12, %12
    copy_into %7, %7
    inplace %7, %6 combine=umin
    %13 = add %6, %n : i64
    %14 = const -0.0 : tensor<3xf32>
    %15 = const [0.6, 0.0, 6.0] : tensor<3xf32>
    %16 = pow %14, %15 : tensor<3xf32>
    %17 = const 0.0 : tensor<5x3xf32>
    %18 = const 1.25 : tensor<3x3xf32>
    %19 = matmul %17, %18 : tensor<5x3xf32>
    %20 = matmul %17, %18 : tensor<5x3xf32>
    %21 = div %a, %0 : i64
    %22 = convert %21 : f32
    %23 = tuple %n1, %22, %21 : tuple<i64, f32, i64>
    yield %a
  } else {
    yield %one
  }
  return %r
}
