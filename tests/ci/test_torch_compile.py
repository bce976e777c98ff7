"""torch.compile, whose back ends are too slow for `make test`."""

import os
import shutil

from databases import VERSION_1, query
from frameworks import BUGS, TORCH, FrameworkTest, Reproducers, needs_torch

WRITE_THROUGH_VIEW = """
input &1 [[1, 2], [3, 4]], &1 {offset=2} [3, 4]
func @main(%a: buffer<2x2xi32>, %b: buffer<2xi32>) {
  %t = view_transpose %a perm=[1, 0]
  %k = const 3 : i32
  inplace %t, %k combine=mul
  %r = add %a, %b
  return %r
}
"""


@needs_torch
class TorchCompileTest(Reproducers, FrameworkTest):
    target, python = "torch-compile", TORCH

    def test_eager_mode_agrees_with_the_oracle(self):
        styles = "operators,library-ops,jumps,sizes"
        self.assert_clean(self.fuzz("--pool", styles, "--size", 40, "--count", 2000), 2000)

    def test_a_missing_compiler_is_no_finding(self):
        tool = self.altered_python("os.environ['CXX'] = 'absent-c++'")
        done = self.on_target("fuzz", tool=tool, status=2)
        self.assertIn("inductor needs the C++ compiler 'absent-c++'", done.stderr)

    def test_inductor_writes_through_aliased_arguments(self):
        case = self.write_case("a.pir", "inductor", WRITE_THROUGH_VIEW)
        self.assertIn("1 of 1 inputs judged", self.on_target("check", case).stdout)

    def test_a_finding_exports_as_a_short_script_without_the_framework(self):
        case = BUGS / "torch-compile-view-of-strided-argument-reads-elsewhere.pir"
        database = shutil.copy(VERSION_1, self.folder / "passfuzz.db")
        query(database, "UPDATE findings SET target = 'torch-compile', kind = 'wrong-result'")
        query(database, "UPDATE cases SET reduced = ?", case.read_text())
        without_torch = {**os.environ, "PASSFUZZ_TORCH_PYTHON": "/absent"}
        script = self.passfuzz("show", 1, "--export", env=without_torch).stdout
        self.assertLessEqual(len(script.splitlines()), 30, script)
        done = self.command(self.python, self.write("bug.py", script), status=1)
        self.assertIn("AssertionError", done.stderr)
        eager = script.replace("compiled = ", "compiled = main  # ")
        self.command(self.python, self.write("eager.py", eager))
