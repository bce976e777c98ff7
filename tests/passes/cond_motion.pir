// A chain that all three arms end with leaves them, though it is yielded twice.
// fires: move-out
passes cond-motion
func @main(%i: i32, %x: f32, %y: f32, %z: f32) {
  %r, %s = switch %i case 0 {
    %a = mul %x, %z
    %b = sqrt %a
    yield %b, %b
  } case 1 {
    %d = mul %y, %z
    %e = sqrt %d
    yield %e, %e
  } default {
    %f = mul %z, %z
    %g = sqrt %f
    yield %g, %g
  }
  print %r
  return %s
}
// -----
// Through a tuple, which then goes.
// fires: move-out-tuple
passes cond-motion
func @main(%c: bool, %t: tensor<2x2xf32>, %u: tensor<2x2xf32>) {
  %r = if %c {
    %a = abs %t
    %p = tuple %a, %u
    yield %p
  } else {
    %b = abs %u
    %q = tuple %b, %t
    yield %q
  }
  %first = project %r index=0
  %second = project %r index=1
  %product = matmul %first, %second
  return %product
}
// -----
// Two all_reduce ops that differ only in channel are one, and the convert goes with them.
// fires: move-out-all-reduce
passes cond-motion
func @main(%c: bool, %t: tensor<2x2xf32>, %u: tensor<2x2xf32>) {
  %r = if %c {
    %a = all_reduce %t combine=add channel=1
    %b = convert %a : tensor<2x2xbf16>
    yield %b
  } else {
    %d = all_reduce %u combine=add channel=2
    %e = convert %d : tensor<2x2xbf16>
    yield %e
  }
  return %r
}
// -----
// Another attribute makes another op.
// unchanged
passes cond-motion{search='0,0,0,0'}
func @main(%c: bool, %t: tensor<2x2xf32>, %u: tensor<2x2xf32>) {
  %r = if %c {
    %a = all_reduce %t combine=add channel=1
    yield %a
  } else {
    %b = all_reduce %u combine=max channel=1
    yield %b
  }
  return %r
}
// -----
// An op with a user that stays, in one arm, stays in both.
// unchanged
passes cond-motion{search='0,0,0,0'}
func @main(%c: bool, %t: tensor<2x2xf32>, %u: tensor<2x2xf32>) {
  %r = if %c {
    %a = abs %t
    yield %a
  } else {
    %b = abs %u
    print %b
    yield %b
  }
  return %r
}
// -----
// One arm yields one op twice, and the other two ops.
// refuses: move-out
passes cond-motion{search='0,0,0,0'}
func @main(%c: bool, %t: tensor<2x2xf32>, %u: tensor<2x2xf32>) {
  %r, %s = if %c {
    %a = abs %t
    yield %a, %a
  } else {
    %b = abs %u
    %d = abs %t
    yield %b, %d
  }
  return %r, %s
}
// -----
// A read of a buffer leaves if nothing is written after it.
// fires: move-out-read
passes cond-motion
func @main(%c: bool, %a: buffer<2xi8>, %b: buffer<2xi8>, %x: i8) {
  %r = if %c {
    fill %a, %x
    %p = neg %a
    yield %p
  } else {
    %q = neg %b
    yield %q
  }
  return %r
}
// -----
// It stays if something is.
// unchanged
passes cond-motion{search='0,0,0,0'}
input false, [1, 2], [3, 4], 5
func @main(%c: bool, %a: buffer<2xi8>, %b: buffer<2xi8>, %x: i8) {
  %r = if %c {
    %p = neg %a
    yield %p
  } else {
    %q = neg %b
    fill %b, %x
    yield %q
  }
  return %r
}
// -----
// Draws and traps never move.
// unchanged
passes cond-motion{search='0,0,0,0'}
func @main(%c: bool, %x: i8) {
  %r = if %c {
    %p = rand : i8
    print %x
    yield %p
  } else {
    %q = rand : i8
    yield %q
  }
  return %r
}
// -----
// Copies into different layouts are alike by default.
// fires: move-out
passes cond-motion
func @main(%c: bool, %t: tensor<2x2xf32>, %u: tensor<2x2xf32>) {
  %r = if %c {
    %a = copy %t layout=1
    yield %a
  } else {
    %b = copy %u layout=2
    yield %b
  }
  return %r
}
// -----
// With layout-sensitive they are not.
// unchanged
passes cond-motion{layout-sensitive}
func @main(%c: bool, %t: tensor<2x2xf32>, %u: tensor<2x2xf32>) {
  %r = if %c {
    %a = copy %t layout=1
    yield %a
  } else {
    %b = copy %u layout=2
    yield %b
  }
  return %r
}
// -----
// A producer that stays holds its user back.
// unchanged
passes cond-motion
func @main(%c: bool, %t: tensor<2x2xf32>, %u: tensor<2x2xf32>) {
  %r = if %c {
    %a = matmul %t, %u
    %b = abs %a
    yield %b
  } else {
    %d = add %t, %u
    %e = abs %d
    yield %e
  }
  return %r
}
// -----
// A user after the conditional pulls as hard, and a draw goes to moving out.
// fires: move-out
passes cond-motion
func @main(%c: bool, %t: tensor<2x2xf32>, %u: tensor<2x2xf32>) {
  %r = if %c {
    %a = matmul %t, %u
    %b = abs %a
    yield %b
  } else {
    %d = add %t, %u
    %e = abs %d
    yield %e
  }
  %f = all_reduce %r combine=add channel=0
  return %f
}
// -----
// A search in the mode of moves ignores reuse.
// fires: move-out
passes cond-motion{search='0,0,0,0'}
func @main(%c: bool, %t: tensor<2x2xf32>, %u: tensor<2x2xf32>) {
  %r = if %c {
    %a = matmul %t, %u
    %b = abs %a
    yield %b
  } else {
    %d = add %t, %u
    %e = abs %d
    yield %e
  }
  return %r
}
// -----
// Flipping its first decision forbids the move again.
// unchanged
passes cond-motion{search='0,0,1,0'}
func @main(%c: bool, %t: tensor<2x2xf32>, %u: tensor<2x2xf32>) {
  %r = if %c {
    %a = matmul %t, %u
    %b = abs %a
    yield %b
  } else {
    %d = add %t, %u
    %e = abs %d
    yield %e
  }
  return %r
}
// -----
// A search in the mode of reuse skips abs-return, and takes away matmul-abs and add-abs.
// fires: move-out
passes cond-motion{search='0,1,-2,0'}
func @main(%c: bool, %t: tensor<2x2xf32>, %u: tensor<2x2xf32>) {
  %r = if %c {
    %a = matmul %t, %u
    %b = abs %a
    yield %b
  } else {
    %d = add %t, %u
    %e = abs %d
    yield %e
  }
  return %r
}
// -----
// A search for another conditional changes nothing here.
// unchanged
passes cond-motion{search='1,0,0,0'}
func @main(%c: bool, %t: tensor<2x2xf32>, %u: tensor<2x2xf32>) {
  %r = if %c {
    %a = matmul %t, %u
    %b = abs %a
    yield %b
  } else {
    %d = add %t, %u
    %e = abs %d
    yield %e
  }
  return %r
}
// -----
// Users sink to their producers, with a constant that came later.
// fires: move-in
passes cond-motion
func @main(%c: bool, %t: tensor<2x2xf32>, %u: tensor<2x2xf32>) {
  %r = if %c {
    %a = add %t, %u
    yield %a
  } else {
    %b = sub %t, %u
    yield %b
  }
  %two = const 2.0 : f32
  %d = mul %r, %two
  %e = sqrt %d
  return %e
}
// -----
// The greater benefit wins: here, sinking.
// fires: move-in
// refuses: move-out
passes cond-motion
func @main(%c: bool, %t: tensor<2x2xf32>, %u: tensor<2x2xf32>) {
  %r, %s = if %c {
    %a = neg %t
    %b = add %t, %u
    yield %a, %b
  } else {
    %d = neg %u
    %e = sub %t, %u
    yield %d, %e
  }
  %f = sqrt %s
  return %r, %f
}
// -----
// A second copy sinks to the first.
// fires: move-in-copy
passes cond-motion
func @main(%c: bool, %t: tensor<2x2xf32>, %u: tensor<2x2xf32>) {
  %r = if %c {
    %a = copy %t layout=1
    yield %a
  } else {
    yield %u
  }
  %b = copy %r layout=0
  %d = matmul %b, %b
  return %d
}
// -----
// A read sinks if nothing is written before it.
// fires: move-in-read
passes cond-motion
func @main(%c: bool, %a: buffer<2xi8>) {
  %r = if %c {
    %p = neg %a
    yield %p
  } else {
    yield %a
  }
  %q = abs %r
  return %q
}
// -----
// Not past a write; nor a convergent op, an op with a later operand, or the result tuple.
// unchanged
passes cond-motion{search='0,0,0,0'}
input false, [1, -2], 5
func @main(%c: bool, %a: buffer<2xi8>, %x: i8) {
  %r, %s = if %c {
    %p = neg %a
    %y = neg %x
    yield %p, %y
  } else {
    yield %a, %x
  }
  fill %a, %x
  %q = abs %r
  %all = all_reduce %s combine=add channel=0
  %late = rand : i8
  %sum = add %s, %late
  print %q
  print %all
  print %sum
  %whole = tuple %s
  return %whole
}
// -----
// Converts stay beside a matmul.
// unchanged
passes cond-motion
func @main(%c: bool, %t: tensor<2x2xf32>, %u: tensor<2x2xf32>) {
  %r = if %c {
    %a = matmul %t, %u
    %b = convert %a : tensor<2x2xbf16>
    yield %b
  } else {
    %d = matmul %u, %t
    %e = convert %d : tensor<2x2xbf16>
    yield %e
  }
  %f = matmul %r, %r
  return %f
}
// -----
// With full they leave, and one that has another user is computed twice.
// fires: hoist-convert
passes cond-motion{full}
func @main(%c: bool, %t: tensor<2x2xf32>, %u: tensor<2x2xf32>) {
  %r = if %c {
    %a = matmul %t, %u
    %b = convert %a : tensor<2x2xbf16>
    print %b
    yield %b
  } else {
    %d = matmul %u, %t
    %e = convert %d : tensor<2x2xbf16>
    yield %e
  }
  return %r
}
// -----
// Not one that a later arm yields twice, nor converts from different types.
// unchanged
passes cond-motion{full}
func @main(%c: bool, %x: i8, %y: i8, %z: i64) {
  %r, %s = if %c {
    %a = convert %x : i32
    %b = convert %z : i32
    yield %a, %b
  } else {
    %d = convert %y : i32
    yield %d, %d
  }
  return %r, %s
}
// -----
// Arms that only call a shared function get their own copies. The other caller keeps it.
// fires: copy-shared-arm, move-out
passes cond-motion
func @main(%c: bool, %t: tensor<2x2xf32>, %u: tensor<2x2xf32>) {
  %r = if %c {
    %a = call @norm(%t)
    yield %a
  } else {
    %b = call @norm(%u)
    yield %b
  }
  %d = call @norm(%r)
  return %d
}

func @norm(%x: tensor<2x2xf32>) {
  %y = mul %x, %x
  %z = sqrt %y
  return %z
}
// -----
// No copy is made where nothing would move, or of an opaque function.
// unchanged
passes cond-motion
func @main(%c: bool, %t: tensor<2x2xf32>, %u: tensor<2x2xf32>) {
  %r = if %c {
    %a = call @square(%t)
    yield %a
  } else {
    %b = call @hidden(%u)
    yield %b
  }
  return %r
}

func @square(%x: tensor<2x2xf32>) {
  %y = mul %x, %x
  return %y
}

opaque func @hidden(%x: tensor<2x2xf32>) {
  %y = mul %x, %x
  return %y
}
// -----
// A change by the clean-up alone is reported as a change.
// refuses: move-out, move-in
passes cond-motion
func @main(%c: bool, %t: tensor<2x2xf32>, %u: tensor<2x2xf32>) {
  %r = if %c {
    %dead = neg %t
    yield %t
  } else {
    yield %u
  }
  return %r
}
