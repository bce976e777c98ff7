passfuzz 1
passes const-prop,fuse,batch-mm
input 0
input 1
input 2
input 3
input 9223372036854775807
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
  %0 = switch %n : i64 default {
    %1 = const 1 : i64
    yield %n
  }
  %2 = switch %n : i64 default {
    %3 = const 1 : i64
    yield %n
  }
  print %0
  return %2
}
