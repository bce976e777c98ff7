passfuzz 1
passes inline{size=336},const-pool,shuffle{seed=326587},outline,cse,shuffle,cse,const-prop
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

type T10 = T10a(buffer<1xbool>, buffer<1xbool>) | T10b(i64, i64) | T10c

func @main(%n: i64) -> i64 {
  %0 = const 5888129839750657433 : i64
  %1 = sub %0, %n : i64
  %more = gt %n, %1 : bool
  %r = if %more : i64 {
    %a = call @main(%n) : i64
    %b = call @main(%n) : i64
    %sum = add %a, %b : i64
    %2 = alloc %more : buffer<1xbool>
    %3 = const true : tensor<1xbool>
    copy_into %2, %3
    %4 = construct T10a(%2, %2) : T10
    match %4 case T10a(%5: buffer<1xbool>, %6: buffer<1xbool>) {
      yield
    } case T10b(%7: i64, %8: i64) {
      %9 = rem %8, %8 : i64
      yield
    } case T10c {
      yield
    }
    %10 = call @main(%n) : i64
    print %10
    %11 = call @main(%n) : i64
    print %11
    yield %sum
  } else {
    yield %n
  }
  return %r
}
