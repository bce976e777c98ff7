"""StableHLO files on the xla target. JAX printed those in stablehlo/."""

from frameworks import XLA, FrameworkTest, needs_xla

from support import ROOT

MODELS = ROOT / "tests/cli/stablehlo"

ODD_FILE = r"""
// input: [200, 7]
func.func @halve(%x: tensor<2xui8>) -> tensor<2xui8> attributes {note = "''' \\ \22"} {
  %two = stablehlo.constant dense<2> : tensor<2xui8>
  %r = stablehlo.divide %x, %two : tensor<2xui8>
  return %r : tensor<2xui8>
}
"""

# The start of a sum is not neutral, and a difference depends on the order.
LEFT_OPEN = """
// input: [1, 2, 4]
func.func @main(%x: tensor<3xi32>) -> (tensor<i32>, tensor<i32>, tensor<i32>) {
  %one = stablehlo.constant dense<1> : tensor<i32>
  %sum = stablehlo.reduce(%x init: %one) applies stablehlo.add across dimensions = [0]
    : (tensor<3xi32>, tensor<i32>) -> tensor<i32>
  %rest = "stablehlo.reduce"(%x, %one) <{dimensions = array<i64: 0>}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %d = stablehlo.subtract %b, %a : tensor<i32>
    stablehlo.return %d : tensor<i32>
  }) : (tensor<3xi32>, tensor<i32>) -> tensor<i32>
  %most = stablehlo.reduce(%x init: %one) applies stablehlo.maximum across dimensions = [0]
    : (tensor<3xi32>, tensor<i32>) -> tensor<i32>
  return %sum, %rest, %most : tensor<i32>, tensor<i32>, tensor<i32>
}
"""

FOLDED_CLZ = """
func.func @main(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<i32>) {
  %e = stablehlo.exponential %x : tensor<4xf32>
  %ones = stablehlo.constant dense<-1> : tensor<i32>
  %zeros = stablehlo.count_leading_zeros %ones : tensor<i32>
  return %e, %zeros : tensor<4xf32>, tensor<i32>
}
"""

UNREADABLE = """func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %r = stablehlo.custom_call @mine(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// -----
func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
  return %x : tensor<?xf32>
}
// -----
func.func @main() { stablehlo.nonsense }
"""


@needs_xla
class StableHloTest(FrameworkTest):
    target, python = "xla", XLA

    def test_what_jax_prints_is_judged(self):
        shown = self.on_target("check", MODELS, "--passes", "default,quick-codegen", "--jobs", 1)
        self.assertRegex(
            shown.stdout, r"3 of 3 functions judged; 3 cases, (\d+) of \1 inputs judged"
        )

    def test_a_changed_constant_shows_against_the_original(self):
        original = MODELS / "attention.mlir"
        text = original.read_text().replace("dense<2.000000e+00>", "dense<2.020000e+00>")
        changed = self.write("changed.mlir", text)
        shown = self.on_target("check", original, "--against", changed, status=1).stdout
        self.assertIn("wrong-result", shown)

    def test_a_script_has_the_file_s_own_ops(self):
        shown = self.run_script(self.write("odd.mlir", ODD_FILE), status=0).stdout
        self.assertIn("actual:   {'results': [[100, 3]]", shown)
        self.assertIn("tensor<2xui8>", (self.folder / "script.py").read_text())

    def test_what_an_implementation_may_choose_is_not_compared(self):
        script = self.on_target("export", self.write("open.mlir", LEFT_OPEN)).stdout
        self.assertIn('"results": [ANY, ANY, 4]', script)

    def test_a_failing_file_is_reduced(self):
        self.need_bug("xla-folded-clz-of-negative")
        done = self.on_target("reduce", self.write("clz.mlir", FOLDED_CLZ))
        self.assertIn("wrong-result in constant_folding", done.stderr)
        self.assertIn("count_leading_zeros", done.stdout)
        self.assertNotIn("exponential", done.stdout)

    def test_what_cannot_be_read_is_named_with_its_line(self):
        done = self.on_target("check", self.write("a.mlir", UNREADABLE), status=2)
        shown = done.stdout + done.stderr
        self.assertIn("a.mlir:2: the xla target cannot read `stablehlo.custom_call`", shown)
        self.assertIn("a.mlir:6: the xla target compiles for one device, with static sizes", shown)
        self.assertRegex(shown, r"a.mlir:10:\d+: .*stablehlo.nonsense")
