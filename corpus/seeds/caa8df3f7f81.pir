passfuzz 1
passes simplify,batch-mm,inline{size=405},batch-mm
input [[1, 2], [3, 4], [5, 6]], [7, 8]
input &1 [[1, 2147483647], [3, 4], [5, 6]], &1 [1, 2147483647]
input &1 {offset=0 strides=[4, 2]} [[1, 100], [3, 8388608], [5, -2147483647]], &1 {offset=4} [3, 2147483647]

func @main(%m: buffer<3x2xi32>, %other: buffer<2xi32>) -> tensor<2xi32> {
  %0 = rand : f64
  %1 = const 256.0 : f64
  %2 = mul %0, %1 : f64
  %3 = const 31.0 : f64
  %4 = min %2, %3 : f64
  %5 = list %4 : list<f64>
  %6 = const 0 : i64
  %7 = list_get %5, %6 : f64
  %8 = rand : tensor<4xf64>
  %9 = const -1 : i64
  %10 = extract %8, %9 : f64
  %11 = const 2 : i64
  %12 = extract_slice %8, %11 : tensor<2xf64>
  %13 = const 31 : i32
  %14 = and %m, %13 : buffer<3x2xi32>
  %15 = uconvert %14 : buffer<3x2xf64>
  %16 = uconvert %15 : buffer<3x2xi32>
  %17 = rand : i8
  %18 = ref_new %17 : ref<i8>
  %19 = ref_new %17 : ref<i8>
  %20 = ref_new %19 : ref<ref<i8>>
  ref_write %20, %18
  %21 = ref_read %20 : ref<i8>
  %22 = ref_read %18 : i8
  %23 = ref_read %21 : i8
  %24 = const -1 : i8
  %zero = const 0 : i32
  fill %other, %zero
  %one = const 262144 : i64
  %25 = const 0 : tensor<1x1xi8>
  %26 = const 0 : i64
  %27 = convert %23 : i64
  %28 = extract %25, %26, %27 : i8
  %29 = const 1 : i64
  %30 = view_slice %m, %26, %29 steps=[2, 2] : buffer<1x1xi32>
  %31 = const 0 : tensor<2xi32>
  %32 = to_buffer %31 : buffer<2xi32>
  %33 = add %other, %32 : buffer<2xi32>
  %34 = shr %33, %other : buffer<2xi32>
  %35 = div %34, %33 : buffer<2xi32>
  %rows = const 3 : i64
  %36 = switch %27 : buffer<2xi32> case 0 {
    %37 = const 2 : i64
    %38 = view_index %m, %37 axis=0 : buffer<2xi32>
    yield %38
  } case 1 {
    %39 = const 2 : i64
    %40 = view_index %m, %39 axis=0 : buffer<2xi32>
    yield %40
  } default {
    %41 = const 2 : i64
    %42 = view_index %m, %41 axis=0 : buffer<2xi32>
    yield %42
  }
  %total = to_tensor %36 : tensor<2xi32>
  return %total
}
