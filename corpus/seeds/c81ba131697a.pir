passfuzz 1
passes licm,shuffle,batch-mm{least=6},const-pool
input -4, 0.9999999999999999, 6.0, 35.0, [5.0, -4.0]
input 6, 3.0, 5.0, 4.0, {offset=0 strides=[2]} [3.0, 0.0]
input 9223372036854775807, -6.0, -1.7976931348623157e+308, nan, [-4.0, -1.0]
input 12, 0.9999999999999999, 7.0, 1.0000000000000002, {offset=1} [4.0, 3.0]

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
  %32 = reshape %17 : buffer<2xf64>
  %33 = broadcast %32 : buffer<2xf64>
  %34 = rem %31, %28 : i8
  %35 = load %33, %0 : f64
  %36 = select %9, %35, %29 : f64
  %37 = uconvert %36 : i8
  store %6, %35, %0
  %38, %39 = call @f1() : i8, i8
  print %39
  %40 = load %6, %0 : f64
  %41 = construct T10a(%40) : T10
  copy_into %6, %6
  %42 = tuple %7, %5, %9 : tuple<ref<buffer<2xf64>>, ref<buffer<2xf64>>, bool>
  ref_write %5, %6
  %43 = abs %36 : f64
  %44 = sqrt %43 : f64
  %45 = ref_read %5 : buffer<2xf64>
  ref_write %5, %45
  %46 = abs %44 : f64
  %47 = sqrt %46 : f64
  %48 = convert %47 : bool
  %49 = convert %47 : bool
  %50 = select %9, %49, %49 : bool
  %51 = umax %10, %31 : i8
  %52 = ge %51, %30 : bool
  return %52, %50, %5, %41, %28, %9, %22, %24, %26, %28, %30, %31, %36, %40, %43, %44, %46, %47, %48, %50, %52
}

func @f1() -> i8, i8 {
  %0 = const 1 : i8
  %1 = const 0 : i8
  %2 = min %0, %1 : i8
  %3 = const 1 : i8
  %4 = const -0.0 : f32
  %5 = const 1.0 : f32
  %6 = mul %4, %5 : f32
  %7 = const [0, 7] : tensor<2xi8>
  %8 = to_buffer %7 : buffer<2xi8>
  fill %8, %2
  %9 = and %2, %3 : i8
  return %9, %9
}
