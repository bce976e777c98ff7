passfuzz 1
passes
input 1, 2, 0, [[inf, inf, inf], [inf, inf, inf], [inf, inf, inf]]

type T12 = T12a(buffer<3x3xbf16>) | T12b(T12)

func @main(%0: i32, %1: i32, %2: i32, %3: buffer<3x3xbf16>) {
  %4 = construct T12a(%3) : T12
  %5 = construct T12a(%3) : T12
  %6, %7 = for %2, %1, %0, %5, %4 : T12, T12 do(%8: i32, %9: T12, %10: T12) {
    %11 = construct T12b(%5) : T12
    yield %10, %11
  }
  match %6 case T12a(%12: buffer<3x3xbf16>) {
    yield
  } case T12b(%13: T12) {
    yield
  }
  return
}
