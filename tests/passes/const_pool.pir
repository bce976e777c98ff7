// Constants move to the start, one of each; a closure has its own pool.
// fires: hoist-constant, merge-constant
passes const-pool
func @main(%n: i64, %c: bool) {
  print %n
  %r = if %c {
    %a = const 5
    yield %a
  } else {
    %b = const 5
    yield %b
  }
  %f = closure %self() {
    print %n
    %d = const 5
    yield %d
  }
  %x = apply %f
  return %r, %x
}
// -----
// The two zeros differ, and so do equal numbers of different types.
// unchanged
passes const-pool
func @main() {
  %z = const 0.0
  %nz = const -0.0
  %a = const 1 : i32
  %b = const 1 : i64
  %t = const 1 : tensor<2xi64>
  return %z, %nz, %a, %b, %t
}
// -----
// A buffer that is only read is a constant.
// fires: hoist-buffer, merge-buffer
passes const-pool
func @main(%c: bool) {
  %one = const 1
  if %c {
    %a = alloc %one : buffer<2xi64>
    print %a
  } else {
    %b = alloc %one : buffer<2xi64>
    print %b
  }
  return
}
// -----
// One that is written or returned is not.
// unchanged
passes const-pool
func @main(%n: i64) {
  %zero = const 0
  %one = const 1
  %two = const 2
  for %zero, %two, %one do(%i: i64) {
    %a = alloc %one : buffer<2xi64>
    inplace %a, %n combine=add
    print %a
  }
  %b = alloc %one : buffer<2xi64>
  %c = alloc %one : buffer<2xi64>
  return %b, %c
}
