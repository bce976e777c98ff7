passfuzz 1
passes tuple-simplify,outline{size=38},const-prop
input 1, 0.0
input 2, 6.0
input 116, -0.6
input 2, 0.0

type T17 = T17a(f64, f32) | T17b(f64, f64)

func @main(%0: i64, %1: f64) -> bf16, buffer<1xf64>, f32, list<list<f32>>, ref<buffer<1xf64>>, buffer<1xf32>, tensor<1xf32>, f64, f64, bool, f32, bool, tensor<1xf32>, i8, f32, i8 {
  %2 = const -5 : i64
  %3 = list %2, %2 : list<i64>
  %4 = const 0 : i64
  list_set %3, %4, %0
  %5 = list_get %3, %0 : i64
  print %5
  %6 = umin %2, %4 : i64
  %7 = tuple %6, %1 : tuple<i64, f64>
  %8 = project %7 index=0 : i64
  %9 = umin %2, %4 : i64
  %10 = mul %9, %8 : i64
  %11 = eq %6, %0 : bool
  %12 = select %11, %10, %5 : i64
  %13 = const 0 : i64
  %14 = const 2 : i64
  %15 = const 1 : i64
  %16 = for %13, %14, %15, %11 : bool do(%17: i64, %18: bool) {
    %19 = const -3.0 : f64
    %20 = const 0 : i64
    %21 = const 1 : i64
    %22 = const 1 : i64
    %23 = for %20, %21, %22, %11 : bool do(%24: i64, %25: bool) {
      %26 = le %19, %1 : bool
      yield %26
    }
    yield %23
  }
  %27 = const 0.0 : f32
  %28 = alloc %27 : buffer<1xf32>
  %29 = to_tensor %28 : tensor<1xf32>
  %30 = rand : f64
  %31 = const 1.0 : f64
  %32 = uconvert %2 : f32
  %33 = const 1.0 : tensor<1xf32>
  %34 = const -7.1 : tensor<1xf32>
  %35 = div %33, %34 : tensor<1xf32>
  %36 = min %35, %29 : tensor<1xf32>
  %37 = alloc %32 : buffer<1xf32>
  %38 = const 2.0 : tensor<1xf64>
  %39 = to_buffer %38 : buffer<1xf64>
  %40 = construct T17b(%30, %1) : T17
  %41 = ref_new %39 : ref<buffer<1xf64>>
  %42 = project %7 index=0 : i64
  %43 = tuple %42, %31 : tuple<i64, f64>
  %44 = project %43 index=1 : f64
  %45 = tuple %42, %44 : tuple<i64, f64>
  ref_write %41, %39
  inplace %37, %28 combine=add
  %46 = list %32, %32 : list<f32>
  %47 = list %46, %46, %46 : list<list<f32>>
  %48 = convert %1 : i8
  %49 = uconvert %48 : f32
  %50 = const -128 : i8
  %51 = const 1 : i8
  %52 = const 1 : i8
  %53 = const 1 : i8
  %54 = sub %48, %50 : i8
  %55 = sub %54, %51 : i8
  %56 = not %55 : i8
  %57 = sub %56, %52 : i8
  %58 = sub %57, %53 : i8
  %59 = ge %4, %4 : bool
  assert %59 code=9
  %60 = sub %56, %52 : i8
  %61 = sub %54, %58 : i8
  %62 = to_buffer %38 : buffer<1xf64>
  %63 = le %60, %58 : bool
  %64 = uconvert %63 : bf16
  return %64, %62, %49, %47, %41, %37, %36, %31, %30, %16, %49, %16, %35, %48, %49, %57
}
