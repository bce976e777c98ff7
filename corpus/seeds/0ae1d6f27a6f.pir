passfuzz 1
passes tuple-simplify,const-prop,licm,simplify,unroll{trips=1 size=978}
input 0
input 15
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
input 7

func @main(%n: i64) -> i64 {
  %0 = const 0 : i64
  %1 = const 7 : i64
  %2 = const 2 : i64
  %3 = for %0, %1, %2, %n : i64 do(%4: i64, %5: i64) {
    %6 = add %4, %5 : i64
    %7 = const nan : bf16
    %8 = const nan : bf16
    %9 = pow %8, %7 : bf16
    %10 = convert %9 : i64
    %11 = xor %6, %10 : i64
    %12 = eq %9, %7 : bool
    %13 = not %12 : bool
    %14 = if %13 : i64 {
      yield %2
    } else {
      %15 = const 0 : i64
      %16 = const 0 : i64
      %17 = ult %4, %16 : bool
      %18 = if %17 : i64 {
        %19 = call @f1(%n, %n) : i64
        yield %19
      } else {
        %20 = call @f1(%15, %5) : i64
        yield %20
      }
      %21 = sub %18, %18 : i64
      yield %21
    }
    yield %14
  }
  %22 = closure %23() : fn() -> () {
    %24 = const -1 : i64
    %25 = uge %n, %24 : bool
    yield
  }
  apply %22
  return %n
}

func @f1(%0: i64, %1: i64) -> i64 {
  print %1
  return %0
}
