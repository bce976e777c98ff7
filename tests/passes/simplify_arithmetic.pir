// Neutral and absorbing constants, on either side, for scalars and tensors.
// fires: constant-right, neutral-operand, absorbing-operand
passes simplify
input 7, [1, -2]
func @main(%x: i32, %t: tensor<2xi32>) {
  %zero = const 0 : i32
  %ones = const -1 : tensor<2xi32>
  %wide = const 32 : i32
  %a = add %zero, %x
  %b = and %t, %ones
  %c = mul %t, %zero
  %d = and %x, %ones
  %e = shl %x, %wide
  %f = div %x, %zero
  %g = rem %x, %zero
  return %a, %b, %c, %d, %e, %f, %g
}
// -----
// Only the zero that keeps the sign of a float is neutral.
// fires: neutral-operand, absorbing-operand, to-negation
passes simplify
input -0.0
input 0.0
input nan
func @main(%x: f32) {
  %zero = const 0.0 : f32
  %minus = const -0.0 : f32
  %nan = const nan : f32
  %a = add %x, %minus
  %b = sub %x, %zero
  %c = sub %minus, %x
  %d = max %x, %nan
  %e = pow %x, %zero
  return %a, %b, %c, %d, %e
}
// -----
// The rules of integers that floats do not obey.
// unchanged
passes simplify
input -0.0, 0.0
input nan, 1.0
input inf, 1e30
func @main(%x: f32, %y: f32) {
  %zero = const 0.0 : f32
  %minus = const -0.0 : f32
  %three = const 3.0 : f32
  %tiny = const 1e-45 : f32
  %nan = const nan : f32
  %a = add %x, %zero
  %b = sub %x, %minus
  %c = sub %zero, %x
  %d = mul %x, %zero
  %e = sub %x, %x
  %f = div %x, %three
  %g = div %x, %tiny
  %h = pow %x, %nan
  %sum = add %x, %y
  %i = sub %sum, %y
  %difference = sub %x, %y
  %j = neg %difference
  %once = add %x, %three
  %k = add %once, %three
  %l = eq %x, %x
  %less = lt %x, %y
  %m = not %less
  %n = select %less, %x, %y
  return %a, %b, %c, %d, %e, %f, %g, %h, %i, %j, %k, %l, %m, %n
}
// -----
// Signed division is no shift, x / x is not always 1, and the least integer is its own negation.
// unchanged
passes simplify
input -3, 2
input 0, 2
input -128, 2
func @main(%x: i8, %y: i8) {
  %four = const 4 : i8
  %wide = const 8 : i8
  %a = div %x, %four
  %b = rem %x, %four
  %c = div %x, %x
  %d = shr %x, %wide
  %minus_x = neg %x
  %minus_y = neg %y
  %e = div %minus_x, %minus_y
  return %a, %b, %c, %d, %e
}
// -----
// Cheaper ops for the same values.
// fires: power-of-two, exact-reciprocal, to-negation, merge-constants, same-operands
passes simplify
input -7, 3.0
input 127, nan
func @main(%x: i8, %f: f64) {
  %least = const -128 : i8
  %four = const 4 : i8
  %five = const 5 : i8
  %ones = const -1 : i8
  %quarter = const 0.25
  %a = mul %x, %four
  %b = udiv %x, %least
  %c = urem %x, %four
  %d = div %f, %quarter
  %e = xor %x, %ones
  %once = add %x, %least
  %g = add %once, %ones
  %shifted = shl %x, %five
  %h = shl %shifted, %four
  %i = xor %x, %x
  %j = min %f, %f
  return %a, %b, %c, %d, %e, %g, %h, %i, %j
}
// -----
// Inverses and signs.
// fires: cancel-operand, fold-negation, double-negation, redundant-sign
passes simplify
input 5, -9, -0.0
func @main(%x: i64, %y: i64, %f: f32) {
  %sum = add %x, %y
  %a = sub %sum, %x
  %minus_f = neg %f
  %b = add %f, %minus_f
  %c = neg %minus_f
  %d = abs %minus_f
  %difference = sub %x, %y
  %e = neg %difference
  return %a, %b, %c, %d, %e
}
// -----
// Comparisons.
// fires: compare-same, compare-extreme, invert-compare, constant-right
passes simplify
input 1, 2, nan
input -1, -1, inf
func @main(%x: i32, %y: i32, %f: f32) {
  %zero = const 0 : i32
  %inf = const inf : f32
  %a = ule %x, %x
  %b = lt %f, %f
  %c = ugt %zero, %x
  %d = gt %f, %inf
  %kept = le %f, %inf
  %less = ult %x, %y
  %e = not %less
  return %a, %b, %c, %d, %kept, %e
}
// -----
// Selects.
// fires: select-known, select-not, select-to-logic, select-to-min-max
passes simplify
input true, false, 1, -2
input false, true, -1, 2
func @main(%c: bool, %d: bool, %x: i32, %y: i32) {
  %false = const false
  %a = select %c, %x, %x
  %not = not %c
  %b = select %not, %x, %y
  %e = select %c, %d, %false
  %less = ult %x, %y
  %f = select %less, %y, %x
  return %a, %b, %e, %f
}
// -----
// Two converts are one if the first loses nothing that the second would keep.
// fires: merge-converts, identity-op
passes simplify
input -1, 0.1
func @main(%x: i8, %f: f32) {
  %unsigned = uconvert %x : i32
  %a = convert %unsigned : f32
  %wide = convert %f : f64
  %b = convert %wide : f32
  %c = convert %x : i8
  return %a, %b, %c
}
// -----
// These lose bits, round twice, or read a sign as a digit.
// unchanged
passes simplify
input -1, 300, 0.1
func @main(%x: i8, %y: i64, %f: f64) {
  %signed = convert %x : i32
  %a = uconvert %signed : i64
  %narrow = convert %y : i8
  %b = convert %narrow : i64
  %single = convert %f : f32
  %c = convert %single : bf16
  return %a, %b, %c
}
// -----
// An op on a buffer still gives a fresh buffer, and reads its operand when it runs.
// fires: neutral-operand, absorbing-operand
// refuses: double-negation
passes simplify
input [1, 2]
func @main(%b: buffer<2xi32>) {
  %zero = const 0 : i32
  %same = add %b, %zero
  %none = mul %b, %zero
  %minus = neg %b
  fill %b, %zero
  %again = neg %minus
  return %same, %none, %again
}
