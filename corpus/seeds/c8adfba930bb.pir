passfuzz 1
passes outline{size=12},const-prop,const-prop,shuffle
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
  %0 = const 0 : i32
  %1 = add %n, %n : i64
  %2 = convert %1 : i32
  %3 = const 5 : i32
  %4 = min %2, %3 : i32
  %5 = const -1 : i32
  %6 = max %4, %5 : i32
  %7 = const 2 : i32
  %8 = rem %6, %7 : i32
  %9, %10 = for %0, %6, %8, %1, %1 : i64, i64 do(%11: i32, %12: i64, %13: i64) {
    %14 = const 1 : i64
    %15 = and %13, %14 : i64
    %16 = const -1 : i64
    %17 = or %15, %16 : i64
    %18 = alloc %11 : buffer<2xi32>
    copy_into %18, %18
    %19 = const 0 : i64
    store %18, %8, %19
    %20 = uconvert %18 : buffer<2xi64>
    %21 = alloc %11 : buffer<2xi32>
    %22 = uconvert %21 : buffer<2xi64>
    %23 = sub %22, %20 : buffer<2xi64>
    %24 = and %13, %17 : i64
    %25 = const 0 : i64
    %26 = le %24, %25 : bool
    %27 = select %26, %6, %6 : i32
    yield %13, %12
  }
  %28 = max %9, %n : i64
  %29 = call @f1() : i32
  return %28
}

opaque func @f1() -> i32 {
  %0 = const 4 : i32
  %1 = const -1 : i32
  %2 = sub %0, %1 : i32
  return %2
}
