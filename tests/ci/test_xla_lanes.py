"""XLA under jax.vmap, its rare ops, and StableHLO's complex numbers."""

import json

from frameworks import XLA, FrameworkTest, needs_xla

COLLATZ = """
input 6, [1, 2, 3]
input 1, [4, 5, 6]
input 7, [7, 8, 9]
func @main(%start: i64, %t: tensor<3xi32>) {
  %one = const 1
  %two = const 2
  %zero = const 0
  %end, %steps = while %start, %zero test(%n: i64, %k: i64) {
    %more = gt %n, %one
    yield %more, %n, %k
  } do(%n: i64, %k: i64) {
    %rest = rem %n, %two
    %even = eq %rest, %zero
    %next = if %even {
      %half = div %n, %two
      yield %half
    } else {
      %three = const 3
      %tripled = mul %n, %three
      %more = add %tripled, %one
      yield %more
    }
    %counted = add %k, %one
    yield %next, %counted
  }
  %picked = extract %t, %start
  return %steps, %picked
}
"""

LARGE_CONSTANT = """
input 1
func @main(%x: i32) {
  %zeros = const 0 : tensor<400xi32>
  %sums = add %zeros, %x
  return %sums
}
"""

REVERSED_LANES = """
import jax
vmap = jax.vmap
jax.vmap = lambda *a, **k: lambda *arrays: [result[::-1] for result in vmap(*a, **k)(*arrays)]
"""

SPECTRUM = """
!real = tensor<2x6xf32>
!complex = tensor<2x6xcomplex<f32>>
!square = tensor<2x2xf32>
func.func @main(%z: !complex, %x: !real, %a: !square) -> (!complex, !real) {
  %w = stablehlo.complex %x, %x : !complex
  %p = stablehlo.multiply %z, %w : !complex
  %f = stablehlo.fft %p, type = FFT, length = [6] : (!complex) -> !complex
  %s = stablehlo.abs %z : (!complex) -> !real
  %r = "stablehlo.triangular_solve"(%a, %s) {left_side = true, lower = true, unit_diagonal = true,
    transpose_a = #stablehlo<transpose NO_TRANSPOSE>} : (!square, !real) -> !real
  return %f, %r : !complex, !real
}
"""


@needs_xla
class XlaLanesTest(FrameworkTest):
    target, python = "xla", XLA

    def test_each_lane_is_compared(self):
        case = self.write_case("collatz.pir", "default,quick-codegen,vmap", COLLATZ)
        self.assertIn("3 of 3 inputs judged", self.on_target("check", case).stdout)
        shown = self.run_script(case, status=0).stdout
        self.assertIn("actual:   {'results': [16, 9]", shown)
        self.assertIn("jax.vmap", (self.folder / "script.py").read_text())

    def test_a_large_constant_stays_in_the_program(self):
        self.on_target("check", self.write_case("a.pir", "default,vmap", LARGE_CONSTANT))

    def test_wrong_batching_is_blamed_on_vmap(self):
        case = self.write_case("collatz.pir", "default,quick-codegen,vmap", COLLATZ)
        tool = self.altered_python(REVERSED_LANES)
        done = self.on_target("check", case, "--json", tool=tool, status=1)
        (finding,) = json.loads(done.stdout)["findings"]
        self.assertEqual((finding["kind"], finding["pass"]), ("wrong-result", "vmap"))

    def test_the_other_spellings_mean_the_same(self):
        without = "for,div,rem,udiv,urem,clz,atan,i2,i4,f8e4m3fn,f8e5m2"
        for style in ("vmap", "rare-ops"):
            passes = f"default,quick-codegen,{style}"
            self.assert_clean(
                self.fuzz("--passes", passes, "--without", without, "--count", 48), 48
            )

    def test_complex_numbers_are_judged_closely(self):
        original = self.write("spectrum.mlir", SPECTRUM)
        self.assertIn(
            "16 of 16 inputs judged", self.on_target("check", original, "--seed", 1).stdout
        )
        for old, new in (("= FFT", "= IFFT"), ("lower = true", "lower = false")):
            changed = self.write("changed.mlir", SPECTRUM.replace(old, new))
            self.on_target("check", original, "--against", changed, "--seed", 1, status=1)
