// Equal ops merge, in an inner region too.
// fires: constant, pure-op, commuted-op, all-reduce
passes cse
func @main(%a: i64, %b: i64, %c: bool) {
  %k = const 7
  %k2 = const 7
  %x = add %a, %k
  %y = add %k2, %a
  %s = all_reduce %a combine=add channel=1
  %t = all_reduce %a combine=add channel=1
  %r = if %c {
    %z = add %a, %k
    yield %z
  } else {
    yield %b
  }
  return %x, %y, %r, %s, %t
}
// -----
// Operand order, attributes, result types and the sign of zero tell ops apart.
// unchanged
passes cse
func @main(%a: i64, %b: i64, %t: tensor<2x2xi64>) {
  %x = sub %a, %b
  %y = sub %b, %a
  %p = reduce %t combine=add axis=0
  %q = reduce %t combine=add axis=1
  %u = convert %a : i8
  %v = convert %a : i32
  %z = const 0.0
  %nz = const -0.0
  return %x, %y, %p, %q, %u, %v, %z, %nz
}
// -----
// An op in one arm does not stand for its twin in another, or after the branch.
// unchanged
passes cse
func @main(%a: i64, %c: bool) {
  %r = if %c {
    %x = neg %a
    yield %x
  } else {
    %y = neg %a
    yield %y
  }
  %z = neg %a
  return %r, %z
}
// -----
// Branches, loops and fused regions merge if they are alike throughout.
// fires: branch, loop, fused-region
passes cse
func @main(%a: i64, %c: bool) {
  %zero = const 0
  %one = const 1
  %r = if %c {
    %x = neg %a
    yield %x
  } else {
    yield %a
  }
  %s = if %c {
    %y = neg %a
    yield %y
  } else {
    yield %a
  }
  %t = for %zero, %one, %one, %r do(%i: i64, %p: i64) {
    %u = sub %p, %i
    yield %u
  }
  %v = for %zero, %one, %one, %s do(%j: i64, %q: i64) {
    %w = sub %q, %j
    yield %w
  }
  %f = fused {
    %g = abs %a
    yield %g
  }
  %h = fused {
    %k = abs %a
    yield %k
  }
  return %t, %v, %f, %h
}
// -----
// Not if an inner operand differs, or what they read is written between them.
// unchanged
passes cse
func @main(%a: i64, %c: bool, %r: ref<i64>) {
  %zero = const 0
  %one = const 1
  %t = for %zero, %one, %one, %a do(%i: i64, %p: i64) {
    %u = sub %p, %i
    yield %u
  }
  %v = for %zero, %one, %one, %a do(%j: i64, %q: i64) {
    %w = sub %j, %q
    yield %w
  }
  %f = if %c {
    %x = ref_read %r
    yield %x
  } else {
    yield %a
  }
  ref_write %r, %a
  %g = if %c {
    %y = ref_read %r
    yield %y
  } else {
    yield %a
  }
  return %t, %v, %f, %g
}
// -----
// Draws and prints never merge.
// unchanged
passes cse
func @main(%a: i64) {
  %x = rand : i64
  %y = rand : i64
  print %a
  print %a
  return %x, %y
}
// -----
// Reads and views merge across a write to other storage.
// fires: read, view
passes cse
func @main(%a: buffer<2xi64>, %n: i64) {
  %b = alloc %n : buffer<2xi64>
  %v = view_slice %a, %n steps=[1] : buffer<1xi64>
  %x = load %v, %n
  store %b, %x, %n
  %w = view_slice %a, %n steps=[1] : buffer<1xi64>
  %y = load %w, %n
  fill %a, %n
  return %x, %y, %b
}
// -----
// Arguments may alias.
// unchanged
passes cse
input &1 [1, 2], &1 [1, 2], 0
func @main(%a: buffer<2xi64>, %b: buffer<2xi64>, %n: i64) {
  %x = load %a, %n
  fill %b, %n
  %y = load %a, %n
  return %x, %y
}
// -----
// What comes out of a list may be what went in.
// refuses: read
passes cse
func @main(%n: i64, %k: i64) {
  %zero = const 0
  %a = alloc %n : buffer<2xi64>
  %l = list : list<buffer<2xi64>>
  list_append %l, %a
  %v = list_get %l, %zero
  %x = to_tensor %a
  fill %v, %k
  %y = to_tensor %a
  return %x, %y
}
// -----
// A write later in a loop comes before the read of the next iteration.
// unchanged
passes cse
func @main(%r: ref<i64>) {
  %zero = const 0
  %one = const 1
  %two = const 2
  %x = ref_read %r
  for %zero, %two, %one do(%i: i64) {
    %y = ref_read %r
    print %y
    ref_write %r, %i
  }
  return %x
}
// -----
// A write in one arm does not count in the other, but does after the branch.
// fires: read
passes cse
func @main(%r: ref<i64>, %n: i64, %c: bool) {
  %x = ref_read %r
  if %c {
    ref_write %r, %n
  } else {
    %y = ref_read %r
    print %y
  }
  %z = ref_read %r
  return %x, %z
}
// -----
// A closure reads when it is applied.
// unchanged
passes cse
func @main(%r: ref<i64>, %n: i64) {
  %x = ref_read %r
  %f = closure %self() {
    %y = ref_read %r
    yield %y
  }
  ref_write %r, %n
  %z = apply %f
  return %x, %z
}
// -----
// A callee or an opaque function may write.
// unchanged
passes cse
func @main(%n: i64) {
  %r = ref_new %n
  %x = ref_read %r
  call @negate(%r)
  %y = ref_read %r
  call @hidden(%r)
  %z = ref_read %r
  return %x, %y, %z
}

