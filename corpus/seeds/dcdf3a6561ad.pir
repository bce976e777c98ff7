passfuzz 1
passes cse,cse
input 1, -4.94065645841247e-324
input 1, 0.25
input -4, 1.0
input 7, 3.0

func @main(%0: i64, %1: f64) -> tuple<>, tuple<>, i64, f64, tuple<f64, i64> {
  %2 = closure %3(%4: i64, %5: f64) : fn(i64, f64) -> (f64) {
    %6 = const 2 : i64
    %7 = min %4, %6 : i64
    %8 = const 0 : i64
    %9 = gt %7, %8 : bool
    %10 = alloc %5 : buffer<4x3x1xf64>
    %11 = reduce %10 combine=add axis=0 : buffer<3x1xf64>
    %12 = if %9 : f64 {
      %13 = const 1 : i64
      %14 = sub %7, %13 : i64
      %15 = apply %3, %14, %5 : f64
      %16 = neg %15 : f64
      copy_into %11, %16
      %17 = uconvert %1 : bool
      %18 = ushr %13, %14 : i64
      %19 = convert %17 : f64
      %20 = add %15, %19 : f64
      %21 = convert %18 : f64
      %22 = add %20, %21 : f64
      yield %22
    } else {
      %23 = view_reshape %11 : buffer<3xf64>
      %24 = reduce %23 combine=add axis=0 : f64
      %25 = sub %1, %24 : f64
      yield %25
    }
    yield %12
  }
  %26 = const -0.0 : f64
  %27 = apply %2, %0, %26 : f64
  %28 = list %27, %1, %1 : list<f64>
  %29 = list_len %28 : i64
  %30 = const 1 : i64
  %31 = sub %29, %30 : i64
  %32 = list_get %28, %31 : f64
  %33 = tuple %32, %29 : tuple<f64, i64>
  %34 = const 0 : i64
  %35 = list_get %28, %34 : f64
  %36 = const 1 : i64
  %37 = and %29, %36 : i64
  %38 = list_get %28, %37 : f64
  %39 = list_len %28 : i64
  %40 = tuple : tuple<>
  %41 = closure %42() : fn() -> (tuple<>, f64) {
    list_append %28, %38
    %43 = tuple : tuple<>
    %44 = const 3 : i64
    %45 = and %39, %44 : i64
    %46 = list_get %28, %45 : f64
    yield %43, %46
  }
  %47, %48 = apply %41 : tuple<>, f64
  %49 = add %35, %48 : f64
  return %47, %40, %39, %49, %33
}
