// Calls in an inlined body are inlined too, and each copy allocates for itself.
// fires: inline-call, direct-call
passes inline
func @main(%x: i64) {
  %f = func_ref @outer
  %a = apply %f, %x
  %b = call @boxed(%x)
  return %a, %b
}

func @outer(%x: i64) {
  %y = neg %x
  %r = call @boxed(%y)
  return %r
}

func @boxed(%x: i64) {
  %r = ref_new %x
  return %r
}
// -----
// A closure reads what it captured when it is applied.
// fires: inline-closure
passes inline
func @main(%x: i64, %y: i64) {
  %cell = ref_new %x
  %f = closure %self(%z: i64) {
    %held = ref_read %cell
    %sum = add %held, %z
    yield %sum
  }
  ref_write %cell, %y
  %r = apply %f, %x
  return %r
}
// -----
// A function that calls itself is expanded once.
// fires: inline-recursive
passes inline
input 3
func @main(%n: i64) {
  %one = const 1
  %more = gt %n, %one
  if %more {
    %less = sub %n, %one
    call @main(%less)
  }
  print %n
  return
}
// -----
// Opaque and large functions stay.
// unchanged
passes inline{size=1}
func @main(%x: i64) {
  %a = call @hidden(%x)
  %b = call @large(%a)
  return %b
}

opaque func @hidden(%x: i64) {
  return %x
}

func @large(%x: i64) {
  %y = neg %x
  %z = mul %x, %y
  return %z
}