func @negate(%r: ref<i64>) {
  %x = ref_read %r
  %y = neg %x
  ref_write %r, %y
  return
}

opaque func @hidden(%r: ref<i64>) {
  call @negate(%r)
  return
}
// -----
// Allocations merge if nothing can tell them apart.
// fires: allocation
passes cse
func @main(%n: i64) {
  %a = alloc %n : buffer<2xi64>
  %b = alloc %n : buffer<2xi64>
  print %b
  return %a
}
// -----
// The caller can tell two results apart, and a write can.
// unchanged
passes cse
func @main(%n: i64, %k: i64) {
  %a = alloc %n : buffer<2xi64>
  %b = alloc %n : buffer<2xi64>
  %r = ref_new %n
  %s = ref_new %n
  ref_write %r, %k
  %x = ref_read %s
  return %a, %b, %x
}
// -----
// Buffers that rotate through a loop are all written.
// unchanged
passes cse
func @main(%n: i64) {
  %zero = const 0
  %one = const 1
  %three = const 3
  %a = alloc %n : buffer<2xi64>
  %b = alloc %n : buffer<2xi64>
  %c = alloc %n : buffer<2xi64>
  %x, %y, %z = for %zero, %three, %one, %a, %b, %c do(%i: i64, %p: buffer<2xi64>, %q: buffer<2xi64>, %r: buffer<2xi64>) {
    inplace %p, %one combine=add
    print %p
    yield %q, %r, %p
  }
  return
}
// -----
// A check that has passed will pass again.
// fires: trapping-op
passes cse
func @main(%c: bool, %l: list<i64>, %n: i64) {
  assert %c code=1
  %x = list_get %l, %n
  assert %c code=1
  %y = list_get %l, %n
  return %x, %y
}
// -----
// Pure calls merge, even if they write storage of their own.
// fires: call, apply
passes cse
func @main(%n: i64) {
  %x = call @scratch(%n)
  %y = call @scratch(%n)
  %f = func_ref @scratch
  %p = apply %f, %n
  %q = apply %f, %n
  return %x, %y, %p, %q
}

func @scratch(%n: i64) {
  %b = alloc %n : buffer<2xi64>
  inplace %b, %n combine=mul
  %t = to_tensor %b
  return %t
}
// -----
// Two closures that each have their own state do not merge, and neither do opaque calls.
// unchanged
passes cse
func @main(%n: i64) {
  %f = call @counter(%n)
  %g = call @counter(%n)
  %x = apply %f
  %y = apply %g
  %p = call @hidden(%n)
  %q = call @hidden(%n)
  return %x, %y, %p, %q
}

func @counter(%n: i64) {
  %r = ref_new %n
  %f = closure %self() {
    %x = ref_read %r
    %y = not %x
    ref_write %r, %y
    yield %y
  }
  return %f
}

opaque func @hidden(%n: i64) {
  return %n
}
