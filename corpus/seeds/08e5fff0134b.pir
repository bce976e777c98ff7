passfuzz 1
passes tuple-simplify,unroll{trips=1 size=978},licm,simplify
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

type T9 = T9a | T9b(i64)
type T10 = T10a(i64)

func @main(%n: i64) -> i64 {
  %0 = closure %1() : fn() -> () {
    %2 = uge %n, %n : bool
    %3 = const 0 : i64
    %4 = const 3 : i64
    %5 = and %n, %4 : i64
    switch %5 default {
      %6 = const 2 : i64
      %7 = for %3, %5, %6, %n : i64 do(%8: i64, %9: i64) {
        %10 = construct T9a : T9
        %11 = construct T10a(%9) : T10
        %12 = construct T9a : T9
        %13 = const [[0, 0, -6], [25, -6, 82], [7, 5, 6]] : tensor<3x3xi64>
        %14 = to_buffer %13 : buffer<3x3xi64>
        %15 = extract %13, %9, %8 : i64
        %16 = const 524287 : i64
        %17 = add %16, %15 : i64
        yield %17
      }
      yield
    }
    yield
  }
  apply %0
  return %n
}
