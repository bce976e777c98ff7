"""The listed bugs of TorchScript and XLA still show, and campaigns find such bugs."""

from frameworks import TORCH, XLA, FrameworkTest, Reproducers, needs_torch, needs_xla


@needs_torch
class TorchScriptBugs(Reproducers, FrameworkTest):
    target, python = "torchscript", TORCH

    def test_a_campaign_finds_both_kinds_of_lost_write(self):
        found = self.reduced_findings("--passes", "dce_graph", "--count", 8000)
        self.assertLessEqual({("wrong-result", "dce_graph"), ("wrong-result", "alias_db")}, found)


@needs_xla
class XlaBugs(Reproducers, FrameworkTest):
    target, python = "xla", XLA

    def test_a_campaign_finds_the_folder_crash(self):
        self.assertIn(("crash", "stablehlo-import"), self.reduced_findings("--count", 160))
