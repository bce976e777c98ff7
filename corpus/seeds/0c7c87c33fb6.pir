passfuzz 1
passes unroll{trips=1},batch-mm,tuple-simplify,const-pool
input 42, [[[6.0, 7.0], [-5.0, 0.0]], [[2.0, 6.0], [0.0, 3.0]]], 6, &1 [[6.0, 4.0], [-4.0, -3.0]], &1 [[6.0, 4.0], [-4.0, -3.0]]
input 5, {offset=0 strides=[6, 3, 1]} [[[2.0, 17.0], [7.0, 1.0]], [[12.0, 2.0], [-1.0, 0.0]]], 4, [[10.0, 1.0], [2.0, 5.0]], [[5.0, 4.0], [16.0, 6.0]]
input 3, &1 [[[7.0, 2.0], [7.0, 0.0]], [[0.0, 1.0], [4.0, 3.0]]], 5, &1 {offset=0 strides=[4, 2]} [[7.0, 7.0], [0.0, 4.0]], &1 {offset=0 strides=[1, 2]} [[7.0, 7.0], [2.0, 0.0]]
input 65, {offset=0 strides=[2, 1, 4]} [[[23.0, -3.0], [0.0, 4.0]], [[21.0, 2.0], [-5.0, 4.0]]], -9223372036854775808, &1 {offset=4} [[4.0, 26.0], [29.0, 1.0]], &1 {offset=2} [[29.0, 20.0], [4.0, 26.0]]

func @main(%0: i64, %1: buffer<2x2x2xf64>, %2: i64, %3: buffer<2x2xf64>, %4: buffer<2x2xf64>) -> buffer<2x6x2xf64>, buffer<2x2xf64>, buffer<2x6x2xf64>, buffer<2x6x2xf64>, bool {
  %5 = mul %4, %3 : buffer<2x2xf64>
  %6 = ult %2, %0 : bool
  %7 = not %6 : bool
  %8, %9, %10 = if %7 : buffer<2x6x2xf64>, buffer<2x2xf64>, buffer<2x6x2xf64> {
    %11 = const 0.0 : f64
    %12 = alloc %11 : buffer<2x6x2xf64>
    %13 = alloc %11 : buffer<2x6x2xf64>
    yield %12, %4, %13
  } else {
    %14, %15 = if %7 : buffer<2x2xf64>, buffer<2x2x2xf64> {
      %16 = ge %0, %2 : bool
      %17 = if %16 : buffer<2x2xf64> {
        %18 = const 31.0 : f64
        %19 = min %5, %18 : buffer<2x2xf64>
        %20 = const -32.0 : f64
        %21 = max %19, %20 : buffer<2x2xf64>
        yield %21
      } else {
        yield %3
      }
      %22 = to_tensor %4 : tensor<2x2xf64>
      %23 = to_buffer %22 : buffer<2x2xf64>
      %24 = sub %17, %23 : buffer<2x2xf64>
      %25 = const 31.0 : f64
      %26 = min %24, %25 : buffer<2x2xf64>
      %27 = const -32.0 : f64
      %28 = max %26, %27 : buffer<2x2xf64>
      yield %28, %1
    } else {
      %29 = const 32.0 : f64
      %30 = rem %5, %29 : buffer<2x2xf64>
      %31 = tuple %6, %30, %30 : tuple<bool, buffer<2x2xf64>, buffer<2x2xf64>>
      %32 = project %31 index=0 : bool
      %33 = project %31 index=2 : buffer<2x2xf64>
      %34 = to_tensor %4 : tensor<2x2xf64>
      %35 = to_buffer %34 : buffer<2x2xf64>
      %36 = sub %3, %35 : buffer<2x2xf64>
      %37 = const 31.0 : f64
      %38 = min %36, %37 : buffer<2x2xf64>
      %39 = const -32.0 : f64
      %40 = max %38, %39 : buffer<2x2xf64>
      yield %40, %1
    }
    %41 = const 1.0 : f64
    %42 = alloc %41 : buffer<2x2x2xf64>
    %43 = list %15 : list<buffer<2x2x2xf64>>
    list_append %43, %42
    list_append %43, %42
    %44 = concat_list %43 axis=1 : buffer<2x6x2xf64>
    yield %44, %14, %44
  }
  return %10, %9, %8, %8, %7
}
