passfuzz 1
passes cond-motion{full search='0,0,1,0;1,0,0,2;2,2,0,0;4,1,0,2;5,0,-1,0;6,2,1,2;7,1,0,1'},inline,unroll{factor=5},const-prop
input 0, 20, 7, 127, -2147483648
input 1, 5, 7, -4, 3
input -4, 2, 0, 2, 0
input 5, 7, 7, 3, 6

func @main(%0: i64, %1: i8, %2: i8, %3: i8, %4: i32) -> bool, i8, bool, i8, i8, i8 {
  %5 = const 0 : i32
  %6 = or %4, %5 : i32
  %7 = const 0 : i32
  %8 = ge %6, %7 : bool
  %9 = if %8 : i8 {
    %10 = convert %3 : i8
    %11 = const 0 : i8
    %12 = sub %11, %10 : i8
    yield %12
  } else {
    %13 = convert %1 : f64
    %14 = convert %13 : i8
    %15 = xor %2, %14 : i8
    yield %15
  }
  %16 = eq %9, %1 : bool
  %17 = and %9, %2 : i8
  %18 = add %17, %9 : i8
  %19 = abs %18 : i8
  %20 = const -2 : i8
  %21 = sub %19, %20 : i8
  %22 = sub %21, %18 : i8
  %23 = convert %22 : i32
  %24 = switch %23 : bool case 0 {
    yield %8
  } case 1 {
    %25 = ule %21, %22 : bool
    yield %25
  } default {
    %26 = uconvert %23 : i8
    %27 = abs %22 : i8
    %28 = const 2 : i8
    %29 = convert %26 : bool
    %30 = xor %16, %29 : bool
    %31 = convert %27 : bool
    %32 = xor %30, %31 : bool
    %33 = convert %28 : bool
    %34 = xor %32, %33 : bool
    yield %34
  }
  return %24, %9, %16, %17, %19, %22
}
