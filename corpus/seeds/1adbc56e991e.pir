passfuzz 1
passes shuffle{seed=714610},const-pool,batch-mm,const-prop,licm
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
    %n2 = sub %n1, %one : i64
    %0 = const 0 : i64
    %1 = const 0 : i64
    %2 = const 1 : i64
    %3 = for %0, %1, %2, %n1 : i64 do(%4: i64, %5: i64) {
      %6 = call @main(%n1) : i64
      yield %6
    }
    %b = call @main(%n2) : i64
    %sum = add %3, %b : i64
    yield %sum
  } else {
    yield %one
  }
  return %r
}
