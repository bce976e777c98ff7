passfuzz 1
passes inline{size=678},simplify,outline,shuffle{seed=798359}
input 5, 5
input -9223372036854775808, -9223372036854775808
input 4, 65
input 6, 28

func @main(%0: i64, %1: i64) -> i64, i64 {
  %2 = const 9223372036854775807 : i64
  %3 = udiv %0, %2 : i64
  %4 = const 0 : i64
  %5 = gt %3, %4 : bool
  %6 = uconvert %1 : i8
  %7 = convert %6 : i8
  %8 = not %7 : i8
  %9 = rem %8, %7 : i8
  %10 = neg %4 : i64
  %11 = neg %10 : i64
  %12, %13 = switch %11 : i64, f64 case 0 {
    %14 = convert %9 : f64
    %15 = convert %14 : bf16
    %16 = convert %15 : f64
    %17 = ushr %11, %3 : i64
    yield %17, %16
  } default {
    %18 = alloc %11 : buffer<4xi64>
    fill %18, %10
    %19 = const 1.0 : bf16
    %20 = load %18, %11 : i64
    %21 = convert %20 : bf16
    %22 = add %19, %21 : bf16
    %23 = convert %22 : f64
    %24 = ushr %11, %3 : i64
    yield %24, %23
  }
  %25 = const -0.0 : f64
  %26 = tuple %13, %25 : tuple<f64, f64>
  %27, %28 = if %5 : i64, i64 {
    %29 = const 1 : i64
    %30 = sub %3, %29 : i64
    %31, %32 = call @main(%30, %0) : i64, i64
    %33 = div %3, %32 : i64
    %34 = alloc %33 : buffer<5xi64>
    %35 = project %26 index=0 : f64
    %36 = convert %35 : i64
    %37 = add %32, %36 : i64
    %38 = add %32, %36 : i64
    yield %31, %38
  } else {
    yield %12, %11
  }
  %39 = rand : i64
  %40 = rand : i64
  %41 = const 1 : i32
  %42 = alloc %41 : buffer<5xi32>
  copy_into %42, %41
  %43 = rand : i64
  %44 = rem %40, %43 : i64
  %45 = const false : bool
  %46 = if %45 : i64 {
    %47 = const -1 : i64
    yield %47
  } else {
    yield %44
  }
  %48 = const 0 : i64
  %49 = ushr %11, %48 : i64
  print %49
  %50, %51 = if %5 : i64, i64 {
    %52 = const -1.0 : f64
    %53 = project %26 index=0 : f64
    %54 = gt %53, %52 : bool
    %55 = convert %54 : i64
    yield %55, %46
  } else {
    store %42, %41, %11
    %56 = tuple %8 : tuple<i8>
    %57 = project %56 index=0 : i8
    %58 = convert %57 : bool
    %59 = xor %5, %58 : bool
    %60 = convert %59 : i64
    yield %60, %46
  }
  %61 = gt %51, %51 : bool
  %62 = sub %50, %27 : i64
  %63 = sub %39, %28 : i64
  %64 = convert %61 : i64
  %65 = xor %62, %64 : i64
  return %65, %63
}
