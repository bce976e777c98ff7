"""Users' own FX passes and models."""

import json
import os
import re
import shlex

from frameworks import TORCH, FrameworkTest, needs_torch

from support import BUILD, ROOT

MODELS = ROOT / "tests/models"
WRONG = ("--plugin", ROOT / "tests/plugins/fx_wrong.py")
SOUND = ("--plugin", ROOT / "tests/plugins/fx_sound.py")

NEGATED = """
input [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]
func @main(%a: tensor<2x3xf32>) {
  %r = neg %a
  return %r
}
"""
STAGED = """
def negations(gm):
    return [node for node in gm.graph.nodes if "neg" in str(node.target)]

def drop(gm):
    for node in negations(gm):
        node.replace_all_uses_with(node.args[0])

def misstate(gm):
    for node in negations(gm):
        node.meta["val"] = node.meta["val"].t()

def backend(gm, inputs):
    return lambda x: (x,)

PASSES = {"drop": drop, "misstate": misstate, "backend": backend, "raises": lambda gm: 1 / 0}
"""
BOTH_TRACERS = """
import runpy, sys
import torch
from torch.fx.experimental.proxy_tensor import make_fx
from passfuzz_fx_recorder import record

def described(gm):
    nodes = [node for node in gm.graph.nodes if node.op == "call_function"]
    return [(str(node.target), repr(node.meta["val"])) for node in nodes]

names = runpy.run_path(sys.argv[1])
model, x = names["model"].eval().requires_grad_(False), names["inputs"][0]
theirs = make_fx(model, tracing_mode="fake", _allow_non_fake_inputs=True)(x)
ours = described(record(model, [x]))
assert len(ours) > 30 and ours == described(theirs), (ours, described(theirs))
"""


@needs_torch
class PassTest(FrameworkTest):
    target, python = "torch-compile", TORCH

    def test_the_tutorial_does_what_it_says(self):
        (self.folder / "docs").symlink_to(ROOT / "docs")
        self.write("bin/python3", f'#!/bin/sh\nexec {shlex.quote(TORCH)} "$@"\n').chmod(0o755)
        path = os.pathsep.join([str(self.folder / "bin"), str(BUILD), os.environ["PATH"]])
        page, shown = (ROOT / "docs/fx-pass.md").read_text(), ""
        for block in re.findall(r"^```sh\n(.*?)^```", page, re.M | re.S):
            for line in block.splitlines():
                status = 1 if line.endswith("# exits with 1") else 0
                done = self.command(
                    "sh", "-c", line, status=status, env=os.environ | {"PATH": path}
                )
                self.assertNotIn("Traceback", done.stderr)
                shown += done.stdout
        self.assertIn("finding 1: wrong-result in fuse-rms-norm", shown)
        self.assertIn("torch.ops.aten.rms_norm.default(", shown)
        self.assertRegex(shown, r"\bfixed\b")
        (excerpt,) = re.findall(r"^```python\n(.*?)^```", page, re.M | re.S)
        self.assertIn(excerpt, (ROOT / "docs/examples/fuse_rms_norm.py").read_text())

    def test_a_pass_is_blamed_at_each_stage(self):
        expected = {
            "drop{stage=dynamo}": ("wrong-result", "drop"),
            "no-codegen,drop{stage=pre-grad}": ("wrong-result", "drop"),
            "no-codegen,drop": ("wrong-result", "drop"),
            "backend{stage=backend}": ("wrong-result", "backend"),
            "no-codegen,misstate": ("invalid-ir", "misstate"),
            "raises{stage=dynamo}": ("crash", "raises"),
        }
        for index, passes in enumerate(expected):
            self.write_case(f"cases/{index}.pir", passes, NEGATED)
        plugin = self.write("mine.py", STAGED)
        done = self.on_target("check", "cases", "--plugin", plugin, "--json", status=1)
        findings = json.loads(done.stdout)["findings"]
        self.assertEqual([(f["kind"], f["pass"]) for f in findings], list(expected.values()))
        self.assertIn("wrong shape metadata", findings[-2]["detail"])
        self.assertIn("mine.py:16", findings[-1]["detail"])

    def test_the_recorder_gives_the_graph_of_make_fx(self):
        script, environment = self.write("both.py", BOTH_TRACERS), {"PYTHONPATH": str(BUILD)}
        self.command(TORCH, "-B", script, MODELS / "transformer.py", env=os.environ | environment)


@needs_torch
class ModelTest(FrameworkTest):
    target, python = "fx", TORCH

    def check(self, name, *words, status=0):
        done = self.on_target("check", "--model", MODELS / name, "--json", *words, status=status)
        return json.loads(done.stdout)

    def test_usual_models_are_judged_by_the_oracle(self):
        summary = self.check("together.py", "--passes", "decompose")
        self.assertEqual((summary["reference"], summary["inputs_judged"]), ("oracle", 1))

    def test_an_op_that_the_oracle_lacks_is_named_and_a_wrong_pass_still_shows(self):
        summary = self.check("spectrum.py", *WRONG, *SOUND, status=1)
        self.assertEqual(summary["reference"], "eager-f64")
        self.assertIn("aten._fft_r2c", summary["reference_reason"])
        self.assertEqual([f["pass"] for f in summary["findings"]], ["gelu-drops-approximation"])

    def test_a_model_reduces_to_the_op_that_a_pass_gets_wrong(self):
        model = ("--model", MODELS / "transformer.py")
        done = self.on_target("reduce", *model, *WRONG, "--passes", "gelu-drops-approximation")
        self.assertRegex(done.stderr, r"reduced from \d+ ops to 1 ")
        self.assertIn('approximate="tanh"', done.stdout)

    def test_the_gate_fails_on_a_wrong_pass_until_it_is_mended(self):
        model = "import torch\nmodel = lambda x: (-x).exp() * x\ninputs = torch.ones(2, 3)\n"
        gate = ("gate", "--plugin", self.write("mine.py", STAGED), "--json")
        campaign = ("--passes", "drop", "--count", 8, "--seed", 1, "--jobs", 1)
        done = self.on_target(*gate, "--model", self.write("m.py", model), *campaign, status=1)
        (item,) = json.loads(done.stdout)["items"]
        self.assertEqual((item["verdict"], item["pass"], item["ops"]), ("new", "drop", 1))
        self.write("mine.py", STAGED.replace("node.args[0]", "node"))
        (item,) = json.loads(self.on_target(*gate, "--replay-only").stdout)["items"]
        self.assertEqual(item["verdict"], "fixed")

    def test_an_error_names_its_line_and_cause(self):
        text = "import torch\ndef model(x):\n    return x @ x\ninputs = torch.ones(2, 3)\n"
        done = self.on_target("check", "--model", self.write("bad.py", text), status=2)
        self.assertRegex(done.stderr, r"bad\.py:3: .*cannot be multiplied")
        self.assertIn("needs --target fx", self.refusal("check", "--model", "bad.py"))
        self.assertIn("not both", self.refusal("reduce", "a.pir", "--model", "bad.py"))
