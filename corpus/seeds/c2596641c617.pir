passfuzz 1
passes inline{size=270},inline,simplify,outline{size=3}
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
input 12
input 13
input 14
input 15

type T12 = T12a(bf16) | T12b(f64)

func @main(%n: i64) -> i64 {
  %0 = const -4 : i64
  %1 = min %0, %n : i64
  %2 = convert %1 : bool
  %3 = uconvert %2 : f64
  %4 = uconvert %2 : bf16
  %5 = uconvert %4 : f64
  %6 = construct T12b(%5) : T12
  %7 = match %6 : f64 case T12a(%8: bf16) {
    %9 = uconvert %8 : f64
    %10 = add %9, %5 : f64
    yield %10
  } case T12b(%11: f64) {
    %12 = add %11, %3 : f64
    yield %12
  }
  %one = const 1 : i64
  %13 = switch %one : i64 case 0 {
    yield %one
  } case 1 {
    %14 = gt %n, %one : bool
    %15 = if %14 : i64 {
      %16 = const 32768 : i64
      %17 = alloc %16 : buffer<2x3xi64>
      %18 = sub %n, %one : i64
      %19 = shr %18, %one : i64
      %20 = call @main(%18) : i64
      %21 = ne %18, %20 : bool
      %22 = const -9223372036854775808 : tensor<3x3xi64>
      %23 = add %22, %one : tensor<3x3xi64>
      %24 = to_buffer %23 : buffer<3x3xi64>
      %25 = ref_new %24 : ref<buffer<3x3xi64>>
      %26 = ref_read %25 : buffer<3x3xi64>
      %27 = const 63 : i64
      %28 = and %24, %27 : buffer<3x3xi64>
      %29 = add %26, %26 : buffer<3x3xi64>
      %30 = mul %7, %5 : f64
      %31 = mul %7, %5 : f64
      %32 = pow %7, %5 : f64
      copy_into %26, %22
      %33 = broadcast %32 : tensor<3x3xf64>
      %34 = const 7 : i64
      %35 = min %19, %34 : i64
      %36 = const 0 : i64
      %37 = max %35, %36 : i64
      %38 = ge %37, %36 : bool
      assert %38 code=2
      %39 = call @main(%19) : i64
      %40 = umax %18, %39 : i64
      yield %40
    } else {
      yield %one
    }
    yield %15
  } default {
    yield %one
  }
  return %13
}
