passfuzz 1
passes cond-motion{layout-sensitive full},cond-motion{search='0,0,0,0;1,1,-1,2;2,3,1,2;3,2,-2,2;4,3,2,2;5,3,-2,2;6,3,1,0'},batch-mm,shuffle{seed=591037},outline
input 6, 6
input 65, 1
input -15, 13
input -9, -7

func @main(%0: i64, %1: i64) -> i64 {
  %2 = const [[1.0, 10.0], [3.0, 3.0]] : tensor<2x2xf64>
  %3 = const 0.0 : tensor<1x1xf64>
  %4 = const 0 : i64
  %5 = insert_slice %2, %3, %4, %0 : tensor<2x2xf64>
  %6 = const 1 : i64
  %7 = ult %1, %6 : bool
  assert %7 code=6
  %8 = uconvert %5 : tensor<2x2xf32>
  %9 = if %7 : tuple<bool, tensor<2x2xf32>, bool> {
    %10 = const 2.0 : f64
    %11 = const 0 : i64
    %12 = const 1 : i64
    %13 = insert %5, %10, %11, %12 : tensor<2x2xf64>
    %14 = tuple %7, %8, %7 : tuple<bool, tensor<2x2xf32>, bool>
    print %13
    yield %14
  } else {
    %15 = const false : bool
    %16 = tuple %8, %7, %15 : tuple<tensor<2x2xf32>, bool, bool>
    %17 = list %16 : list<tuple<tensor<2x2xf32>, bool, bool>>
    %18 = const 0 : i64
    %19 = list_get %17, %18 : tuple<tensor<2x2xf32>, bool, bool>
    %20 = project %19 index=2 : bool
    %21 = project %19 index=0 : tensor<2x2xf32>
    %22 = project %19 index=1 : bool
    %23 = tuple %20, %21, %22 : tuple<bool, tensor<2x2xf32>, bool>
    yield %23
  }
  %24 = const 0 : i64
  %25 = project %9 index=0 : bool
  %26 = project %9 index=1 : tensor<2x2xf32>
  %27 = project %9 index=2 : bool
  %28 = const 2 : i64
  %29 = switch %28 : i64 case 0 {
    yield %28
  } case 1 {
    yield %28
  } default {
    %30 = not %7 : bool
    %31 = select %30, %0, %24 : i64
    %32 = project %9 index=0 : bool
    %33 = project %9 index=2 : bool
    %34 = project %9 index=0 : bool
    %35 = project %9 index=1 : tensor<2x2xf32>
    %36 = convert %32 : i64
    %37 = add %31, %36 : i64
    %38 = convert %33 : i64
    %39 = add %37, %38 : i64
    %40 = convert %34 : i64
    %41 = xor %39, %40 : i64
    %42 = extract %35, %40, %28 : f32
    %43 = convert %42 : i64
    %44 = add %41, %43 : i64
    yield %44
  }
  return %29
}
