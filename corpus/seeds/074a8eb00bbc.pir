passfuzz 1
passes tuple-simplify,unroll{trips=1 size=978},simplify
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
  %7 = list_get %3, %5 : i64
  %8 = or %7, %6 : i64
  %9 = tuple %4, %3 : tuple<i64, list<i64>>
  %10 = switch %n : tuple<i64, list<i64>> case 0 {
    %11 = tuple %8, %3 : tuple<i64, list<i64>>
    yield %11
  } default {
    %12 = tuple %8, %3 : tuple<i64, list<i64>>
    yield %12
  }
  %13 = tuple %8, %3 : tuple<i64, list<i64>>
  %14 = tuple %13, %10 : tuple<tuple<i64, list<i64>>, tuple<i64, list<i64>>>
  %15 = project %14 index=1 : tuple<i64, list<i64>>
  %16 = project %15 index=0 : i64
  %17 = closure %18() : fn() -> () {
    %19 = gt %n, %n : bool
    %20 = gt %n, %n : bool
    yield
  }
  apply %17
  %21 = const 1.0 : f32
  %22 = alloc %21 : buffer<4x3xf32>
  %23 = reduce %22 combine=max axis=1 : buffer<4xf32>
  %24 = reduce %22 combine=max axis=1 : buffer<4xf32>
  print %24
  return %n
}
