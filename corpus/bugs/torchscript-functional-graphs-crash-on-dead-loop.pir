passfuzz 1
target torchscript
passes create_functional_graphs
input 0, 1, 0, 0

// The pass dies of SIGSEGV.
func @main(%a: i64, %b: i64, %c: i64, %d: i64) {
  %r = for %c, %b, %b, %a : i64 do(%i: i64, %x: i64) {
    yield %d
  }
  return
}
