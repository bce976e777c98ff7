passfuzz 1
passes inline{size=163},cse,const-prop,cse,cse,shuffle,unroll{trips=3},inline{size=336}
input 0
input 1
input 2
input 15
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
input 0

type T12 = T12a(bf16) | T12b(f64)

func @main(%n: i64) -> i64 {
  %0 = const -4 : i64
  %1 = min %0, %n : i64
  %2 = convert %n : bool
  %3 = uconvert %2 : f64
  %4 = uconvert %2 : bf16
  %5 = uconvert %3 : i32
  %6 = const 16 : i32
  %7 = mul %5, %6 : i32
  %8 = add %7, %5 : i32
  %9 = tuple %8, %7 : tuple<i32, i32>
  %10 = const -1.0 : f64
  %11 = const [0.0, 5.0] : tensor<2xbf16>
  %12 = uconvert %4 : f64
  %13 = construct T12b(%12) : T12
  %14 = ref_new %12 : ref<f64>
  ref_write %14, %3
  %15 = convert %12 : f64
  %16 = const 2.0 : f64
  %17 = convert %15 : f64
  %18 = eq %15, %17 : bool
  %19 = const 0 : i32
  %20 = const 3 : i32
  %21 = const 1 : i32
  %22, %23, %24 = for %19, %20, %21, %18, %7, %21 : bool, i32, i32 do(%25: i32, %26: bool, %27: i32, %28: i32) {
    %29 = xor %26, %2 : bool
    yield %29, %27, %20
  }
  print %24
  %30 = broadcast %23 : tensor<3x2x2x1xi32>
  %31 = const 6.0 : f64
  %32 = div %17, %15 : f64
  %33 = const 1.0000000000000002 : f64
  %34 = max %32, %17 : f64
  %35 = min %34, %17 : f64
  %36 = rem %35, %33 : f64
  %37 = rem %12, %36 : f64
  %38 = abs %34 : f64
  %39 = select %22, %15, %37 : f64
  %40 = const -1.0 : bf16
  %41 = mul %40, %4 : bf16
  %42 = match %13 : f64 case T12a(%43: bf16) {
    %44 = uconvert %43 : f64
    %45 = add %12, %44 : f64
    yield %45
  } case T12b(%46: f64) {
    %47 = add %46, %3 : f64
    yield %47
  }
  %one = const 1 : i64
  %48 = switch %one : i64 case 0 {
    yield %one
  } case 1 {
    %49 = gt %n, %one : bool
    %50, %51 = if %49 : i64, bool {
      %52 = const 1 : i64
      %53 = alloc %52 : buffer<2x3xi64>
      %54 = sub %n, %one : i64
      %55 = shr %54, %one : i64
      %56 = call @main(%54) : i64
      %57 = ne %54, %56 : bool
      %58 = const -9223372036854775808 : tensor<3x3xi64>
      %59 = add %58, %one : tensor<3x3xi64>
      %60 = to_buffer %59 : buffer<3x3xi64>
      %61 = ref_new %60 : ref<buffer<3x3xi64>>
      %62 = ref_read %61 : buffer<3x3xi64>
      %63 = const 63 : i64
      %64 = and %60, %63 : buffer<3x3xi64>
      %65 = add %62, %64 : buffer<3x3xi64>
      %66 = call @main(%55) : i64
      %67 = umax %54, %66 : i64
      yield %67, %49
    } else {
      yield %one, %2
    }
    print %51
    yield %50
  } default {
    yield %one
  }
  return %48
}
