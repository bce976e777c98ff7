passfuzz 1
passes batch-mm{least=2},tuple-simplify
input 0
input 1
input 2
input 3
input 4
input 5
input 6
input 7
input 8
input 9
input 10
input 11
input 12
input 13
input 14
input 15

func @main(%n: i64) -> i64 {
  %0 = neg %n : i64
  %1 = const 6 : i64
  %2 = min %n, %1 : i64
  %3 = const [[-1, -1], [-1, -5]] : tensor<2x2xi64>
  %4 = add %3, %2 : tensor<2x2xi64>
  %5 = const 0 : tensor<1x1xi64>
  %6 = const 0 : i64
  %7 = insert_slice %4, %5, %6, %6 : tensor<2x2xi64>
  %8 = const 0 : i64
  %9 = closure %10(%11: i64, %12: i64, %13: i64) : fn(i64, i64, i64) -> (i8) {
    %14 = const 3 : i64
    %15 = and %11, %14 : i64
    %16 = const 0 : i64
    %17 = gt %15, %16 : bool
    %18 = if %17 : i8 {
      %19 = const 1 : i64
      %20 = sub %15, %19 : i64
      %21 = const 31 : i64
      %22 = and %n, %21 : i64
      %23 = uconvert %22 : f32
      %24 = add %23, %23 : f32
      %25 = const 1.0 : f32
      %26 = div %24, %25 : f32
      %27 = le %23, %24 : bool
      %28 = select %27, %26, %26 : f32
      %29 = const 31.0 : f32
      %30 = min %28, %29 : f32
      %31 = list %30 : list<f32>
      %32 = list_len %31 : i64
      %33 = const 1 : i64
      %34 = sub %32, %33 : i64
      %35 = list_get %31, %34 : f32
      %36 = if %17 : i64 {
        yield %20
      } else {
        yield %20
      }
      %37 = umin %12, %36 : i64
      %38 = const 0 : i64
      %39 = umin %13, %38 : i64
      %40 = apply %10, %20, %39, %37 : i8
      yield %40
    } else {
      %41 = const 0 : i8
      yield %41
    }
    %42 = gt %15, %16 : bool
    print %42
    yield %18
  }
  %43 = apply %9, %2, %2, %6 : i8
  %44 = gt %2, %8 : bool
  %45, %46 = if %44 : i64, i64 {
    %47 = add %6, %0 : i64
    %48 = xor %n, %n : i64
    yield %48, %47
  } else {
    %49 = const 0 : i64
    %50 = const 3 : i64
    %51, %52, %53, %54 = while %50, %0, %7, %49 : i64, tensor<2x2xi64>, i64, i64 test(%55: i64, %56: i64, %57: tensor<2x2xi64>, %58: i64) {
      %59 = lt %58, %50 : bool
      yield %59, %56, %57, %55, %58
    } do(%60: i64, %61: tensor<2x2xi64>, %62: i64, %63: i64) {
      %64 = const 1 : i64
      %65 = ushr %63, %64 : i64
      %66 = const 64 : i64
      %67 = max %63, %66 : i64
      %68 = gt %67, %65 : bool
      %69 = not %68 : bool
      %70 = const 1 : tensor<1x1xi64>
      %71 = umin %70, %5 : tensor<1x1xi64>
      %72 = const 0 : i64
      %73 = extract %71, %72, %72 : i64
      %74 = const 0 : tensor<1xi64>
      %75 = eq %71, %74 : tensor<1x1xbool>
      %76 = const 1 : i64
      %77 = sub %60, %76 : i64
      %78 = add %63, %50 : i64
      yield %77, %65, %61, %78
    }
    %79 = xor %53, %51 : i64
    %80 = const 1 : i64
    %81 = extract %52, %6, %80 : i64
    %82 = add %54, %81 : i64
    yield %82, %79
  }
  %more = gt %45, %46 : bool
  %83 = const 2 : i8
  %84 = alloc %83 : buffer<3x2xi8>
  %85 = load %84, %n, %n : i8
  inplace %84, %84 combine=add
  %86 = uconvert %85 : i64
  %87 = const 1 : i64
  %88 = min %86, %87 : i64
  %89 = max %88, %n : i64
  %90 = load %84, %n, %89 : i8
  return %n
}
