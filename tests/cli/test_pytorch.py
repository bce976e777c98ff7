"""The torchscript and torch-compile targets, on the real PyTorch."""

from frameworks import BUGS, TORCH, FrameworkTest, needs_torch

LOST_WRITE = BUGS / "torchscript-dce-loses-write-to-listed-tensor.pir"

# Every kind of argument and constant, and values that PyTorch has no literal for.
CORNERS = """
input (3, [1, 2]), &1 [1.0, 2.0], &1 {offset=1 strides=[2]} [2.0, 4.0], 1.5, true
func @main(%t: tuple<i8, tensor<2xi32>>, %a: buffer<2xf32>, %b: buffer<2xf32>, %h: bf16, %c: bool) {
  %odd = const [nan, -inf, -0.0] : tensor<3xf64>
  %tiny = const 5e-324 : f64
  %least = const -9223372036854775808 : i64
  %k = project %t index=0
  %two = const 2.0 : f32
  inplace %a, %two combine=mul
  %copy = copy %b layout=0
  %pair = tuple %b, %k
  return %odd, %tiny, %least, %copy, %pair, %h, %c
}
"""

EMPTY_BESIDE_LIST = """
input 0.0
func @main(%x: f32) {
  %empty = alloc %x : buffer<0xf32>
  %items = list : list<f32>
  return
}
"""


@needs_torch
class TorchScriptTest(FrameworkTest):
    target, python = "torchscript", TORCH

    def test_the_interpreter_agrees_with_the_oracle_in_each_style(self):
        self.assert_clean(self.fuzz("--pool", "operators,library-ops,sizes", "--count", 480), 480)

    def test_the_front_end_takes_the_python_source(self):
        summary = self.fuzz(
            "--passes",
            "frontend",
            "--without",
            "list,for,while,rounding,mutable-returns",
            "--count",
            100,
        )
        self.assert_clean(summary, 100)

    def test_odd_values_arrive_exactly(self):
        self.write_case("cases/graph.pir", "canonicalize", CORNERS)
        self.write_case("cases/source.pir", "frontend,executor", CORNERS)
        self.write_case("cases/empty.pir", "alias_db", EMPTY_BESIDE_LIST)
        self.assertIn("3 of 3 inputs judged", self.on_target("check", "cases").stdout)
        self.assertIn("no difference", self.run_script("cases/source.pir", status=0).stdout)

    def test_a_finding_exports_as_a_script_that_shows_it(self):
        shown = self.run_script(LOST_WRITE, status=1).stdout
        self.assertRegex(shown, r"PyTorch \d")
        self.assertIn("expected: {'results': [[21, 22]]", shown)
        self.assertIn("actual:   {'results': [[11, 12]]", shown)

    def test_the_audit_finds_a_hole_in_the_alias_database(self):
        summary = self.fuzz("--passes", "alias_db", "--count", 300, status=1)
        found = {(finding["kind"], finding["pass"]) for finding in summary["findings"]}
        self.assertEqual(found, {("unsound-analysis", "alias_db")})
        self.assertLessEqual(max(finding["ops"] for finding in summary["findings"]), 10)

    def test_a_crash_is_a_finding_and_costs_no_second_import(self):
        tool = self.altered_python(
            "import torch\ntorch._C._jit_pass_cse = lambda g: g.findNode('aten::mm') and os.abort()"
        )
        summary = self.fuzz("--passes", "inline,cse", "--count", 60, tool=tool, status=1)
        [finding] = summary["findings"]
        self.assertEqual((finding["kind"], finding["pass"]), ("crash", "cse"))
        self.assertLessEqual(finding["ops"], 3)
        self.assertGreater(finding["hits"], 1)
        self.assertEqual(summary["programs"], 60)
        self.assertEqual(self.starts(), 2)  # to check the tool, and for the one job

    def test_a_fault_that_eager_mode_shares_is_ours(self):
        tool = self.altered_python("import torch\ntorch.cat = lambda items, axis: -items[0]")
        done = self.on_target("check", LOST_WRITE, tool=tool, status=(1, 2))
        self.assertIn("eager PyTorch disagrees with the oracle", done.stdout + done.stderr)
        self.assertNotIn("in dce_graph", done.stdout)


@needs_torch
class TorchCompileTest(FrameworkTest):
    target, python = "torch-compile", TORCH

    def test_a_wrong_back_end_is_blamed(self):
        tool = self.altered_python(
            "import torch\n"
            "real = torch.compile\n"
            "def compile(f, backend, **options):\n"
            "    wrong = backend == 'aot_eager' and f.__name__ == 'main'\n"
            "    g = real(f, backend=backend, **options)\n"
            "    return (lambda *a: g(*a) + 1) if wrong else g\n"
            "torch.compile = compile"
        )
        self.write_case("cases/right.pir", "dynamo", CORNERS)
        program = LOST_WRITE.read_text().partition("passes dce_graph")[2]
        self.write_case("cases/wrong.pir", "aot_eager", program)
        shown = self.on_target("check", "cases", tool=tool, status=1).stdout
        self.assertRegex(shown, r"wrong\.pir.*wrong-result in aot_eager")
        self.assertNotRegex(shown, r"right\.pir.*wrong-result")
