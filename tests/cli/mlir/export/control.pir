// has: scf.reduce.return
// has: scf.forall
// has: affine.parallel
// has: affine.if
// has: floordiv 2
// has: mod 3
// has: affine.apply
// has: cf.cond_br
// has: scf.execute_region
passfuzz 2
input 5, [1, 2, 3, 4, 5, 6]
input 0, [9, 8, 7, 6, 5, 4]

func @main(%n: i32, %m: buffer<6xi32>) -> (i32, i32, i32) {
  %zero = const 0 : i32
  %one = const 1 : i32
  %six = const 6 : i32
  %two = const 2 : i64
  %three = const 3 : i64
  %sum = for %zero, %n, %one, %zero flags=[parallel] do(%i: i32, %so_far: i32) {
    %at = convert %i : i64
    %x = load %m, %at
    %next = add %so_far, %x
    yield %next
  }
  for %zero, %six, %one flags=[parallel] do(%j: i32) {
    %at = convert %j : index
    %x = load %m, %at
    %y = mul %x, %j
    store %m, %y, %at
    yield
  }
  %copy = copy %m layout=0
  for %zero, %n, %one flags=[parallel] do(%k: i32) {
    %at = uconvert %k : i64
    %half = udiv %at, %two
    %rest = urem %at, %three
    %is_late = gt %at, %half
    if %is_late {
      %x = load %copy, %rest
      %y = convert %half : i32
      %z = add %x, %y
      store %m, %z, %at
      yield
    } else {
      yield
    }
    yield
  }
  %steps = blocks %n, %zero : i32 block 0(%left: i32, %done: i32) {
    %is_last = le %left, %zero
    jump_if %is_last, %done block=1
    %less = sub %left, %one
    %more = add %done, %left
    jump %less, %more block=0
  } block 1(%total: i32) {
    yield %total
  }
  %is_some = gt %n, %zero
  %inner = if %is_some {
    %chosen = blocks : i32 block 0() {
      %is_small = lt %n, %six
      jump_if %is_small block=1
      yield %one
    } block 1() {
      yield %six
    }
    yield %chosen
  } else {
    yield %zero
  }
  return %sum, %steps, %inner
}
