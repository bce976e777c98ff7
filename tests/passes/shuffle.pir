// Independent chains interleave.
// fires: move-up, move-down, carry-up, carry-down, split-up, split-down
passes shuffle{seed=1},shuffle{seed=2},shuffle{seed=3},shuffle{seed=4},shuffle{seed=5},shuffle{seed=6},shuffle{seed=7},shuffle{seed=8}
func @main(%n: i64, %a: buffer<2xi64>, %r: ref<i64>, %l: list<i64>) {
  fill %a, %n
  %x = load %a, %n
  inplace %a, %x combine=add
  %y = ref_read %r
  %z = neg %y
  ref_write %r, %z
  list_append %l, %n
  %k = list_len %l
  list_append %l, %k
  %d = rand : i64
  print %d
  print %n
  return
}
// -----
// Every op depends on the one before it, by a value, a write, the trace or a trap.
// unchanged
passes shuffle{seed=1},shuffle{seed=2},shuffle{seed=3},shuffle{seed=4},shuffle{seed=5},shuffle{seed=6},shuffle{seed=7},shuffle{seed=8}
func @main(%n: i64, %c: bool, %a: buffer<2xi64>, %b: buffer<2xi64>) {
  fill %a, %n
  %x = load %b, %n
  print %x
  assert %c code=1
  fill %b, %n
  if %c {
    print %a
  }
  %d = rand : i64
  return
}
// -----
// A tail call stays one.
// unchanged
passes shuffle{seed=1},shuffle{seed=2},shuffle{seed=3},shuffle{seed=4},shuffle{seed=5},shuffle{seed=6},shuffle{seed=7},shuffle{seed=8}
input 1
func @main(%n: i64) {
  print %n
  %x = call @same(%n)
  return %x
}

func @same(%n: i64) {
  return %n
}
