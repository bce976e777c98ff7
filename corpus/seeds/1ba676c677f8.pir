passfuzz 1
passes licm,tuple-simplify,fuse
input 3, [[4, 7], [6, 2]], 0, [7]
input 67108863, [[0, 32], [103, -58]], 2147483647, [50]
input 16, [[4, 77], [-54, 4]], 4, [5]
input 3, [[23, -122], [7, 2]], 3, [4]

func @main(%0: i64, %1: tensor<2x2xi32>, %2: i32, %3: tensor<1xi32>) -> buffer<1xi64>, buffer<1xi64>, i32, list<buffer<1xi64>> {
  %4 = const 0 : tensor<1xi64>
  %5 = to_buffer %4 : buffer<1xi64>
  %6 = const true : bool
  %7, %8 = if %6 : i64, i64 {
    %9 = const 0 : i64
    %10 = load %5, %9 : i64
    store %5, %10, %9
    %11 = load %5, %9 : i64
    fill %5, %11
    yield %9, %11
  } else {
    %12 = const 0 : i64
    %13 = load %5, %12 : i64
    store %5, %13, %12
    %14 = load %5, %12 : i64
    fill %5, %14
    yield %12, %14
  }
  %15 = const 0 : i64
  store %5, %8, %15
  inplace %5, %4 combine=max
  %16 = broadcast %5 : buffer<1xi64>
  %17 = const -1 : i64
  %18 = const 1 : i64
  for %17, %18, %18 do(%19: i64) {
    store %16, %19, %7
    yield
  }
  inplace %16, %4 combine=udiv
  %20 = extract %3, %7 : i32
  fill %5, %0
  %21 = list %5 : list<buffer<1xi64>>
  %22 = to_buffer %4 : buffer<1xi64>
  %23 = list %22 : list<buffer<1xi64>>
  list_set %23, %7, %5
  %24 = list_get %23, %7 : buffer<1xi64>
  store %24, %8, %7
  %25 = concat_list %21 axis=0 : buffer<1xi64>
  return %25, %24, %20, %23
}
