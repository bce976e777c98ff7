// Is x + 0.5 below 1? docs/proving.md compares this with half_folded.pir.
func @main(%x: f64) -> bool {
  %half = const 0.5 : f64
  %one = const 1.0 : f64
  %sum = add %x, %half : f64
  %below = lt %sum, %one : bool
  return %below
}
