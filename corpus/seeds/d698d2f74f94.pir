passfuzz 1
passes const-prop,const-pool,shuffle,tuple-simplify
input -70, false, [true, false]
input 6, true, [true, true]
input -9223372036854775808, false, [false, true]
input 1, true, [false, false]

func @main(%0: i64, %1: bool, %2: tensor<2xbool>) -> bf16, ref<buffer<2xbool>>, tensor<2xbool> {
  %3 = const 2 : i64
  %4 = const -2 : i64
  %5 = gt %0, %4 : bool
  %6 = select %5, %0, %3 : i64
  %7 = const -1.0 : bf16
  %8 = rsqrt %7 : bf16
  %9 = const 1 : i64
  %10 = and %6, %9 : i64
  %11 = switch %10 : buffer<2xbool> case 0 {
    %12 = alloc %5 : buffer<2xbool>
    %13 = view_reshape %12 : buffer<2xbool>
    yield %13
  } default {
    %14 = const -6.0 : bf16
    %15 = call @f1(%14, %8, %8) : bf16
    %16 = to_buffer %2 : buffer<2xbool>
    print %15
    yield %16
  }
  %17 = ref_new %11 : ref<buffer<2xbool>>
  ref_write %17, %11
  %18 = copy %2 layout=1 : tensor<2xbool>
  %19 = copy %18 layout=1 : tensor<2xbool>
  %20 = abs %8 : bf16
  %21 = rsqrt %20 : bf16
  %22 = ne %8, %21 : bool
  if %22 {
    %23 = ref_new %11 : ref<buffer<2xbool>>
    %24 = ref_read %23 : buffer<2xbool>
    ref_write %17, %24
    yield
  } else {
    yield
  }
  %25 = if %1 : bf16 {
    yield %8
  } else {
    %26 = call @f1(%20, %20, %20) : bf16
    yield %26
  }
  %27 = convert %25 : bf16
  return %27, %17, %19
}

func @f1(%0: bf16, %1: bf16, %2: bf16) -> bf16 {
  %3 = closure %4() : fn() -> (bf16) {
    %5 = const [true, false] : tensor<2xbool>
    %6 = convert %1 : i64
    %7 = const 1 : i64
    %8 = and %6, %7 : i64
    %9 = extract %5, %8 : bool
    %10 = convert %9 : bf16
    %11 = add %2, %10 : bf16
    yield %11
  }
  %12 = apply %3 : bf16
  %13 = mul %12, %2 : bf16
  return %13
}
