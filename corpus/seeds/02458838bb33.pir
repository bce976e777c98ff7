passfuzz 1
passes inline,cond-motion{full},licm,cond-motion,cond-motion{layout-sensitive full}
input 6, 3.0, [[0.0], [5.0], [6.0], [3.0]]
input -9223372036854775807, -1.0, [[-25.25], [2.0], [-0.0], [-inf]]
input 3, 2.0, [[3.0], [-2.0], [70.0], [126.0]]
input 2097152, -1.75, {offset=1} [[3.0], [-3.0], [0.1], [0.3]]

func @main(%0: i64, %1: bf16, %2: buffer<4x1xf64>) -> buffer<4x1xf64>, buffer<4x1xf64>, buffer<4x1xf64>, buffer<4x1xf64>, i64, buffer<4x1xf64>, buffer<4x1xf64> {
  %3 = convert %2 : buffer<4x1xbf16>
  %4 = convert %3 : buffer<4x1xf64>
  %5 = eq %1, %1 : bool
  %6, %7, %8 = if %5 : buffer<4x1xf64>, buffer<4x1xf64>, buffer<4x1xf64> {
    %9 = list %4, %4, %4 : list<buffer<4x1xf64>>
    %10 = const 0 : i64
    %11 = list_get %9, %10 : buffer<4x1xf64>
    %12 = convert %5 : i64
    %13 = list_get %9, %12 : buffer<4x1xf64>
    %14 = list_len %9 : i64
    %15 = const 1 : i64
    %16 = sub %14, %15 : i64
    %17 = list_get %9, %16 : buffer<4x1xf64>
    yield %17, %13, %11
  } else {
    %18 = list %4, %4 : list<buffer<4x1xf64>>
    %19 = const 1 : i64
    %20 = ugt %0, %19 : bool
    print %20
    %21 = list %18 : list<list<buffer<4x1xf64>>>
    %22 = const 0 : i64
    %23 = list_get %21, %22 : list<buffer<4x1xf64>>
    %24 = list_len %18 : i64
    %25 = const 1 : i64
    %26 = sub %24, %25 : i64
    %27 = list_get %18, %26 : buffer<4x1xf64>
    %28 = list_len %23 : i64
    %29 = sub %28, %25 : i64
    list_set %23, %29, %27
    %30 = list_len %18 : i64
    %31 = const 1 : i64
    %32 = sub %30, %31 : i64
    %33 = list_get %18, %32 : buffer<4x1xf64>
    %34 = list_get %18, %32 : buffer<4x1xf64>
    %35 = const -1.0 : f64
    fill %34, %35
    %36 = list_len %23 : i64
    %37 = urem %36, %36 : i64
    %38 = list_get %23, %37 : buffer<4x1xf64>
    yield %34, %33, %33
  }
  %39 = const false : bool
  assert %39 code=6
  %40 = const -1.0 : f64
  %41 = mul %40, %8 : buffer<4x1xf64>
  return %41, %7, %6, %6, %0, %4, %8
}
