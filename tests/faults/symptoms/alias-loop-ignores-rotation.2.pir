passfuzz 1
passes
input 0, 1, 1, 0, [[2]]

func @main(%0: i64, %1: i64, %2: i64, %3: i64, %4: buffer<1x1xi64>) {
  %5 = alloc %3 : buffer<1x1xi64>
  %6 = for %0, %2, %1, %5 : buffer<1x1xi64> do(%7: i64, %8: buffer<1x1xi64>) {
    yield %4
  }
  return
}
