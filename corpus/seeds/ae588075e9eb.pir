passfuzz 1
passes tuple-simplify,tuple-simplify,const-pool,dce{inline-once},simplify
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
  %one = const -1 : i64
  %more = gt %n, %one : bool
  %r = if %more : i64 {
    %a = call @main(%one) : i64
    %b = call @main(%a) : i64
    %sum = add %a, %b : i64
    %0 = call @main(%one) : i64
    print %0
    yield %sum
  } else {
    yield %one
  }
  return %r
}
