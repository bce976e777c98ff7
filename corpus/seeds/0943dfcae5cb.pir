passfuzz 1
passes tuple-simplify,fuse{size=20},licm,simplify,unroll{trips=1 size=978}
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
  %0 = const true : bool
  if %0 {
    %1 = closure %2() : fn() -> () {
      %3 = uge %n, %n : bool
      %4 = const -9223372036854775808 : i64
      %5 = sub %n, %4 : i64
      %6 = sub %n, %5 : i64
      %7 = const 5.0 : tensor<2x3x1xf64>
      %8 = concat %7, %7 axis=2 : tensor<2x3x2xf64>
      %9 = uconvert %8 : tensor<2x3x2xbf16>
      %10 = uconvert %8 : tensor<2x3x2xbf16>
      %11 = add %9, %10 : tensor<2x3x2xbf16>
      yield
    }
    switch %n case 0 {
      switch %n default {
        %12 = closure %13() : fn() -> () {
          apply %1
          yield
        }
        apply %12
        yield
      }
      yield
    } default {
      yield
    }
    yield
  } else {
    yield
  }
  return %n
}
