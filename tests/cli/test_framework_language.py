"""The wider language on PyTorch and XLA: bounds, poison, run-time sizes and refusals."""

from frameworks import TORCH, XLA, FrameworkTest, needs_torch, needs_xla

LAYER_NORM = """
input [0.1, 2.7, -1.3]
func @main(%x: tensor<3xf32>) -> tensor<3xf32> {
  %epsilon = const 0.00001 : f32
  %y = layer_norm %x, %epsilon axis=0
  return %y
}
"""

SIZES = """
input [[1, 2], [3, 4], [5, 6]], 2
input {shape=[0, 2]} [], 0
func @main(%x: tensor<?x2xf16>, %n: i64) {
  %zero = const 0 : i64
  %top = extract_slice %x, %zero, %zero, %n : tensor<?x2xf16>
  %twice = concat %top, %x axis=0
  %sums = scan %twice combine=add axis=0
  %rows = dim %sums axis=0
  return %sums, %rows
}
"""

# XLA drops the abs of the square, and saturates the product when it folds it.
OVERFLOWS = """
input 12, 3
func @main(%a: i8, %b: i8) {
  %square = mul %a, %a
  %r = abs %square
  %m = const [[108, 6], [1, 65]] : tensor<2x2xi8>
  %product = matmul %m, %m
  %fits = mul %b, %b
  return %r, %product, %fits
}
"""

# Where the frameworks' functions err most.
LIBRARY_ERRORS = """
input 1.55, 2.86, [-0.4141, 0.4142], -0.05
func @main(%h: f16, %b: bf16, %d: tensor<2xf64>, %s: f32) {
  %log = log1p %h
  %tan = tan %h
  %acosh = acosh %b
  %logs = log1p %d
  %atanh = atanh %d
  %row = broadcast %s : tensor<33xf32>
  %gelu = gelu %row
  return %log, %tan, %acosh, %logs, %atanh, %gelu
}
"""

SIZE_FROM_DATA = """
input [2, 1]
func @main(%x: tensor<2xi64>) {
  %zero = const 0 : i64
  %n = extract %x, %zero
  %r = iota %n axis=0 : tensor<?xi64>
  return %r
}
"""


def one_op(op, elem):
    return f"func @main(%x: tensor<2x{elem}>) {{\n  %y = {op}\n  return %y\n}}\n"


class Language:
    def test_a_script_compares_within_the_bounds(self):
        case = self.write_case("norm.pir", self.passes, LAYER_NORM)
        script = self.on_target("export", case).stdout
        self.assertEqual(script.count("Near("), 3)
        # The second run has an input that is off by a ten-thousandth.
        again = (
            "first = run_cases()\n"
            "    real_cases = cases\n"
            "    def cases():\n"
            "        for arguments, expected in real_cases():\n"
            "            arguments[0][0] += 0.0001\n"
            "            yield arguments, expected\n"
            "    print('verdicts', first, run_cases())"
        )
        changed = self.write("both.py", script.replace("sys.exit(run_cases())", again))
        self.assertIn("verdicts False True", self.command(self.python, changed).stdout)

    def test_a_script_has_the_sizes_of_each_input(self):
        shown = self.run_script(self.write_case("a.pir", self.passes, SIZES), status=0).stdout
        self.assertRegex(shown, r"actual: .*'shapes': \[\[5, 2\], \[\]\]")
        self.assertRegex(shown, r"actual: .*'shapes': \[\[0, 2\], \[\]\]")

    def test_what_the_target_lacks_is_refused_by_name(self):
        for (op, elem), message in self.refusals.items():
            done = self.on_target("export", self.write("a.pir", one_op(op, elem)), status=2)
            self.assertIn(f"the target {self.target} cannot express {message}", done.stderr)


@needs_xla
class XlaLanguageTest(Language, FrameworkTest):
    target, python, passes = "xla", XLA, "default"
    refusals = {
        ("log2 %x", "f32"): "the op 'log2'",
        ("neg %x", "i13"): "the type 'tensor<2xi13>'",
        ("erfc %x", "f8e5m2"): "the op 'erfc' on 'f8e5m2'",
    }

    def test_rounding_sizes_and_overflows_are_judged_and_no_findings(self):
        self.write_case("cases/norm.pir", "default", LAYER_NORM)
        self.write_case("cases/sizes.pir", "default", SIZES)
        overflows = self.write_case("cases/overflows.pir", "default,window-ops", OVERFLOWS)
        self.write_case("cases/library.pir", "default,quick-codegen", LIBRARY_ERRORS)
        self.assertIn("5 of 5 inputs judged, 0 failing", self.on_target("check", "cases").stdout)
        self.assertRegex(self.on_target("export", overflows).stdout, r'"results": \[ANY, .*, 9\]')

    def test_a_size_that_the_data_give_is_refused(self):
        done = self.on_target("export", self.write("a.pir", SIZE_FROM_DATA), status=2)
        self.assertIn("needs sizes before a run, and in the op 'iota'", done.stderr)


@needs_torch
class TorchLanguageTest(Language, FrameworkTest):
    target, python, passes = "torchscript", TORCH, "frontend,executor"
    refusals = {
        ("cbrt %x", "f32"): "the op 'cbrt'",
        ("neg %x", "i4"): "the type 'tensor<2xi4>'",
        ("add %x, %x", "f8e4m3fn"): "the op 'add' on 'f8e4m3fn'",
    }

    def test_the_library_keeps_within_its_stated_errors(self):
        case = self.write_case("library.pir", self.passes, LIBRARY_ERRORS)
        self.assertIn("1 of 1 inputs judged, 0 failing", self.on_target("check", case).stdout)
