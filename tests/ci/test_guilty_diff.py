"""A finding's diff shows what the guilty pass did, and not what the passes before it did."""

import shutil

from campaigns import CampaignTest

OPT = shutil.which("mlir-opt-19")
# With sccp it marks each return, and with cse after that, it also changes an op.
TOOL = f"""#!/bin/bash
set -o pipefail
case "$*" in *sccp*cse*) edit='s/arith.xori/arith.ori/';; esac
case "$*" in *sccp*) mark='s/"func.return"([^)]*)/& {{sccp_has_run}}/';; esac
{OPT} "$@" | sed -e "$edit" -e "$mark"
"""


class GuiltyDiffTest(CampaignTest):
    def test_an_earlier_pass_is_on_both_sides(self):
        if not OPT:
            self.skipTest("mlir-opt-19 is not installed")
        self.write("opt", TOOL).chmod(0o755)
        options = ("--target", "mlir", "--tool", "./opt", "--size", 10, "--stop-after", 1)
        options += ("--without", "for,while,call,blocks")  # with those, sccp has a bug of its own
        finding = self.find("sccp,cse,symbol-dce", *options, plugin=())
        shown = self.passfuzz("show", finding["id"]).stdout
        self.assertIn("wrong-result in cse", shown)
        self.assertIn("passes sccp,cse\n", shown)
        self.assertRegex(shown, r"\n   +return {sccp_has_run}")
        self.assertRegex(shown, r"\n  -.*arith.xori.*\n  \+.*arith.ori")
