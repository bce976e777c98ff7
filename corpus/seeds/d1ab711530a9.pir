passfuzz 1
passes licm,shuffle,batch-mm{least=6},const-pool,licm
input -4, 0.9999999999999999, 6.0, 35.0, [5.0, -4.0]
input 6, 3.0, 5.0, 4.0, {offset=0 strides=[2]} [3.0, 0.0]
input 9223372036854775807, -6.0, -1.7976931348623157e+308, nan, [-4.0, -1.0]
input 12, 0.9999999999999999, 7.0, 1.0000000000000002, {offset=1} [4.0, 3.0]
input 6, 7.0, -7.0, 31.0, [30.0, -5.0]

type T10 = T10a(f64) | T10b

func @main(%0: i64, %1: f64, %2: f64, %3: f64, %4: buffer<2xf64>) -> bool, bool, ref<buffer<2xf64>>, T10, i8, bool, i8, i8, i8, i8, i8, i8, f64, f64, f64, f64, f64, f64, bool, bool, bool {
  %5 = ref_new %4 : ref<buffer<2xf64>>
  %6 = ref_read %5 : buffer<2xf64>
  %7 = ref_new %6 : ref<buffer<2xf64>>
  %8 = const 1.0 : f64
  %9 = lt %3, %8 : bool
  %10 = const 4 : i8
  %11 = const 0 : i8
  store %6, %3, %0
  %12 = uconvert %6 : buffer<2xf64>
  %13 = const [9, -128] : tensor<2xi8>
  %14 = const [2, 89] : tensor<2xi8>
  %15 = ge %14, %13 : tensor<2xbool>
  %16 = not %15 : tensor<2xbool>
  store %6, %3, %0
  %17 = uconvert %6 : buffer<2xf64>
  %18 = const [9, -128] : tensor<2xi8>
  %19 = const [2, 89] : tensor<2xi8>
  %20 = ge %19, %18 : tensor<2xbool>
  %21 = not %20 : tensor<2xbool>
  %22 = udiv %10, %11 : i8
  %23 = const 0 : i8
  %24 = max %22, %23 : i8
  %25 = const 0 : i8
  %26 = max %24, %25 : i8
  %27 = const 1 : i8
  %28 = add %27, %26 : i8
  %29 = load %6, %0 : f64
  %30, %31 = call @f1() : i8, i8
  %32 = load %6, %0 : f64
  %33 = select %9, %32, %29 : f64
  %34 = uconvert %33 : i8
  store %6, %32, %0
  %35, %36 = call @f1() : i8, i8
  print %36
  %37 = load %6, %0 : f64
  %38 = construct T10a(%37) : T10
  copy_into %6, %6
  %39 = tuple %7, %5, %9 : tuple<ref<buffer<2xf64>>, ref<buffer<2xf64>>, bool>
  %40, %41 = if %9 : f64, tuple<ref<buffer<2xf64>>, ref<buffer<2xf64>>, bool> {
    yield %2, %39
  } else {
    %42 = const 0.0 : f64
    %43 = uconvert %42 : i8
    %44 = le %34, %43 : bool
    %45 = tuple %7, %5, %44 : tuple<ref<buffer<2xf64>>, ref<buffer<2xf64>>, bool>
    yield %42, %45
  }
  %46 = project %41 index=1 : ref<buffer<2xf64>>
  %47 = le %40, %37 : bool
  ref_write %46, %6
  %48 = abs %33 : f64
  %49 = sqrt %48 : f64
  %50 = ref_read %46 : buffer<2xf64>
  ref_write %46, %50
  %51 = abs %49 : f64
  %52 = sqrt %51 : f64
  %53 = convert %52 : bool
  %54 = convert %52 : bool
  %55 = select %47, %54, %54 : bool
  %56 = umax %10, %31 : i8
  %57 = ge %56, %30 : bool
  return %57, %55, %46, %38, %28, %9, %22, %24, %26, %28, %30, %31, %33, %37, %48, %49, %51, %52, %53, %55, %57
}

func @f1() -> i8, i8 {
  %0 = const 1 : i8
  %1 = const 0 : i8
  %2 = min %0, %1 : i8
  %3 = const 1 : i8
  %4 = and %2, %3 : i8
  return %4, %4
}
