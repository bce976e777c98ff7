passfuzz 1
passes inline{size=336},const-pool,inline,outline,const-prop,shuffle,unroll{trips=3}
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
    %n2 = sub %one, %n1 : i64
    %a = call @main(%n1) : i64
    %b = call @main(%n2) : i64
    %sum = add %a, %b : i64
    yield %sum
  } else {
    yield %one
  }
  return %r
}
