// Each op goes as far out as its operands allow.
// fires: hoist-constant, hoist-pure-op, hoist-call, hoist-region-op, hoist-out-of-branch
passes licm
input 2, true
func @main(%n: i64, %c: bool) {
  %zero = const 0
  %one = const 1
  for %zero, %n, %one do(%i: i64) {
    for %zero, %n, %one do(%j: i64) {
      %k = const 3
      %a = mul %n, %k
      %b = add %a, %i
      %d = call @twice(%a)
      %e = if %c {
        yield %d
      } else {
        yield %a
      }
      if %c {
        %f = neg %e
        print %f
      }
      %g = add %b, %j
      print %g
    }
  }
  return
}

func @twice(%x: i64) {
  %y = add %x, %x
  return %y
}
// -----
// A read leaves a loop that writes other storage, and so does an allocation that is only read.
// fires: hoist-read, hoist-allocation
passes licm
input 2, [1, 2]
func @main(%n: i64, %a: buffer<2xi64>) {
  %zero = const 0
  %one = const 1
  %r = ref_new %n
  for %zero, %n, %one do(%i: i64) {
    %x = load %a, %one
    ref_write %r, %x
    %b = alloc %n : buffer<2xi64>
    print %b
  }
  fill %a, %n
  return %r
}
// -----
// A read stays in a loop that may write it later, through another argument.
// unchanged
passes licm
input 2, &1 [1, 2], &1 [1, 2]
func @main(%n: i64, %a: buffer<2xi64>, %b: buffer<2xi64>) {
  %zero = const 0
  %one = const 1
  for %zero, %n, %one do(%i: i64) {
    %x = load %a, %one
    print %x
    fill %b, %i
  }
  return
}
// -----
// Each iteration keeps its own buffer if it is written or the caller gets it.
// unchanged
passes licm
input 2
func @main(%n: i64) {
  %zero = const 0
  %one = const 1
  %l = list : list<buffer<2xi64>>
  for %zero, %n, %one do(%i: i64) {
    %a = alloc %n : buffer<2xi64>
    list_append %l, %a
    %r = ref_new %n
    %x = ref_read %r
    print %x
    ref_write %r, %i
  }
  return %l
}
// -----
// The loop may not run: no write, draw, check or recursion leaves it.
// unchanged
passes licm
input 0, false, [1, 2]
func @main(%n: i64, %c: bool, %a: buffer<2xi64>) {
  %zero = const 0
  %one = const 1
  for %zero, %n, %one do(%i: i64) {
    %y = call @forever(%n)
    assert %c code=1
    fill %a, %one
    %x = rand : i64
  }
  return
}

func @forever(%x: i64) -> i64 {
  %y = call @forever(%x)
  return %y
}
// -----
// A check at the top of a loop that surely runs may go first.
// fires: hoist-from-first-trip
passes licm
func @main(%c: bool) {
  %zero = const 0
  %one = const 1
  %two = const 2
  for %zero, %two, %one do(%i: i64) {
    assert %c code=1
    print %i
  }
  return
}
// -----
// But not past a print, or a write that the caller would see after the trap.
// unchanged
passes licm
func @main(%c: bool, %a: buffer<2xi64>) {
  %zero = const 0
  %one = const 1
  %two = const 2
  for %zero, %two, %one do(%i: i64) {
    print %i
    assert %c code=1
  }
  for %zero, %two, %one do(%j: i64) {
    fill %a, %j
    assert %c code=2
  }
  return
}
// -----
// Nothing leaves a closure that is made in a loop.
// unchanged
passes licm
input 2, ref(1)
func @main(%n: i64, %r: ref<i64>) {
  %zero = const 0
  %one = const 1
  for %zero, %n, %one do(%i: i64) {
    %f = closure %self() {
      %x = ref_read %r
      %y = add %x, %i
      yield %y
    }
    %z = apply %f
    print %z
  }
  ref_write %r, %n
  return
}
