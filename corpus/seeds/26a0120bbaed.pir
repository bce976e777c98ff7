passfuzz 1
passes tuple-simplify,tuple-simplify
input -92, 0, 2
input 7, 2, 0
input 9223372036854775807, 0, 9
input 4, -7, -1

func @main(%0: i64, %1: i64, %2: i8) -> list<i64>, list<i8>, tuple<i8, i8, i64>, list<i8> {
  %3 = const 2 : i8
  %4 = shl %2, %3 : i8
  %5 = const -12 : i8
  %6 = tuple %4, %5, %1 : tuple<i8, i8, i64>
  %7 = tuple %2, %3, %0 : tuple<i8, i8, i64>
  %8 = list %7 : list<tuple<i8, i8, i64>>
  %9 = const 1 : i64
  list_append %8, %6
  %10 = list_get %8, %9 : tuple<i8, i8, i64>
  %11 = project %10 index=0 : i8
  %12 = project %10 index=1 : i8
  %13 = project %10 index=2 : i64
  %14 = tuple %11, %12, %13 : tuple<i8, i8, i64>
  %15 = const -128 : i8
  %16 = xor %11, %15 : i8
  %17 = list : list<i8>
  list_append %17, %16
  %18 = xor %1, %13 : i64
  %19 = sub %18, %13 : i64
  %20 = list %19 : list<i64>
  return %20, %17, %14, %17
}
