// half.pir with the constants on one side, which is wrong for exactly one float.
func @main(%x: f64) -> bool {
  %half = const 0.5 : f64
  %below = lt %x, %half : bool
  return %below
}
