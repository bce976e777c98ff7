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
# Each of these was once a false alarm.
SOUND = {
    "formulas": """
input 0.0001, 2.0, 1.5
func @main(%x: f32, %y: f16, %z: f16) -> f32, f16, f16, f16 {
  %a = tanh %x
  %b = tanh %y
  %c = gelu_tanh %y
  %d = tan %z
  return %a, %b, %c, %d
}
""",
    "no-kernel": """
input 1
func @main(%x: i32) -> i32 {
  return %x
}
""",
    "many-symbols": """
input [1, 2]
func @main(%x: tensor<2xi32>) -> tensor<32xi32> {
  %all = broadcast %x : tensor<2x2x2x2x2xi32>
  %r = reshape %all : tensor<32xi32>
  return %r
}
""",
}


@needs_tvm
class Tvm(GraphTest):
    target, python = "tvm", TVM

    def test_the_vm_agrees_with_the_oracle(self):
        off = "if,switch,call,closure,eq,ne,rms_norm,resultless-control,outsize,networks"
        words = ("--passes", "symbolic,quick-codegen,cpu-pipeline", "--without", off)
        summary = self.fuzz(*words, "--count", 8, "--size", 8, status=(0, 1))
        self.assertEqual([finding for finding in summary["findings"] if not finding["known"]], [])
        self.assertGreater(summary["inputs_judged"], 0.7 * summary["inputs"])

    def test_sound_programs_are_judged_and_pass(self):
        passes = "symbolic,quick-codegen,build"
        summary = self.check(*(self.write_case(f"{n}.pir", passes, SOUND[n]) for n in SOUND))
        self.assertEqual((summary["findings"], summary["inputs_judged"]), ([], len(SOUND)))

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
