passfuzz 1
passes cse,outline,dce{inline-once},batch-mm,const-prop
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
  %one = const 1 : i64
  %more = gt %n, %one : bool
  %r = if %more : i64 {
    %n1 = sub %n, %one : i64
    %a = call @main(%n1) : i64
    %b = call @main(%one) : i64
    %0 = const 1 : tensor<2x2xi64>
    %1 = const 1 : i64
    %2 = min %b, %1 : i64
    %3 = const 0 : i64
    %4 = max %2, %3 : i64
    %5 = extract %0, %b, %4 : i64
    %sum = add %5, %b : i64
    yield %sum
  } else {
    yield %one
  }
  return %r
}
