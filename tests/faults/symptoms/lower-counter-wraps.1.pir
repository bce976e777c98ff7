passfuzz 1
passes
input 0, 127

func @main(%0: i8, %1: i8) {
  %2 = const 2 : i8
  for %0, %1, %2 do(%3: i8) {
    yield
  }
  return
}
