// Two recursive calls, with a value held over each.
passfuzz 1
input 0 expect 1
input 1 expect 1
input 2 expect 2
input 3 expect 3
input 4 expect 5
input 5 expect 8
input 6 expect 13
input 7 expect 21
input 8 expect 34
input 9 expect 55
input 10 expect 89
input 11 expect 144
input 12 expect 233
input 13 expect 377
input 14 expect 610
input 15 expect 987

func @main(%n: i64) -> i64 {
  %one = const 1 : i64
  %more = gt %n, %one : bool
  %r = if %more : i64 {
    %n1 = sub %n, %one : i64
    %n2 = sub %n1, %one : i64
    %a = call @main(%n1) : i64
    %b = call @main(%n2) : i64
    %sum = add %a, %b : i64
    yield %sum
  } else {
    yield %one
  }
  return %r
}
