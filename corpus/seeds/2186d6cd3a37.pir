passfuzz 1
passes cond-motion{layout-sensitive},inline,unroll{trips=2 size=353},const-pool
input 0, 4
input 5, 2038522879357324979
input 9223372036854775807, 17179869183
input 2, 3

func @main(%0: i64, %1: i64) -> tuple<bool>, tuple<bool> {
  %2 = const [[0], [0], [0], [0], [1]] : tensor<5x1xi64>
  %3 = to_buffer %2 : buffer<5x1xi64>
  inplace %3, %2 combine=sub
  %4 = const 70368744177664 : i64
  %5 = alloc %4 : buffer<5x1xi64>
  %6 = umax %5, %3 : buffer<5x1xi64>
  %7 = reduce %6 combine=add axis=0 : buffer<1xi64>
  %8 = const [[0], [0], [0], [0], [1]] : tensor<5x1xi64>
  print %8
  %9 = neg %7 : buffer<1xi64>
  %10 = to_tensor %9 : tensor<1xi64>
  %11 = to_buffer %10 : buffer<1xi64>
  %12 = neg %11 : buffer<1xi64>
  %13 = div %12, %9 : buffer<1xi64>
  %14 = const 1 : i64
  %15 = const 63 : i64
  for %1, %14, %1 do(%16: i64) {
    %17 = load %7, %16 : i64
    %18 = max %17, %4 : i64
    store %7, %18, %16
    copy_into %12, %13
    %19 = view_transpose %9 perm=[0] : buffer<1xi64>
    %20 = const 0 : i64
    %21 = view_slice %3, %18, %20 steps=[1, 2] : buffer<5x1xi64>
    yield
  }
  %22 = ushr %4, %1 : i64
  %23 = uge %22, %1 : bool
  %24 = not %23 : bool
  assert %24 code=3
  %25 = tuple %23 : tuple<bool>
  %26 = project %25 index=0 : bool
  %27 = tuple %26 : tuple<bool>
  %28 = const true : bool
  %29, %30 = if %28 : buffer<5x1xi64>, buffer<5x1xi64> {
    %31 = list %6 : list<buffer<5x1xi64>>
    %32 = convert %24 : i64
    %33 = and %32, %14 : i64
    %34 = const -2 : i64
    %35 = add %33, %34 : i64
    %36 = const 1 : i64
    %37 = for %1, %35, %36, %34 : i64 do(%38: i64, %39: i64) {
      %40 = alloc %22 : buffer<5x1xi64>
      copy_into %6, %40
      yield %35
    }
    print %37
    %41 = concat_list %31 axis=1 : buffer<5x1xi64>
    yield %41, %41
  } else {
    yield %6, %6
  }
  print %7
  print %30
  return %27, %27
}
