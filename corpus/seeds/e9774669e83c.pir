passfuzz 1
passes dce,const-prop,inline
input 2, [[[1.0], [2.0], [1.0]], [[3.0], [6.0], [5.0]]], [[[true], [true], [false]], [[true], [false], [true]]], [true, false, false], [6.0, 6.0, 5.0]
input 7, [[[0.1], [-6.0], [-3.0]], [[-2.0], [1.5], [0.25]]], [[[true], [false], [false]], [[false], [true], [false]]], [false, true, true], [6.0, 65.0, 112.0]
input 4, [[[4.0], [74.0], [4.0]], [[0.602], [-5.0], [0.25]]], [[[true], [true], [false]], [[true], [false], [false]]], {offset=0 strides=[2]} [false, true, false], [1.0, -5.0, 0.602]
input -6, [[[-0.301], [7.0], [43.0]], [[0.0], [32.0], [0.0]]], [[[false], [true], [true]], [[true], [false], [false]]], {offset=4} [false, true, false], [5.0, 0.0, 81.0]

func @main(%0: i64, %1: tensor<2x3x1xbf16>, %2: tensor<2x3x1xbool>, %3: buffer<3xbool>, %4: tensor<3xbf16>) -> i64, ref<i64>, ref<i64>, buffer<2x3x1xbool>, buffer<2x3x1xbool>, i64, i64, bool {
  %5 = const 3 : i64
  %6 = and %0, %5 : i64
  %7 = const 0 : i64
  %8 = gt %6, %7 : bool
  %9 = if %8 : i64 {
    %10 = urem %0, %6 : i64
    yield %10
  } else {
    yield %0
  }
  %11 = ref_new %9 : ref<i64>
  ref_write %11, %7
  %12 = urem %6, %5 : i64
  store %3, %8, %12
  %13 = xor %9, %12 : i64
  %14 = div %13, %6 : i64
  %15 = closure %16() : fn() -> (ref<i64>) {
    yield %11
  }
  %17 = apply %15 : ref<i64>
  %18, %19 = call @f1(%17) : buffer<2x3x1xbool>, ref<i64>
  %20 = const 1 : i64
  %21 = and %14, %20 : i64
  %22 = const 2 : i64
  %23, %24, %25, %26 = for %7, %21, %22, %19, %17, %11, %8 : ref<i64>, ref<i64>, ref<i64>, bool do(%27: i64, %28: ref<i64>, %29: ref<i64>, %30: ref<i64>, %31: bool) {
    %32 = load %18, %12, %22, %27 : bool
    %33 = convert %32 : f64
    %34 = convert %33 : bool
    %35 = xor %31, %34 : bool
    yield %28, %30, %30, %35
  }
  %36 = ref_read %25 : i64
  %37 = const 2 : i64
  %38 = umin %37, %36 : i64
  %39 = mul %13, %38 : i64
  %40 = closure %41(%42: i64) : fn(i64) -> () {
    %43 = const 9223372036854775795 : i64
    %44 = const 9223372036854775807 : i64
    %45 = const 3 : i64
    %46 = for %43, %44, %45, %2 : tensor<2x3x1xbool> do(%47: i64, %48: tensor<2x3x1xbool>) {
      %49 = extract %48, %12, %22, %7 : bool
      %50 = xor %49, %26 : bool
      %51 = insert %48, %50, %12, %22, %7 : tensor<2x3x1xbool>
      yield %51
    }
    inplace %18, %46 combine=xor
    yield
  }
  apply %40, %39
  return %39, %24, %23, %18, %18, %12, %14, %26
}

func @f1(%0: ref<i64>) -> buffer<2x3x1xbool>, ref<i64> {
  %1 = const 0.0 : bf16
  %2 = alloc %1 : buffer<2x3x1xbf16>
  %3 = add %2, %2 : buffer<2x3x1xbf16>
  %4 = sub %3, %3 : buffer<2x3x1xbf16>
  %5 = uconvert %4 : buffer<2x3x1xbool>
  return %5, %0
}
