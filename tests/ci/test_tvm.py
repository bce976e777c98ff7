"""Campaigns on TVM, and users' passes."""

from frameworks import BUGS
from graphs import TVM, GraphTest, needs_tvm

from support import ROOT

SUM = """
input 1, 2, 5
func @main(%x: i32, %y: i32, %z: i32) -> i32 {
  %sum = add %x, %y
  %r = sub %sum, %z
  return %r
}
"""


@needs_tvm
class Tvm(GraphTest):
    target, python = "tvm", TVM

    def test_the_vm_agrees_with_the_oracle(self):
        off = "if,switch,call,closure,eq,ne,rms_norm,resultless-control,outsize,networks"
        words = ("--passes", "symbolic,quick-codegen,cpu-pipeline", "--without", off)
        summary = self.fuzz(*words, "--count", 8, "--size", 8, status=(0, 1))
        self.assertEqual([finding for finding in summary["findings"] if not finding["known"]], [])
        self.assertGreater(summary["inputs_judged"], 0.7 * summary["inputs"])

    def test_each_listed_bug_shows(self):
        self.assert_listed_bugs_show()

    def test_a_users_pass_is_blamed_among_others(self):
        case = self.write_case(
            "a.pir", "quick-codegen,Normalize,cancel-sums,DeadCodeElimination,build", SUM
        )
        plugin = ("--plugin", ROOT / "docs/examples/relax_passes.py")
        (finding,) = self.check(case, *plugin, status=1)["findings"]
        self.assertEqual((finding["kind"], finding["pass"]), ("wrong-result", "cancel-sums"))

    def test_a_script_shows_the_wrong_result(self):
        case = BUGS / "tvm-in-place-call-writes-folded-constant.pir"
        self.assertIn("AssertionError", self.run_script(case, status=1).stderr)
