passfuzz 1
passes unroll{trips=0 factor=7 size=102},cse,shuffle{seed=437881}
input 2, 2, 0, 1
input -2147483648, 16777216, 60, 33
input 0, 6, -1, -7
input 6, -7, 2, 65535

func @main(%0: i32, %1: i32, %2: i32, %3: i32) -> tensor<3x2x1xi32>, tensor<3x2x1xf64>, tuple<f64, i32>, bool, i32, bool, tensor<3x2x1xf64>, tensor<3x2x1xi32>, bool {
  %4 = umax %3, %3 : i32
  %5 = const 4 : i32
  %6 = add %4, %5 : i32
  %7 = const 1 : i32
  %8 = lt %6, %7 : bool
  %9 = not %8 : bool
  %10 = if %9 : f64 {
    %11 = const 2 : i32
    %12 = min %6, %11 : i32
    %13 = const 0 : i32
    %14 = max %12, %13 : i32
    %15 = switch %14 : i32 case 0 {
      yield %14
    } case 1 {
      yield %11
    } default {
      %16 = const -2147483648 : i32
      %17 = const true : bool
      %18 = select %17, %14, %16 : i32
      %19 = const true : bool
      print %19
      yield %14
    }
    %20 = convert %3 : f64
    %21 = const 0.0 : f64
    %22 = const 0 : i32
    %23 = ult %1, %15 : bool
    %24 = select %23, %20, %21 : f64
    yield %24
  } else {
    %25 = tuple %8, %9, %9 : tuple<bool, bool, bool>
    %26 = convert %4 : f64
    %27 = project %25 index=0 : bool
    %28 = project %25 index=1 : bool
    %29 = convert %3 : f64
    %30 = const 0.0 : f64
    %31 = const 0 : i32
    %32 = ult %1, %31 : bool
    %33 = select %32, %29, %30 : f64
    yield %33
  }
  %34 = tuple %10, %1 : tuple<f64, i32>
  %35 = closure %36() : fn() -> (i32, i32, i32) {
    %37 = uconvert %10 : i32
    %38 = mul %3, %37 : i32
    %39 = umax %38, %2 : i32
    %40 = min %3, %39 : i32
    yield %37, %39, %40
  }
  %41, %42, %43 = apply %35 : i32, i32, i32
  %44 = abs %42 : i32
  %45 = const 1 : i32
  %46 = umin %45, %43 : i32
  %47 = const 0 : i32
  %48 = urem %4, %47 : i32
  %49 = convert %48 : f64
  %50 = from_elements %10, %49, %10, %10, %49, %10 : tensor<3x2x1xf64>
  %51 = const 77 : i32
  %52 = from_elements %46, %44, %1, %42, %51, %41 : tensor<3x2x1xi32>
  %53 = const 1 : tensor<3x2x1xi32>
  %54 = add %53, %4 : tensor<3x2x1xi32>
  %55 = sub %52, %54 : tensor<3x2x1xi32>
  %56 = ugt %48, %1 : bool
  %57 = if %56 : tensor<3x2x1xi32> {
    %58 = const 2 : tensor<1x2x1xi32>
    %59 = sub %55, %58 : tensor<3x2x1xi32>
    yield %59
  } else {
    %60 = sub %52, %54 : tensor<3x2x1xi32>
    yield %60
  }
  return %57, %50, %34, %8, %4, %9, %50, %52, %56
}
