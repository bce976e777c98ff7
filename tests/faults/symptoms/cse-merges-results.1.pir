passfuzz 1
passes cse
input 0

func @main(%0: i64) -> buffer<1xi64>, buffer<1xi64> {
  %1 = alloc %0 : buffer<1xi64>
  %2 = alloc %0 : buffer<1xi64>
  return %2, %1
}
