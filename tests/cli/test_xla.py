"""The xla target, on the real jaxlib."""

from frameworks import BUGS, XLA, FrameworkTest, needs_xla

SHORT_LOOP = BUGS / "xla-loop-with-long-step-runs-no-trip.pir"
DIVISION = BUGS / "xla-constant-division-by-zero-kills-compiler.pir"

CORNERS = """
target xla
passes default
input (-128, [1, 2, 3]), -1, 4294967296, 0.5
input (7, [1, 2, 3]), 0, -5, nan
func @main(%t: tuple<i8, tensor<3xi32>>, %d: i8, %n: i64, %h: bf16) {
  %k = project %t index=0
  %v = project %t index=1
  %q = div %k, %d
  %r = urem %k, %d
  %s = shl %k, %d
  %e = extract %v, %n
  %odd = const [nan, -inf, 5e-324, -0.0] : tensor<4xf64>
  %picked = switch %n case 0 {
    yield %t
  } default {
    %other = tuple %d, %v
    yield %other
  }
  return %q, %r, %s, %e, %odd, %picked, %h
}
"""


@needs_xla
class XlaTest(FrameworkTest):
    target, python = "xla", XLA

    def test_xla_agrees_with_the_oracle(self):
        without = "for,while,div,rem,udiv,urem,clz,atan,i2,i4,f8e4m3fn,f8e5m2"
        for styles in ("", ",static-ops,window-ops,donate,barriers"):
            passes = f"default,quick-codegen{styles}"
            self.assert_clean(
                self.fuzz("--passes", passes, "--without", without, "--count", 32), 32
            )

    def test_a_barrier_takes_a_division_past_the_folder(self):
        self.on_target("check", DIVISION, "--passes", "default,barriers")

    def test_odd_values_and_open_corners_are_judged(self):
        case = self.write("corners.pir", CORNERS)
        self.assertIn("2 of 2 inputs judged", self.on_target("check", case).stdout)
        self.assertEqual(self.run_script(case, status=0).stdout.count("actual:"), 2)

    def test_blame_disables_passes(self):
        self.need_bug(SHORT_LOOP.stem)
        shown = self.on_target("check", SHORT_LOOP, DIVISION, status=1).stdout
        self.assertIn("wrong-result in simplify-while-loops", shown)
        self.assertIn("crash in stablehlo-import\n  SIGFPE", shown)

    def test_only_the_named_passes_run(self):
        self.on_target("check", SHORT_LOOP, "--passes", "algsimp,cse")

    def test_a_finding_exports_as_a_script_that_shows_it(self):
        self.need_bug(SHORT_LOOP.stem)
        shown = self.run_script(SHORT_LOOP, status=1).stdout
        self.assertRegex(shown, r"jaxlib \d")
        self.assertRegex(shown, r"expected: {'results': \[6\], 'types': \['int\d+'\]")
        self.assertIn("actual:   {'results': [5]", shown)

    def test_a_case_without_passes_gets_the_default_ones(self):
        self.need_bug(SHORT_LOOP.stem)
        case = self.write("a.pir", SHORT_LOOP.read_text().replace("passes default", ""))
        self.assertIn("simplify-while-loops", self.on_target("check", case, status=1).stdout)

    def test_a_crash_costs_one_program_of_its_batch(self):
        tool = self.altered_python(
            "import numpy\n"
            "real = numpy.asarray\n"
            "def asarray(a, *rest, **more):\n"
            "    if type(a).__name__ == 'ArrayImpl' and a.dtype == 'int8': os.abort()\n"
            "    return real(a, *rest, **more)\n"
            "numpy.asarray = asarray"
        )
        without = "for,while,div,rem,udiv,urem,rounding,i2,i4,i16,i32"
        summary = self.fuzz("--without", without, "--size", 10, "--count", 16, tool=tool, status=1)
        [finding] = summary["findings"]
        self.assertEqual(finding["kind"], "crash")
        self.assertLess(finding["hits"], 16)
        self.assertEqual(summary["programs"], 16)
        self.assertEqual(self.starts(), 2)  # to check the tool, and for the one job
