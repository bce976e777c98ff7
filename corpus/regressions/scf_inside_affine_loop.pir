// The MLIR exporter once made the outer loop an affine.for, which cannot hold the blocks that
// convert-scf-to-cf makes of the inner one.
passfuzz 1
input 2, 3

func @main(%rows: i32, %columns: i32) {
  %zero = const 0 : i32
  %one = const 1 : i32
  for %zero, %rows, %one do(%i: i32) {
    %row = uconvert %i : i64
    for %zero, %columns, %one do(%j: i32) {
      print %row
      yield
    }
    yield
  }
  return
}
