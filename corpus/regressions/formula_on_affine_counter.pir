// The MLIR exporter once took the counter of an affine loop, an index, for the i32 of a formula.
passfuzz 1
input 3, 4

func @main(%x: i32, %end: i32) {
  %one = const 1 : i32
  for %one, %end, %one do(%i: i32) {
    %wide_i = uconvert %i : i64
    %wide_x = uconvert %x : i64
    %product = mul %wide_i, %wide_x : i64
    %bits = const 32 : i64
    %shifted = ushr %product, %bits : i64
    %high = convert %shifted : i32
    print %high
    yield
  }
  return
}
