passfuzz 1
passes const-pool,batch-mm,inline,dce{inline-once}
input 4, 79, {offset=1} [[22, 6], [-4, -7]], [[[-25, 27], [17179869183, 7]]]
input 4, 3, [[7, -6], [6, 107]], [[[-112, 1], [71, 7]]]
input 0, 0, [[7, -2], [5, 7]], [[[0, 39], [-7, 7]], [[2, 6], [-2, 124]], [[3, -85], [50, 4]]]
input 3, 5, [[1, 2], [5, 7]], [[[5, 5], [7, 4]], [[3, 5], [5, 2]], [[5, 3], [5, 4]]]

func @main(%0: i64, %1: i64, %2: buffer<2x2xi64>, %3: list<tensor<2x2xi64>>) -> ref<buffer<2x1xi32>>, tensor<2x2xi64>, tensor<2x2xi64> {
  %4 = ref_new %2 : ref<buffer<2x2xi64>>
  %5 = ref_read %4 : buffer<2x2xi64>
  %6 = const [[1, 3], [-1, -3]] : tensor<2x2xi64>
  %7 = add %6, %1 : tensor<2x2xi64>
  %8 = to_buffer %7 : buffer<2x2xi64>
  %9 = shl %5, %8 : buffer<2x2xi64>
  %10 = const 82 : i64
  %11 = or %9, %10 : buffer<2x2xi64>
  %12 = const -82 : tensor<2x1xi64>
  %13 = const [[7, 114]] : tensor<1x2xi64>
  inplace %11, %1 combine=or
  %14 = const 7 : i64
  %15 = and %0, %14 : i64
  %16 = const 0 : i64
  %17 = ge %15, %16 : bool
  assert %17 code=2
  %18 = const 7 : i64
  %19 = extract_slice %7, %15, %15 : tensor<1x1xi64>
  %20 = matmul %12, %13 : tensor<2x2xi64>
  %21 = to_tensor %11 : tensor<2x2xi64>
  %22 = matmul %21, %7 : tensor<2x2xi64>
  %23 = add %20, %22 : tensor<2x2xi64>
  %24 = uconvert %9 : buffer<2x2xi32>
  %25 = const 107 : i32
  %26 = alloc %25 : buffer<2x1xi32>
  %27 = matmul %24, %26 : buffer<2x1xi32>
  %28 = ref_new %27 : ref<buffer<2x1xi32>>
  %29 = lt %1, %0 : bool
  %30 = if %29 : ref<buffer<2x1xi32>> {
    %31 = ref_new %26 : ref<buffer<2x1xi32>>
    yield %31
  } else {
    yield %28
  }
  return %30, %23, %7
}
