// A condition is known in the arms of its if, and after its assert.
// fires: if-not, known-arm, known-condition
passes simplify
input true, true
input false, false
func @main(%c: bool, %d: bool) {
  %not = not %c
  if %not {
    if %c {
      print %d
    } else {
      print %c
    }
    assert %d code=1
    print %d
  }
  print %d
  return
}
// -----
// Cheap arms become selects.
// fires: if-to-select, same-yield, duplicate-slot, switch-to-if
passes simplify
input 0, 4
input -1, 4
func @main(%i: i32, %x: i64) {
  %a, %b, %c = switch %i case 0 {
    %y = mul %x, %x
    yield %y, %x, %y
  } default {
    yield %x, %x, %x
  }
  return %a, %b, %c
}
// -----
// A select would copy a buffer, and an effect must not run in the wrong arm.
// unchanged
passes simplify
input true, false, [1], [2], 3
func @main(%c: bool, %d: bool, %a: buffer<1xi8>, %b: buffer<1xi8>, %x: i8) {
  %chosen = if %c {
    yield %a
  } else {
    yield %b
  }
  %y = if %d {
    %drawn = rand : i8
    yield %drawn
  } else {
    yield %x
  }
  return %chosen, %y
}
// -----
// The second if sees the first one's results as each arm gave them.
// fires: merge-ifs
passes simplify
input true, 1, 2
input false, 1, 2
func @main(%c: bool, %x: i64, %y: i64) {
  %a = if %c {
    print %x
    yield %x
  } else {
    yield %y
  }
  %b = if %c {
    yield %y
  } else {
    print %a
    yield %a
  }
  return %a, %b
}
// -----
// Branches with one possible arm, or with nothing to do.
// fires: known-arm, empty-control
passes simplify
type Option = None | Some(i64)

func @main(%x: i64, %c: bool) {
  %some = construct Some(%x)
  %y = match %some case None {
    yield %x
  } case Some(%inner: i64) {
    print %inner
    yield %inner
  }
  switch %x default {
    print %y
  }
  if %c {
  }
  return %y
}
// -----
// Carried values that never change, or that change alike. Two that swap are neither.
// fires: invariant-carried, duplicate-slot
passes simplify
input 3, 5
input 0, 5
func @main(%n: i64, %x: i64) {
  %zero = const 0
  %one = const 1
  %a, %b, %c, %d, %e = for %zero, %n, %one, %x, %x, %x, %n, %x do(%i: i64, %p: i64, %q: i64, %r: i64, %s: i64, %t: i64) {
    %next = add %q, %p
    yield %p, %next, %next, %t, %s
  }
  return %a, %b, %c, %d, %e
}
// -----
// A loop that yields one outer value gives its first value if it never runs.
// unchanged
passes simplify
input 0, 5
func @main(%n: i64, %x: i64) {
  %one = const 1
  %a = for %one, %n, %one, %n do(%i: i64, %p: i64) {
    yield %x
  }
  return %a
}
// -----
// An if on a while's own condition leaves the header. Both copies of its result follow it.
// fires: while-if, while-condition, invariant-carried
passes simplify
input 0, 3
input 5, 3
func @main(%start: i64, %n: i64) {
  %one = const 1
  %a, %b, %c, %d = while %start, %n test(%i: i64, %limit: i64) {
    %go = lt %i, %limit
    %next = if %go {
      print %i
      %up = add %i, %one
      yield %up
    } else {
      %down = neg %i
      yield %down
    }
    yield %go, %next, %next, %go, %limit
  } do(%first: i64, %second: i64, %went: bool, %same: i64) {
    print %went
    yield %second, %same
  }
  return %a, %b, %c, %d
}
