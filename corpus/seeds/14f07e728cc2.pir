passfuzz 1
passes simplify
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
  %0 = closure %1() : fn() -> (i64) {
    yield %n
  }
  %2 = apply %0 : i64
  %3 = list %n : list<i64>
  %4 = list_len %3 : i64
  %5 = urem %4, %4 : i64
  %6 = list_get %3, %5 : i64
  %7 = list_len %3 : i64
  %8 = list_get %3, %7 : i64
  %9 = all_reduce %7 combine=umin channel=1 : i64
  %10 = all_reduce %9 combine=mul channel=2 : i64
  %11 = all_reduce %9 combine=min channel=3 : i64
  %12 = urem %11, %10 : i64
  %13 = all_reduce %12 combine=umax channel=4 : i64
  %14 = max %13, %2 : i64
  %15 = udiv %14, %2 : i64
  %16 = uge %15, %15 : bool
  %17 = const 7 : i64
  %18 = const 63 : i64
  %19 = and %5, %18 : i64
  %20 = shl %17, %19 : i64
  %21 = or %8, %20 : i64
  %22 = not %21 : i64
  %23 = tuple %21, %3 : tuple<i64, list<i64>>
  %24 = tuple %22, %3 : tuple<i64, list<i64>>
  %25 = tuple %24, %23 : tuple<tuple<i64, list<i64>>, tuple<i64, list<i64>>>
  %26 = project %25 index=1 : tuple<i64, list<i64>>
  %27 = project %23 index=0 : i64
  %28 = closure %29() : fn() -> () {
    %30 = gt %n, %n : bool
    %31 = gt %n, %n : bool
    yield
  }
  %32 = const 1.0 : f32
  %33 = alloc %32 : buffer<4x3xf32>
  %34 = const 0 : i64
  %35 = const 2 : i64
  %36 = const 0 : i64
  for %34, %35, %36 do(%37: i64) {
    %38 = reduce %33 combine=max axis=1 : buffer<4xf32>
    apply %28
    yield
  }
  return %n
}
