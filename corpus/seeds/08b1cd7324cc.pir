passfuzz 1
passes simplify,tuple-simplify,dce,cond-motion{layout-sensitive full search='0,0,2,0;1,0,0,0;1,0,3,0;2,3,-1,1;3,0,2,1;4,0,-1,1;6,1,1,2;7,0,1,2'}
input 6, 4.0
input -9223372036854775808, -2.0
input 5, 2.0
input 54, 2.0

type T11 = T11a(f32, i64) | T11b(f32, i64) | T11c
type T13 = T13a(tensor<3xf32>) | T13b(tensor<3xf32>, tensor<3xf32>, T13)

func @main(%0: i64, %1: f32) -> f32, i64, tuple<bool, bool, bool>, f32 {
  %2 = tuple %1, %1 : tuple<f32, f32>
  %3 = tuple %1, %1 : tuple<f32, f32>
  %4 = const 72057594037927935 : i64
  %5 = ule %0, %4 : bool
  %6 = if %5 : tuple<bool, bool, bool> {
    %7 = const 6 : i64
    %8 = ugt %0, %7 : bool
    %9 = tuple %8, %5, %8 : tuple<bool, bool, bool>
    yield %9
  } else {
    %10 = tuple : tuple<>
    %11 = construct T11b(%1, %0) : T11
    %12 = match %11 : i64 case T11a(%13: f32, %14: i64) {
      %15 = closure %16() : fn() -> (i64, f32) {
        %17 = abs %13 : f32
        %18 = rsqrt %17 : f32
        %19 = const 0 : i64
        %20 = umax %19, %14 : i64
        %21 = abs %13 : f32
        %22 = rsqrt %21 : f32
        %23 = const 0 : i64
        %24 = umax %14, %23 : i64
        %25 = add %22, %18 : f32
        %26 = add %24, %20 : i64
        yield %26, %25
      }
      %27, %28 = apply %15 : i64, f32
      yield %27
    } case T11b(%29: f32, %30: i64) {
      %31 = const 0.0 : f32
      %32 = mul %31, %29 : f32
      %33 = from_elements %32, %31, %1 : tensor<3xf32>
      %34 = construct T13a(%33) : T13
      %35 = match %34 : f32 case T13a(%36: tensor<3xf32>) {
        %37 = extract %36, %30 : f32
        yield %37
      } case T13b(%38: tensor<3xf32>, %39: tensor<3xf32>, %40: T13) {
        %41 = const 0.0 : f32
        yield %41
      }
      yield %30
    } case T11c {
      yield %0
    }
    %42 = convert %12 : bool
    %43 = xor %5, %42 : bool
    %44 = tuple %43, %5, %43 : tuple<bool, bool, bool>
    yield %44
  }
  %45 = min %0, %0 : i64
  %46 = umax %45, %0 : i64
  %47 = switch %46 : i64 case 0 {
    %48 = gt %0, %45 : bool
    %49 = add %45, %46 : i64
    %50 = add %45, %49 : i64
    %51 = min %46, %50 : i64
    %52 = urem %46, %51 : i64
    %53 = convert %48 : i64
    %54 = add %52, %53 : i64
    yield %54
  } default {
    yield %45
  }
  %55 = const nan : f32
  %56 = mul %1, %55 : f32
  %57 = div %56, %55 : f32
  return %57, %47, %6, %57
}
