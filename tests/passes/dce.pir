// Unused ops go, with what only they use.
// fires: pure-op, allocation, branch, closure
passes dce
func @main(%n: i64, %c: bool) {
  %a = neg %n
  %b = alloc %a : buffer<2xi64>
  %r = if %c {
    yield %a
  } else {
    yield %n
  }
  %f = closure %self() {
    print %n
  }
  return %n
}
// -----
// Prints, draws and checks stay, and so does a draw that nothing uses.
// unchanged
passes dce
func @main(%n: i64, %c: bool, %l: list<i64>) {
  %r = rand : i64
  print %n
  assert %c code=1
  %x = list_get %l, %n
  return
}
// -----
// Writes that nobody can see go.
// fires: buffer-write, ref-write, list-write
passes dce
func @main(%n: i64) {
  %b = alloc %n : buffer<2xi64>
  fill %b, %n
  %r = ref_new %n
  ref_write %r, %n
  %l = list %n
  list_append %l, %n
  return %n
}
// -----
// A ref that is read only to update itself goes.
// fires: ref-write, pure-op
passes dce
func @main(%n: i64) {
  %r = ref_new %n
  %x = ref_read %r
  %y = neg %x
  ref_write %r, %y
  %z = ref_read %r
  ref_write %r, %z
  return %n
}
// -----
// A write after the last read goes; the one before it stays.
// fires: buffer-write
passes dce
func @main(%n: i64, %k: i64) {
  %b = alloc %n : buffer<2xi64>
  fill %b, %k
  %t = to_tensor %b
  fill %b, %n
  return %t
}
// -----
// In a loop, a write after the read comes before the next one.
// unchanged
passes dce
input 3, 5
func @main(%n: i8, %k: i64) {
  %zero = const 0 : i8
  %one = const 1 : i8
  %b = alloc %k : buffer<2xi64>
  for %zero, %n, %one do(%i: i8) {
    print %b
    inplace %b, %k combine=add
  }
  return
}
// -----
// The caller sees writes to its arguments, through a view too, and to what is returned.
// unchanged
passes dce
func @main(%n: i64, %k: i64, %a: buffer<2xi64>) {
  %v = view_slice %a, %n steps=[1] : buffer<1xi64>
  fill %v, %k
  %b = alloc %n : buffer<2xi64>
  %t = tuple %b, %n
  fill %b, %k
  return %t
}
// -----
// A write through a tuple, a list or a ref reaches the buffer that was put in.
// unchanged
passes dce
func @main(%n: i64, %k: i64) {
  %zero = const 0
  %b = alloc %n : buffer<2xi64>
  %t = tuple %b, %n
  %l = list %t
  %r = ref_new %l
  %l2 = ref_read %r
  %t2 = list_get %l2, %zero
  %b2 = project %t2 index=0
  fill %b2, %k
  %x = to_tensor %b
  return %x
}
// -----
// concat_list reads the buffers in the list.
// unchanged
passes dce
func @main(%n: i64, %k: i64) {
  %b = alloc %n : buffer<2xi64>
  %l = list %b
  fill %b, %k
  %c = concat_list %l axis=0 : buffer<2xi64>
  return %c
}
// -----
// An opaque function may read its argument, and may call what it names.
// unchanged
passes dce
func @main(%n: i64, %k: i64) {
  %b = alloc %n : buffer<2xi64>
  fill %b, %k
  call @hidden(%b)
  return
}

opaque func @hidden(%b: buffer<2xi64>) {
  %dead = const 1
  call @show(%b, %dead)
  return
}

func @show(%b: buffer<2xi64>, %unused: i64) {
  print %b
  return
}
// -----
// A call goes if it writes only its own storage, or storage that nobody reads.
// fires: call, function
passes dce
func @main(%n: i64) {
  %x = call @scratch(%n)
  %b = alloc %n : buffer<2xi64>
  call @set(%b, %n)
  return %n
}

func @scratch(%n: i64) {
  %b = alloc %n : buffer<2xi64>
  call @set(%b, %n)
  %t = to_tensor %b
  return %t
}

func @set(%b: buffer<2xi64>, %n: i64) {
  fill %b, %n
  return
}
// -----
// A call stays if its write is read.
// unchanged
passes dce
func @main(%n: i64, %k: i64) {
  %r = ref_new %n
  %f = closure %self() {
    ref_write %r, %k
  }
  call @run(%f)
  %x = ref_read %r
  return %x
}

func @run(%f: fn() -> ()) {
  apply %f
  return
}
// -----
// A pure recursion goes, and its functions go together.
// fires: call, function
passes dce
input 5
func @main(%n: i64) {
  call @ping(%n)
  return %n
}

func @ping(%n: i64) {
  %zero = const 0
  %one = const 1
  %more = gt %n, %zero
  if %more {
    %m = sub %n, %one
    call @pong(%m)
  }
  return
}

