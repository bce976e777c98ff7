// Projections of a tuple, and a tuple of projections.
// fires: project-tuple, rebuilt-tuple
passes tuple-simplify
func @main(%t: tuple<i8, buffer<2xi8>>) {
  %a = project %t index=0
  %b = project %t index=1
  %pair = tuple %b, %a
  %first = project %pair index=1
  %again = tuple %first, %b
  return %again
}
// -----
// Items in another order, too few, or from two tuples make a new tuple.
// unchanged
passes tuple-simplify
func @main(%t: tuple<i8, i8>, %u: tuple<i8, i8>) {
  %a = project %t index=0
  %b = project %t index=1
  %c = project %u index=1
  %swapped = tuple %b, %a
  %short = tuple %a
  %mixed = tuple %a, %c
  return %swapped, %short, %mixed
}
// -----
// One arm that builds its tuple is enough.
// fires: split-branch-tuple
passes tuple-simplify
func @main(%c: bool, %t: tuple<i8, f32>, %x: i8, %y: f32) {
  %r = if %c {
    %made = tuple %x, %y
    yield %made
  } else {
    yield %t
  }
  %second = project %r index=1
  return %second
}
// -----
// The items of a carried tuple swap places on each trip.
// fires: split-loop-tuple
passes tuple-simplify
input 3, (1, 2)
func @main(%n: i64, %t: tuple<i8, i8>) {
  %zero = const 0
  %one = const 1
  %r = for %zero, %n, %one, %t do(%i: i64, %p: tuple<i8, i8>) {
    %a = project %p index=0
    %b = project %p index=1
    %swapped = tuple %b, %a
    yield %swapped
  }
  return %r
}
