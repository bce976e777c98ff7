// MLIR's verifier takes another axis for the dropped one, so the exporter casts the source first.
passfuzz 1
input [[[[5]]]], 0, 0, 0, 0

func @main(%0: buffer<1x1x1x1xi64>, %1: i64, %2: i64, %3: i64, %4: i64) {
  %5 = view_slice %0, %2, %1, %1, %4 steps=[1, 2, 1, 2] : buffer<1x1x1x1xi64>
  %6 = view_index %5, %3 axis=3 : buffer<1x1x1xi64>
  return
}
