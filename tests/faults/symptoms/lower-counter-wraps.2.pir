passfuzz 1
passes
input 2, 1, 0

func @main(%0: i8, %1: i8, %2: i8) -> i8 {
  %3 = const 127 : i8
  %4 = for %1, %0, %3, %2 : i8 do(%5: i8, %6: i8) {
    yield %5
  }
  return %4
}
