"""Campaigns on ONNX Runtime, users' passes, and users' models."""

from pathlib import Path

from frameworks import BUGS
from graphs import MODELS, ONNX, GraphTest, model_text, needs_onnx

from support import ROOT

SORTING = ("--plugin", ROOT / "docs/examples/onnx_passes.py", "--passes", "sort-operands")
SPOILER = """
import onnx

def spoil(model):
    output = model.graph.output[1]
    model.graph.initializer.append(onnx.helper.make_tensor("factor", 1, [], [1.001]))
    model.graph.node.append(onnx.helper.make_node("Mul", [output.name, "factor"], ["spoiled"]))
    output.name = "spoiled"

PASSES = {"spoil": spoil}
"""
FUSED = model_text("""
g (int64[n] x, int64[n] y, float[n,2] z) => (int64[n] r, float[n,2] s)
    <int64 one = {1}, int64 two = {2}> {
  a = Abs(x)  b = Add(a, two)  q = Div(one, b)  c = Add(b, b)  p = Mul(q, c)
  d = Sub(p, x)  r = Add(d, y)  e = Relu(z)  s = Softmax(e)
}""")
SAVE = """
import sys, numpy, onnx
model = onnx.parser.parse_model(sys.stdin.read())
for tensor in model.graph.initializer:
    tensor.CopyFrom(onnx.numpy_helper.from_array(onnx.numpy_helper.to_array(tensor), tensor.name))
onnx.save(model, sys.argv[1], save_as_external_data=True, location="weights", size_threshold=0)
onnx.save_tensor(onnx.numpy_helper.from_array(numpy.ones((7, 3), "f")), sys.argv[2])
"""
OPS = "import sys, onnx; print(*(node.op_type for node in onnx.load(sys.argv[1]).graph.node))"


@needs_onnx
class Campaigns(GraphTest):
    target, python = "onnx", ONNX

    def test_the_kernels_agree_with_the_oracle_in_every_style(self):
        styles = "library-ops,symbolic,sequences,functions,constant-nodes,opset-17"
        self.assert_clean(self.fuzz("--pool", styles, "--count", 160, status=(0, 3)), 160)

    def test_each_listed_bug_shows(self):
        self.assert_listed_bugs_show()

    def test_a_users_pass_is_caught_blamed_and_reproduced(self):
        findings = self.fuzz(*SORTING, "--count", 64, "--stop-after", 1, status=1)["findings"]
        self.assertEqual({finding["pass"] for finding in findings}, {"sort-operands"})
        script = self.passfuzz("show", 1, "--export", "--tool", ONNX, *SORTING[:2]).stdout
        done = self.command(ONNX, self.write("bug.py", script), status=1)
        self.assertIn("expected:", done.stdout)

    def test_a_script_passes_without_the_guilty_transformer(self):
        case = BUGS / "onnx-integer-reciprocal-is-fused.pir"
        self.run_script(case, "--passes", "onnxruntime{without=DivMulFusion}", status=0)


@needs_onnx
class Models(GraphTest):
    target, python = "onnx", ONNX

    def test_an_error_of_a_thousandth_is_found(self):
        names = {"windows", "norms", "scan"}
        for name in names:
            self.write(f"models/{name}.onnx", MODELS[name])
        words = ("models", "--plugin", self.write("spoiler.py", SPOILER), "--passes", "spoil")
        found = {Path(f["file"]).stem: f["kind"] for f in self.check(*words, status=1)["findings"]}
        self.assertEqual(found, dict.fromkeys(names, "wrong-result"))

    def test_a_model_reduces_to_a_model_that_still_fails(self):
        done = self.on_target("reduce", self.write("a.onnx", FUSED), "--output", "small.onnx")
        self.assertIn("from 9 ops to 2", done.stderr)
        self.assertEqual(self.command(ONNX, "-c", OPS, "small.onnx").stdout, "Div Mul\n")
        (finding,) = self.check("small.onnx", status=1)["findings"]
        self.assertEqual(finding["rewrite"], "DivMulFusion")

    def test_a_command_reduces_a_model_with_an_unknown_op(self):
        graph = "g (float[2,2] x) => (float y) { a = Neg(x)  b = Det(a)  y = Abs(b) }"
        self.write("a.onnx", model_text(graph))
        self.assertIn("the Det node that gives 'b'", str(self.check("a.onnx", status=3)))
        self.on_target("reduce", "a.onnx", "--test", "grep -q Det", "--output", "small.onnx")
        self.assertEqual(self.command(ONNX, "-c", OPS, "small.onnx").stdout, "Det\n")

    def test_external_data_and_a_saved_input_are_read(self):
        graph = "g (float[n,3] x) => (float[n,3] y) <float[7,3] w = {%s}> { y = Mul(x, w) }"
        (self.folder / "zoo/test_data_set_0").mkdir(parents=True)
        files = ("zoo/net.onnx", "zoo/test_data_set_0/input_0.pb")
        self.command(ONNX, "-c", SAVE, *files, stdin=model_text(graph % ",".join("2" * 21)))
        self.assertEqual(self.check("zoo/net.onnx")["inputs_judged"], 1)

    def test_a_model_that_onnx_runtime_refuses_on_purpose_is_not_judged(self):
        graph = """g (int32 x) => (int32 y) <bool no = {0}> { y = If(no) <
            then_branch = t () => (int32 q) <int32 zero = {0}> { q = Div(x, zero) },
            else_branch = e () => (int32 r) { r = Identity(x) }> }"""
        done = self.on_target(
            "check", self.write("a.onnx", model_text(graph)), "--passes", "", status=3
        )
        self.assertIn("division by zero", done.stdout + done.stderr)

    def test_one_model_is_checked_against_another(self):
        graph = "g (float[n] x) => (float[n] y) { y = %s }"
        self.write("a.onnx", model_text(graph % "Relu(x)"))
        self.write("b.onnx", model_text(graph % "Abs(x)"))
        self.on_target("check", "a.onnx", "--against", "b.onnx", status=1)

    def test_a_broken_file_is_refused_with_its_cause(self):
        large = "g () => (float[5000,5000] w) <float[5000,5000] w = {1}> {}"
        files = {
            "is empty": b"",
            "cut short": b"\x08\x0a\x3a\x7f\x0a",
            "git lfs pull": b"version https://git-lfs.github.com/spec/v1\n",
            "checker refuses": model_text("g (float x) => (float y) { y = Neg(z) }"),
            "25,000,000 weights": model_text(large),
        }
        for i, contents in enumerate(files.values()):
            self.write(f"broken/{i}.onnx", contents)
        errors = self.on_target("check", "broken", "--jobs", 1, status=2).stderr
        for i, cause in enumerate(files):
            self.assertRegex(errors, f"{i}.onnx: .*{cause}")
