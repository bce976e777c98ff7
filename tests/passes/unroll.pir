// The counter stops before it would wrap, and carried values rotate.
// fires: unroll-full
passes unroll
func @main(%x: i64, %y: i64) {
  %lower = const 120 : i8
  %upper = const 127 : i8
  %step = const 5 : i8
  %a, %b = for %lower, %upper, %step, %x, %y do(%i: i8, %p: i64, %q: i64) {
    print %i
    yield %q, %p
  }
  return %a, %b
}
// -----
// A step below 1 makes no trip.
// fires: unroll-full
passes unroll
func @main(%x: i64) {
  %zero = const 0
  %nine = const 9
  %a = for %zero, %nine, %zero, %x do(%i: i64, %p: i64) {
    print %i
    yield %i
  }
  return %a
}
// -----
// Eleven trips are three rounds of three, and two more.
// fires: unroll-partial
passes unroll{factor=3}
func @main(%x: i8) {
  %lower = const -128 : i8
  %upper = const 127 : i8
  %step = const 25 : i8
  %a = for %lower, %upper, %step, %x do(%i: i8, %p: i8) {
    %next = sub %i, %p
    yield %next
  }
  return %a
}
// -----
// Twice the step would not fit the counter's type.
// unchanged
passes unroll{trips=0}
func @main() {
  %lower = const -128 : i8
  %upper = const 127 : i8
  %step = const 64 : i8
  for %lower, %upper, %step do(%i: i8) {
    print %i
  }
  return
}
// -----
// The first trip runs only if the loop would, and the second counter may not exist.
// fires: peel-for
passes unroll
input 0, 3, 1
input 3, 3, 1
input 0, 3, 0
input 120, 127, 100
func @main(%lower: i8, %upper: i8, %step: i8) {
  %a = for %lower, %upper, %step, %step do(%i: i8, %p: i8) {
    print %p
    yield %i
  }
  return %a
}
// -----
// The test of a while runs once more than its body.
// fires: peel-while
passes unroll
input 0
input 1
input 3
func @main(%n: i64) {
  %zero = const 0
  %one = const 1
  %a = while %n test(%i: i64) {
    print %i
    %go = gt %i, %zero
    %less = sub %i, %one
    yield %go, %less
  } do(%j: i64) {
    yield %j
  }
  return %a
}
