passfuzz 1
passes cse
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
      %13 = const 63 : i64
      %14 = sub %7, %13 : i64
      %15 = apply %3, %14, %5 : f64
      %16 = neg %15 : f64
      copy_into %11, %16
      %17 = uconvert %1 : bool
      %18 = const 64 : i64
      %19 = ushr %18, %14 : i64
      %20 = convert %17 : f64
      %21 = add %15, %20 : f64
      %22 = convert %19 : f64
      %23 = add %21, %22 : f64
      yield %23
    } else {
      %24 = view_reshape %11 : buffer<3xf64>
      %25 = reduce %24 combine=add axis=0 : f64
      %26 = view_reshape %11 : buffer<3xf64>
      print %26
      %27 = sub %1, %25 : f64
      yield %27
    }
    yield %12
  }
  %28 = const -0.0 : f64
  %29 = apply %2, %0, %28 : f64
  %30 = list %29, %1, %1, %1 : list<f64>
  %31 = const 9223372036854775807 : i64
  %32 = sub %0, %31 : i64
  %33 = list_get %30, %32 : f64
  %34 = tuple %33, %0 : tuple<f64, i64>
  %35 = const 0 : i64
  %36 = list_get %30, %35 : f64
  %37 = const 1 : i64
  %38 = and %0, %37 : i64
  %39 = list_get %30, %38 : f64
  %40 = list_len %30 : i64
  list_append %30, %39
  %41 = tuple : tuple<>
  %42 = sqrt %33 : f64
  %43 = sub %42, %33 : f64
  %44 = convert %43 : i32
  %45 = neg %44 : i32
  %46 = uge %40, %0 : bool
  %47 = abs %36 : f64
  %48 = uconvert %46 : f64
  %49 = mul %40, %31 : i64
  %50 = const 0 : i64
  %51 = mul %49, %50 : i64
  %52 = const 7 : i64
  %53 = or %52, %51 : i64
  %54 = const 1 : i64
  %55 = abs %48 : f64
  %56 = rsqrt %55 : f64
  %57 = const -0.0 : f64
  %58 = rsqrt %57 : f64
  %59 = rem %56, %58 : f64
  %60 = ne %53, %54 : bool
  %61 = const 8 : i64
  %62 = select %60, %61, %53 : i64
  %63 = sqrt %48 : f64
  %64 = abs %63 : f64
  %65 = sqrt %64 : f64
  %66 = tuple : tuple<>
  %67 = const 3 : i64
  %68 = and %40, %67 : i64
  %69 = list_get %30, %68 : f64
  %70 = add %36, %69 : f64
  return %66, %41, %40, %70, %34
}
