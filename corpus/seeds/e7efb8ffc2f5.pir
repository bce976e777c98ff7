passfuzz 1
passes const-prop,licm
input 4, 4.0, 1.0, 7.0
input 65, 4.94065645841247e-324, 13.0, -0.25
input 56, 1.5, 5.0, 5.0
input 6, 7.0, 0.0, 2.0

func @main(%0: i64, %1: f64, %2: f64, %3: f64) -> f64, buffer<5x1xf64>, buffer<5x1xf64>, buffer<5x1xf64>, i64, i64, i64, i64, buffer<5x1xf64> {
  %4 = not %0 : i64
  %5 = convert %4 : f64
  %6 = const 1.0 : tensor<5x1xf64>
  %7 = to_buffer %6 : buffer<5x1xf64>
  copy_into %7, %6
  %8 = gt %1, %5 : bool
  %9 = const 0 : i64
  %10 = const 2 : i64
  %11 = const 1 : i64
  %12 = const 0 : i64
  %13, %14, %15, %16 = while %10, %11, %11, %12 : i64, i64, i64, i64 test(%17: i64, %18: i64, %19: i64, %20: i64) {
    %21 = ge %17, %9 : bool
    yield %21, %17, %18, %19, %20
  } do(%22: i64, %23: i64, %24: i64, %25: i64) {
    %26 = ult %25, %24 : bool
    %27 = sub %22, %11 : i64
    yield %27, %24, %25, %23
  }
  %28 = not %14 : i64
  %29 = neg %28 : i64
  %30 = neg %29 : i64
  %31 = select %8, %29, %28 : i64
  %32 = uconvert %29 : f64
  %33 = alloc %32 : buffer<5x1xf64>
  %34 = const 72057594037927935 : i64
  %35 = min %31, %34 : i64
  %36 = const -2 : i64
  %37 = max %35, %36 : i64
  %38 = const 2 : i64
  %39, %40, %41, %42 = for %9, %37, %38, %7, %33, %7, %32 : buffer<5x1xf64>, buffer<5x1xf64>, buffer<5x1xf64>, f64 do(%43: i64, %44: buffer<5x1xf64>, %45: buffer<5x1xf64>, %46: buffer<5x1xf64>, %47: f64) {
    %48 = gt %47, %3 : bool
    assert %48 code=1
    %49 = const -2 : i8
    %50 = uconvert %47 : i8
    %51 = min %50, %49 : i8
    %52 = const -3 : i8
    %53 = max %51, %52 : i8
    %54 = const 2 : i8
    %55, %56, %57 = for %49, %53, %54, %46, %45, %44 : buffer<5x1xf64>, buffer<5x1xf64>, buffer<5x1xf64> do(%58: i8, %59: buffer<5x1xf64>, %60: buffer<5x1xf64>, %61: buffer<5x1xf64>) {
      %62 = const [[-0.0], [-0.0], [-0.0], [-1.75]] : tensor<4x1xf64>
      %63 = const 1 : i64
      %64 = and %37, %63 : i64
      %65 = const -1 : i64
      %66 = insert_slice %6, %62, %64, %65 : tensor<5x1xf64>
      %67 = const 4 : i64
      %68, %69 = for %11, %67, %11, %61, %34 : buffer<5x1xf64>, i64 do(%70: i64, %71: buffer<5x1xf64>, %72: i64) {
        %73 = add %70, %72 : i64
        %74 = const -0.0 : f64
        yield %71, %72
      }
      yield %68, %68, %60
    }
    %75 = to_tensor %55 : tensor<5x1xf64>
    print %56
    %76 = to_tensor %56 : tensor<5x1xf64>
    %77 = to_tensor %57 : tensor<5x1xf64>
    inplace %7, %57 combine=add
    yield %45, %46, %44, %2
  }
  return %42, %41, %40, %39, %30, %16, %15, %13, %7
}
