passfuzz 1
passes inline{size=256},const-prop,shuffle{seed=47172},inline{size=967}
input 5, 5
input -9223372036854775808, -9223372036854775808
input 4, 65
input 6, 28

func @main(%0: i64, %1: i64) -> i64, i64 {
  %2 = const 1 : i64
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
    yield %31, %37
  } else {
    yield %12, %11
  }
  %38 = rand : i64
  %39 = rand : i64
  %40 = const 1 : i32
  %41 = alloc %40 : buffer<5xi32>
  copy_into %41, %40
  %42 = rand : i64
  %43 = rem %39, %42 : i64
  %44 = const false : bool
  %45 = if %44 : i64 {
    %46 = const -1 : i64
    yield %46
  } else {
    yield %43
  }
  %47 = const 0 : i64
  %48 = ushr %11, %47 : i64
  print %48
  %49, %50 = if %5 : i64, i64 {
    %51 = project %26 index=0 : f64
    %52 = const -1.0 : f64
    %53 = gt %51, %52 : bool
    %54 = convert %53 : i64
    yield %54, %45
  } else {
    store %41, %40, %11
    %55 = tuple %8 : tuple<i8>
    %56 = project %55 index=0 : i8
    %57 = convert %56 : bool
    %58 = xor %5, %57 : bool
    %59 = convert %58 : i64
    yield %59, %45
  }
  %60 = gt %50, %50 : bool
  %61 = sub %49, %27 : i64
  %62 = sub %38, %28 : i64
  %63 = convert %60 : i64
  %64 = xor %61, %63 : i64
  return %64, %62
}
