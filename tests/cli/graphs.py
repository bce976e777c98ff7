"""What the tests of the ONNX and TVM targets share."""

import json
import re
import unittest
from pathlib import Path

from frameworks import BUGS, KNOWN, FrameworkTest, python_with

from support import ROOT

ONNX = python_with("onnxruntime", "PASSFUZZ_ONNX_PYTHON")
TVM = python_with("tvm", "PASSFUZZ_TVM_PYTHON")
needs_onnx = unittest.skipUnless(ONNX, "ONNX Runtime is missing; set PASSFUZZ_ONNX_PYTHON")
needs_tvm = unittest.skipUnless(TVM, "TVM is missing; set PASSFUZZ_TVM_PYTHON")


def model_text(graph, opset=21):
    return f'<ir_version: 10, opset_import: ["": {opset}]>\n{graph}\n'


MODELS = {
    name: model_text(graph, opset)
    for name, opset, graph in re.findall(
        r"^== (\S+) (\d+)\n(.*?^})", (ROOT / "tests/cli/onnx/models.txt").read_text(), re.M | re.S
    )
}


class GraphTest(FrameworkTest):
    def check(self, *words, **options):
        done = self.on_target("check", *words, "--jobs", 1, "--json", **options)
        return json.loads(done.stdout.splitlines()[-1])

    def assert_listed_bugs_show(self):
        """Those that show only with some layouts of memory are left out."""
        bugs = {
            case["file"]: bug["name"]
            for bug in KNOWN[self.target]
            for case in bug["cases"]
            if not bug.get("depends_on_processor")
        }
        findings = self.check(*(BUGS / file for file in bugs), status=1)["findings"]
        self.assertEqual({Path(f["file"]).name: f["known"] for f in findings}, bugs)
