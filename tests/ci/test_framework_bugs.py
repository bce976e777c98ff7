"""The listed bugs of TorchScript and XLA still show, and campaigns find such bugs."""

import shutil

from databases import query
from frameworks import BUGS, TORCH, XLA, FrameworkTest, Reproducers, needs_torch, needs_xla

from support import ROOT

SLICES_IN_A_BRANCH = """
input [1, 2, 3, 4], 1
func @main(%x: tensor<4xi32>, %n: i64) -> tensor<1xi32> {
  %always = const true : bool
  %two = add %n, %n
  %picked = if %always : tensor<2xi32> {
    %front = extract_slice %x, %n : tensor<2xi32>
    yield %front
  } else {
    %back = extract_slice %x, %two : tensor<2xi32>
    yield %back
  }
  %r = extract_slice %picked, %two : tensor<1xi32>
  return %r
}
"""


@needs_torch
class TorchScriptBugs(Reproducers, FrameworkTest):
    target, python = "torchscript", TORCH

    def test_a_campaign_finds_both_kinds_of_lost_write(self):
        found = self.reduced_findings("--passes", "dce_graph", "--count", 8000)
        self.assertLessEqual({("wrong-result", "dce_graph"), ("wrong-result", "alias_db")}, found)

    def test_a_finding_exports_as_a_short_script(self):
        database = shutil.copy(ROOT / "tests/fixtures/version-1.db", self.folder / "passfuzz.db")
        query(database, "UPDATE findings SET target = 'torchscript', kind = 'wrong-result'")
        for name in ("dce-loses-write-to-listed-tensor", "loop-result-aliases-its-start"):
            with self.subTest(name):
                case = BUGS / f"torchscript-{name}.pir"
                query(database, "UPDATE cases SET reduced = ?", case.read_text())
                script = self.passfuzz("show", 1, "--export").stdout
                self.assertLessEqual(len(script.splitlines()), 30, script)
                done = self.command(self.python, self.write("bug.py", script), status=1)
                self.assertIn("AssertionError: Tensor-likes are not equal", done.stderr)

    def test_the_first_use_of_a_pass_is_not_taken_for_the_hang(self):
        case = BUGS / "torchscript-unrolling-negative-range-hangs.pir"
        passes = "create_autodiff_subgraphs,loop_unrolling"
        reduced = self.on_target("reduce", case, "--passes", passes).stdout
        self.assertIn("\npasses loop_unrolling\n", reduced)

    def test_reduction_goes_on_under_the_pass_that_another_runs(self):
        text = (BUGS / "torchscript-dce-loses-write-to-listed-tensor.pir").read_text()
        loop = "%one = const 1 : i64\nfor %one, %one, %one do(%n: i64) {\n}\n"
        case = self.write("a.pir", text.replace("  return", f"{loop}  return"))
        reduced = self.on_target("reduce", case, "--passes", "loop_unrolling").stdout
        self.assertIn("\npasses dce_graph\n", reduced)
        self.assertNotIn(" for ", reduced)


@needs_xla
class XlaBugs(Reproducers, FrameworkTest):
    target, python = "xla", XLA

    def test_a_campaign_finds_the_folder_crash(self):
        self.need_bug("xla-constant-division-by-zero-kills-compiler")
        self.assertIn(
            ("crash", "stablehlo-import"),
            self.reduced_findings("--passes", "default,quick-codegen", "--count", 160),
        )

    def test_reduction_drops_what_only_clears_the_way(self):
        self.need_bug("xla-slice-of-slice-loses-clamp")
        case = self.write_case("a.pir", "default", SLICES_IN_A_BRANCH)
        done = self.on_target("reduce", case)
        self.assertIn("wrong-result in algsimp", done.stderr)
        self.assertIn("\npasses default\n", done.stdout)
        self.assertNotIn(" if ", done.stdout)
