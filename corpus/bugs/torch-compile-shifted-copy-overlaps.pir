passfuzz 1
target torch-compile
passes inductor
input [[1, 2], [3, 4], [5, 6]]

// The copy of the source is removed, and the rows are then moved in place, from the first on.
func @main(%a: buffer<3x2xi64>) {
  %zero = const 0 : i64
  %one = const 1 : i64
  %from = view_slice %a, %zero, %zero steps=[1, 1] : buffer<2x2xi64>
  %to = view_slice %a, %one, %zero steps=[1, 1] : buffer<2x2xi64>
  %saved = copy %from layout=0 : buffer<2x2xi64>
  copy_into %to, %saved
  return
}