func @pong(%n: i64) {
  call @ping(%n)
  return
}
// -----
// One print makes every function of a recursion impure, whichever is visited first.
// unchanged
passes dce
input 5
func @main(%n: i64) {
  call @pong(%n)
  return %n
}

func @ping(%n: i64) {
  %zero = const 0
  %one = const 1
  %more = gt %n, %zero
  if %more {
    %m = sub %n, %one
    call @pong(%m)
  }
  print %n
  return
}

func @pong(%n: i64) {
  call @ping(%n)
  return
}
// -----
// Making a ref is pure, but computing its first value need not be.
// fires: allocation
// refuses: call
passes dce
func @main(%n: i64) {
  %x = call @loud(%n)
  %r = ref_new %x
  return %n
}

func @loud(%n: i64) {
  print %n
  return %n
}
// -----
// Dead results of a branch go.
// fires: region-result
passes dce
func @main(%n: i64, %c: bool) {
  %a, %b = if %c {
    %x = neg %n
    yield %x, %n
  } else {
    %y = abs %n
    yield %n, %y
  }
  return %b
}
// -----
// A carried value that only feeds itself goes; one that feeds a live one stays, and so does the counter.
// fires: carried-value
passes dce
func @main(%n: i64) {
  %zero = const 0
  %one = const 1
  %three = const 3
  %a, %b, %c = for %zero, %three, %one, %n, %n, %n do(%i: i64, %p: i64, %q: i64, %r: i64) {
    %p2 = add %p, %q
    %q2 = mul %q, %q
    %r2 = neg %r
    yield %p2, %q2, %r2
  }
  return %a
}
// -----
// A while loses what it carries and hands on in vain.
// fires: carried-value, forwarded-value
passes dce
input 3
func @main(%n: i64) {
  %zero = const 0
  %one = const 1
  %a, %b = while %n, %n test(%p: i64, %q: i64) {
    %go = gt %p, %zero
    %q2 = neg %q
    yield %go, %p, %q2
  } do(%r: i64, %s: i64) {
    %r2 = sub %r, %one
    yield %r2, %s
  }
  return %a
}
// -----
// A loop without effects goes.
// fires: loop
passes dce
func @main(%n: i64) {
  %zero = const 0
  %one = const 1
  %a = for %zero, %one, %one, %n do(%i: i64, %p: i64) {
    yield %i
  }
  return %n
}
// -----
// A dead loop that needs a dead write to end goes together with it.
// fires: loop-group
// refuses: ref-write
passes dce
input 3
func @main(%n: i64) {
  %zero = const 0
  %one = const 1
  %r = ref_new %n
  ref_write %r, %one
  %a = while %n test(%p: i64) {
    %x = ref_read %r
    %go = ne %x, %one
    yield %go, %p
  } do(%q: i64) {
    yield %q
  }
  ref_write %r, %a
  return %n
}
// -----
// Unused parameters and results go.
// fires: parameter, function-result
passes dce
func @main(%n: i64) {
  %k = neg %n
  %a, %b = call @pair(%n, %k)
  return %a
}

func @pair(%x: i64, %unused: i64) {
  %y = abs %x
  return %x, %y
}
// -----
// A function that is also a value keeps its signature.
// unchanged
passes dce
func @main(%n: i64, %unused: i64) {
  %f = func_ref @first
  %a = call @first(%n, %n)
  %b = apply %f, %a, %a
  return %b
}

func @first(%x: i64, %unused: i64) {
  return %x
}
// -----
// inline-once moves a value into the arm that uses it, and inlines a closure.
// fires: sink-value, sink-read, inline-closure
passes dce{inline-once}
func @main(%n: i64, %c: bool, %r: ref<i64>) {
  %x = neg %n
  %y = ref_read %r
  %f = closure %self(%p: i64) {
    print %p
    ref_write %r, %p
  }
  if %c {
    %z = add %x, %y
    apply %f, %z
  }
  return
}
// -----
// It moves no read past a write, no draw, and no all_reduce under a condition.
// unchanged
passes dce{inline-once}
func @main(%n: i64, %c: bool, %r: ref<i64>, %s: ref<i64>) {
  %y = ref_read %r
  %d = rand : i64
  ref_write %s, %n
  %x = all_reduce %n combine=add channel=0
  if %c {
    print %x
    print %y
    print %d
  }
  return
}
// -----
// It moves no allocation into a loop, and inlines no closure that calls itself.
// refuses: sink-value, inline-closure
passes dce{inline-once}
input 2
func @main(%n: i64) {
  %zero = const 0
  %one = const 1
  %b = alloc %n : buffer<2xi64>
  for %zero, %n, %one do(%i: i64) {
    call @bump(%b)
  }
  %f = closure %self(%p: i64) : fn(i64) -> () {
    %more = gt %p, %zero
    if %more {
      print %n
      %q = sub %p, %one
      apply %self, %q
    }
  }
  apply %f, %n
  return
}

func @bump(%b: buffer<2xi64>) {
  inplace %b, %b combine=add
  print %b
  return
}
