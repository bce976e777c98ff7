// Ops on constants fold, in a chain.
// fires: fold-elementwise, fold-array, fold-all-reduce
passes const-prop
func @main() {
  %t = const [[1, 2], [3, 4]] : tensor<2x2xi32>
  %p = matmul %t, %t
  %n = neg %p
  %s = all_reduce %n combine=add channel=0
  return %s
}
// -----
// Folding follows the corners of the semantics.
// fires: fold-elementwise
passes const-prop
input expect -1, 7, 0, -0.0
func @main() {
  %zero = const 0
  %seven = const 7
  %big = const 64
  %q = div %seven, %zero
  %r = rem %seven, %zero
  %s = shl %seven, %big
  %z = const 0.0
  %n = neg %z
  return %q, %r, %s, %n
}
// -----
// A draw, an allocation and a product with an unknown do not fold; nor does a huge result.
// unchanged
passes const-prop
func @main(%x: f64) {
  %z = const 0.0
  %p = mul %x, %z
  %d = rand : f64
  %b = alloc %z : buffer<2xf64>
  %w = broadcast %z : tensor<40x40xf64>
  return %p, %d, %b, %w
}
// -----
// Storage that has not been written yet holds what it was made with.
// fires: read-buffer, read-ref, read-list
passes const-prop
func @main(%n: i64) {
  %one = const 1
  %t = const [4, 5] : tensor<2xi64>
  %a = alloc %one : buffer<2xi64>
  %b = to_buffer %t
  %r = ref_new %one
  %l = list %n, %one
  %x = load %a, %n
  %y = load %b, %one
  %u = to_tensor %b
  %z = ref_read %r
  %k = list_len %l
  %e = list_get %l, %one
  fill %a, %n
  return %x, %y, %u, %z, %k, %e, %a
}
// -----
// Not after a write, nor before one in a loop, nor in a closure that may run later.
// unchanged
passes const-prop
func @main(%n: i64) {
  %zero = const 0
  %one = const 1
  %two = const 2
  %a = alloc %one : buffer<2xi64>
  %v = view_reshape %a : buffer<1x2xi64>
  fill %v, %n
  %x = load %a, %zero
  %r = ref_new %one
  for %zero, %two, %one do(%i: i64) {
    %y = ref_read %r
    print %y
    ref_write %r, %n
  }
  %s = ref_new %one
  %f = closure %self() {
    %z = ref_read %s
    yield %z
  }
  ref_write %s, %n
  %w = apply %f
  return %x, %w
}
// -----
// A true assert goes.
// fires: true-assert
passes const-prop
func @main() {
  %yes = const true
  assert %yes code=1
  return
}
// -----
// A false assert stays, and so does an index past the end.
// unchanged
passes const-prop
func @main(%c: bool) {
  %no = const false
  %one = const 1
  %l = list %one
  if %c {
    assert %no code=1
  }
  %x = list_get %l, %one
  return %x
}
// -----
// A callee's constant result is known, and its effects stay.
// fires: call-result
passes const-prop
func @main(%n: i64) {
  %x = call @loud(%n)
  %y = call @hidden()
  return %x, %y
}

func @loud(%n: i64) {
  print %n
  %k = const 3
  return %k
}

opaque func @hidden() {
  %k = const 4
  return %k
}
// -----
// A known branch gives way to its arm; a switch out of range takes the last.
// fires: known-if, known-switch, known-match
passes const-prop
type Option = None | Some(i64)

func @main(%n: i64) {
  %no = const false
  %minus = const -1
  %a = if %no {
    yield %minus
  } else {
    print %n
    yield %n
  }
  switch %minus case 0 {
    yield
  } default {
    print %a
  }
  %o = construct Some(%a)
  %b = match %o case None {
    yield %minus
  } case Some(%x: i64) {
    yield %x
  }
  return %b
}
// -----
// All arms yield one constant, but the two zeros are not one.
// fires: same-in-all-arms
passes const-prop
func @main(%c: bool) {
  %a, %b = if %c {
    %k = const 2
    %z = const 0.0
    yield %k, %z
  } else {
    %k2 = const 2
    %nz = const -0.0
    yield %k2, %nz
  }
  return %a, %b
}
// -----
// A for with no iteration goes, and one with a single iteration is unwrapped.
// fires: for-no-trip, for-one-trip
passes const-prop
func @main(%n: i64, %k: i64) {
  %zero = const 0
  %one = const 1
  %most = const 9223372036854775807
  %a = for %n, %k, %zero, %n do(%i: i64, %p: i64) {
    print %i
    yield %i
  }
  %b = for %one, %most, %most, %a do(%j: i64, %q: i64) {
    %s = add %j, %q
    yield %s
  }
  return %b
}
// -----
// The condition of a while runs once even if it is false.
// fires: while-no-trip
passes const-prop
func @main(%r: ref<i64>) {
  %zero = const 0
  %one = const 1
  %a = while %one test(%p: i64) {
    ref_write %r, %p
    %go = lt %p, %zero
    yield %go, %p
  } do(%q: i64) {
    print %q
    yield %q
  }
  return %a
}
// -----
// A carried value that never changes is its first value.
// fires: steady-carried-value
passes const-prop
input 3
func @main(%n: i64) {
  %zero = const 0
  %one = const 1
  %a, %b = for %zero, %n, %one, %one, %one do(%i: i64, %p: i64, %q: i64) {
    print %p
    print %q
    yield %p, %zero
  }
  return %a, %b
}
// -----
// Short loops on constants are run; their effects stay.
// fires: loop-result
passes const-prop
input 1 expect 6, 4
func @main(%n: i64) {
  %zero = const 0
  %one = const 1
  %four = const 4
  %a = for %zero, %four, %one, %zero do(%i: i64, %p: i64) {
    print %n
    %s = add %p, %i
    yield %s
  }
  %b = while %one test(%q: i64) {
    %go = lt %q, %four
    yield %go, %q
  } do(%r: i64) {
    %d = add %r, %r
    yield %d
  }
  return %a, %b
}
// -----
// A loop that adds a draw is not known.
// unchanged
passes const-prop
func @main() {
  %zero = const 0
  %one = const 1
  %four = const 4
  %a = for %zero, %four, %one, %zero do(%i: i64, %p: i64) {
    %d = rand : i64
    %s = add %p, %d
    yield %s
  }
  return %a
}
