passfuzz 1
passes tuple-simplify,const-pool
input 0, 0.0, &1 [2.0], &1 [2.0]
input 8301189099335619853, 4.0, [1.7976931348623157e+308], [0.25]
input 0, 7.0, [-0.4], {offset=1} [0.0]
input 7, -4.0, &1 {offset=0 strides=[2]} [-1.75], &1 [-1.75]
input 5, 3.0, &1 [2.0], &1 [2.0]
input 9223372036854775807, -0.0, &1 [-4.94065645841247e-324], &1 {offset=4} [7.0]
input 38, 2.0, &1 {offset=0 strides=[2]} [1.0], &1 {offset=0 strides=[2]} [1.0]
input 0, 6.0, &1 [-6.0], &1 [-6.0]
input 5, 5.0, &1 {offset=3} [2.0], &1 {offset=3} [2.0]
input 2993157535022349732, 1.7976931348623157e+308, &1 [41.0], &1 {offset=0 strides=[2]} [41.0]
input 3, 1.25, {offset=0 strides=[2]} [-0.75], [31.5]
input -1, 48.0, &1 [4.0], &1 [4.0]
input 5, 5.0, &1 [4.0], &1 [4.0]
input -9223372036854775808, 3.0, &1 [3.0], &1 [3.0]
input 7, 8.9, [0.25], {offset=1 strides=[2]} [6.0]
input -68719476736, 7.0, &1 {offset=2 strides=[2]} [2.0], &1 {offset=1 strides=[2]} [3.0]
input 6, 0.0, [7.0], [2.0]
input -98, -2.2250738585072014e-308, &1 {offset=0 strides=[2]} [-4.0], &1 [-4.0]

func @main(%0: i64, %1: f64, %2: buffer<1xf64>, %3: buffer<1xf64>) -> buffer<1xbool>, buffer<1xf64>, buffer<1xf64>, buffer<1xf64>, buffer<1xf64>, buffer<1xf64>, i32 {
  %4 = list %3 : list<buffer<1xf64>>
  %5 = concat_list %4 axis=0 : buffer<1xf64>
  %6 = list %5 : list<buffer<1xf64>>
  %7 = to_tensor %5 : tensor<1xf64>
  inplace %5, %7 combine=div
  %8 = concat_list %6 axis=0 : buffer<1xf64>
  call @f1(%8, %2)
  inplace %8, %8 combine=sub
  %9 = const 6.0 : f64
  %10 = sub %5, %8 : buffer<1xf64>
  %11 = convert %1 : i32
  %12 = const 3 : i32
  %13 = urem %11, %12 : i32
  %14 = switch %13 : buffer<1xf64> case 0 {
    yield %5
  } case 1 {
    %15 = to_buffer %7 : buffer<1xf64>
    yield %15
  } default {
    yield %5
  }
  %16 = const 3 : i64
  %17 = and %0, %16 : i64
  %18 = const 7 : i64
  %19 = const 4 : i64
  for %17, %18, %19 do(%20: i64) {
    copy_into %14, %7
    yield
  }
  %21 = min %10, %9 : buffer<1xf64>
  %22 = neg %21 : buffer<1xf64>
  %23 = const 0.3 : f64
  %24 = rem %10, %23 : buffer<1xf64>
  %25, %26, %27 = call @f2(%24, %19) : buffer<1xf64>, buffer<1xf64>, buffer<1xf64>
  %28 = const 1.0 : f64
  %29 = gt %26, %28 : buffer<1xbool>
  %30 = le %17, %16 : bool
  assert %30 code=3
  return %29, %27, %25, %24, %22, %14, %13
}

func @f1(%0: buffer<1xf64>, %1: buffer<1xf64>) {
  %2 = const 0 : i64
  %3 = const 4 : i64
  %4 = const 1 : i64
  %5, %6 = for %2, %3, %4, %0, %1 : buffer<1xf64>, buffer<1xf64> do(%7: i64, %8: buffer<1xf64>, %9: buffer<1xf64>) {
    yield %9, %8
  }
  inplace %0, %5 combine=add
  return
}

func @f2(%0: buffer<1xf64>, %1: i64) -> buffer<1xf64>, buffer<1xf64>, buffer<1xf64> {
  %2 = const 2.0 : f64
  %3 = from_elements %2 : tensor<1xf64>
  %4 = extract %3, %1 : f64
  %5 = alloc %4 : buffer<1xf64>
  %6 = div %0, %5 : buffer<1xf64>
  return %6, %6, %5
}
