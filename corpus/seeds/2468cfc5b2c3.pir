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

func @main(%n: i64) -> i64 {
  %0 = closure %1() : fn() -> () {
    %2 = uge %n, %n : bool
    yield
  }
  switch %n case 0 {
    switch %n default {
      %3 = closure %4() : fn() -> () {
        apply %0
        yield
      }
      apply %3
      yield
    }
    yield
  } default {
    yield
  }
  return %n
}
