passfuzz 1
passes dce,tuple-simplify
input 0, 3, 0, 6
input 1, 4, 6, 0
input -65, 2, 3, -128
input 42, 1, -7, 6

func @main(%0: i64, %1: i8, %2: i8, %3: i8) -> i8 {
  %4 = not %3 : i8
  %5 = ule %4, %2 : bool
  %6, %7 = if %5 : i8, i8 {
    %8 = const 2 : i8
    %9 = ugt %1, %8 : bool
    %10 = convert %9 : i8
    %11 = xor %3, %10 : i8
    yield %11, %4
  } else {
    yield %4, %4
  }
  %12 = const 7 : i8
  %13 = min %7, %12 : i8
  %14 = const 0 : i8
  %15 = max %13, %14 : i8
  %16 = shr %6, %15 : i8
  %17 = shr %6, %15 : i8
  %18 = uge %1, %17 : bool
  %19, %20 = if %18 : i8, i8 {
    %21 = const 60 : i8
    %22 = shr %16, %21 : i8
    %23 = const 7 : i8
    %24 = rem %22, %23 : i8
    %25 = const 3 : i8
    %26, %27, %28, %29 = while %24, %24, %23 : i8, i8, i8, i8 test(%30: i8, %31: i8, %32: i8) {
      %33 = const 1 : i8
      %34, %35 = if %5 : i8, i8 {
        %36, %37 = call @f1(%32, %33, %32) : i8, i8
        yield %36, %37
      } else {
        %38, %39 = call @f1(%31, %16, %30) : i8, i8
        yield %38, %39
      }
      %40 = and %35, %25 : i8
      %41 = switch %40 : i8 case 0 {
        yield %35
      } case 1 {
        %42 = const true : bool
        assert %42 code=6
        yield %35
      } case 2 {
        %43 = const 2 : i8
        yield %43
      } default {
        yield %6
      }
      %44 = ge %30, %14 : bool
      %45 = xor %41, %34 : i8
      yield %44, %30, %31, %32, %45
    } do(%46: i8, %47: i8, %48: i8, %49: i8) {
      call @f3(%49, %13)
      %50 = abs %48 : i8
      %51 = sub %46, %25 : i8
      yield %51, %50, %46
    }
    %52 = add %29, %26 : i8
    %53 = add %52, %27 : i8
    %54 = sub %53, %28 : i8
    yield %54, %12
  } else {
    %55 = const 4 : i8
    %56 = const 76 : i8
    %57 = lt %56, %17 : bool
    %58 = ushr %17, %55 : i8
    yield %58, %12
  }
  print %20
  return %19
}

func @f1(%0: i8, %1: i8, %2: i8) -> i8, i8 {
  %3 = call @f2(%2, %1, %1) : i8
  %4 = const 0 : i8
  %5 = const 1 : i8
  %6 = for %4, %2, %5, %1 : i8 do(%7: i8, %8: i8) {
    %9 = const -2 : i8
    %10 = ge %9, %7 : bool
    assert %10 code=1
    yield %8
  }
  return %6, %3
}

func @f2(%0: i8, %1: i8, %2: i8) -> i8 {
  %3 = const -7 : i8
  %4 = sub %0, %3 : i8
  return %4
}

func @f3(%0: i8, %1: i8) {
  %2 = sub %1, %0 : i8
  return
}
