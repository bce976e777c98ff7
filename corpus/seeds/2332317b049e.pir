passfuzz 1
passes const-pool,tuple-simplify,cond-motion{layout-sensitive},shuffle{seed=347922}
input -4, 0, -3.0, 71, 3.0
input 0, 2, 6.0, 0, -3.0
input 3, 2, 6.0, 6, 6.0
input 2, -2147483648, 88.0, -51, -5.0

func @main(%0: i64, %1: i32, %2: f32, %3: i32, %4: f32) -> ref<bool>, ref<bool>, i32 {
  %5 = ge %4, %2 : bool
  %6, %7 = if %5 : i32, i32 {
    %8 = const [[[6.0, 1.0], [nan, -1.4013e-45]]] : tensor<1x2x2xf32>
    %9 = shr %1, %3 : i32
    %10 = urem %9, %3 : i32
    %11 = const 0 : i32
    yield %10, %11
  } else {
    %12 = if %5 : i32 {
      yield %1
    } else {
      yield %3
    }
    %13 = const 0 : i32
    %14 = const 1 : i32
    %15, %16 = while %14 : i32, i32 test(%17: i32) {
      %18 = add %17, %3 : i32
      %19, %20 = call @f1(%18, %2, %12) : f32, i32
      %21 = ge %17, %13 : bool
      %22 = uconvert %19 : i32
      %23 = xor %20, %22 : i32
      yield %21, %23, %17
    } do(%24: i32, %25: i32) {
      %26 = const 1 : i32
      %27 = shl %25, %26 : i32
      print %27
      %28 = sub %25, %14 : i32
      yield %28
    }
    %29 = xor %16, %15 : i32
    yield %29, %29
  }
  %30 = const 0 : i64
  %31 = const 63 : i64
  %32 = const 1 : i64
  %33, %34, %35 = for %30, %31, %32, %6, %7, %5 : i32, i32, bool do(%36: i64, %37: i32, %38: i32, %39: bool) {
    %40 = add %36, %0 : i64
    %41 = convert %40 : i32
    %42 = sub %38, %41 : i32
    yield %37, %42, %5
  }
  %43 = ref_new %35 : ref<bool>
  %44 = const 1 : i32
  %45 = and %34, %44 : i32
  %46 = switch %45 : ref<bool> case 0 {
    yield %43
  } case 1 {
    yield %43
  } default {
    yield %43
  }
  %47 = if %5 : ref<bool> {
    %48 = ref_new %35 : ref<bool>
    yield %48
  } else {
    %49 = call @f2(%46) : ref<bool>
    yield %49
  }
  return %47, %46, %33
}

func @f1(%0: i32, %1: f32, %2: i32) -> f32, i32 {
  %3 = ref_new %1 : ref<f32>
  ref_write %3, %1
  %4 = ref_read %3 : f32
  return %4, %2
}

func @f2(%0: ref<bool>) -> ref<bool> {
  %1 = const 20 : i32
  %2 = const 7 : i32
  %3 = lt %1, %2 : bool
  %4 = if %3 : ref<bool> {
    assert %3 code=6
    yield %0
  } else {
    yield %0
  }
  %5 = ref_new %3 : ref<bool>
  %6 = list %5 : list<ref<bool>>
  %7 = const 1 : i64
  list_append %6, %4
  %8 = list_get %6, %7 : ref<bool>
  ref_write %8, %3
  list_append %6, %4
  return %8
}
