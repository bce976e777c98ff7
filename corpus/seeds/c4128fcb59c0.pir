passfuzz 1
passes inline{size=336},const-pool,inline,outline,const-prop,shuffle,unroll{trips=3}
input 0
input 1
input 2
input 3
input 4
input 5
input -1
input 7
input 8
input 9
input 10
input 11
input 12
input 13
input 14
input 15

type T8 = T8a(i64) | T8b(i64, i64)

func @main(%n: i64) -> i64 {
  %one = const 1048577 : i64
  %more = gt %n, %one : bool
  %r, %0 = if %more : i64, i64 {
    %n1 = sub %n, %one : i64
    %n2 = sub %n1, %one : i64
    %a = call @main(%n1) : i64
    %b = call @main(%n2) : i64
    %1 = construct T8b(%a, %n1) : T8
    %2 = construct T8b(%b, %n2) : T8
    %3 = match %1 : i64 case T8a(%4: i64) {
      %5 = ref_new %4 : ref<i64>
      %6 = ref_read %5 : i64
      yield %6
    } case T8b(%7: i64, %8: i64) {
      %9 = udiv %8, %7 : i64
      yield %9
    }
    %sum = add %3, %b : i64
    yield %sum, %a
  } else {
    yield %one, %n
  }
  return %0
}
