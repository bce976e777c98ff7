passfuzz 1
passes licm,simplify,tuple-simplify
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
  %0 = const 6 : i64
  %1 = ule %n, %0 : bool
  %2, %3 = if %1 : i8, i8 {
    %4 = list : list<bool>
    list_append %4, %1
    list_append %4, %1
    %5 = const -6 : i8
    %6 = const -128 : i8
    %7 = urem %5, %6 : i8
    %8 = const 1 : i8
    %9 = urem %7, %8 : i8
    %10 = list_len %4 : i64
    %11 = convert %10 : i8
    %12 = xor %9, %11 : i8
    yield %12, %7
  } else {
    %13 = uconvert %n : i8
    %14 = const -6 : i8
    %15 = urem %13, %14 : i8
    yield %15, %15
  }
  return %n
}
