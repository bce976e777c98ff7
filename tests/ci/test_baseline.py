"""--baseline, with builds of mlir-opt that are made wrong by editing what they print."""

import shutil

from campaigns import CampaignTest
from databases import query

OPT = shutil.which("mlir-opt-19")
OLD_BUG = "s/arith.maxsi/arith.minsi/"
NEW_BUG = "s/arith.xori/arith.ori/"
SMALL = ("--size", 12, "--count", 128, "--seed", 1, "--jobs", 1, "--passes", "cse")


def function(name, op):
    body = f"%z = arith.{op} %x, %y : i32\n  return %z : i32"
    return f"func.func @{name}(%x: i32, %y: i32) -> i32 {{\n  {body}\n}}\n"


class BaselineTest(CampaignTest):
    def setUp(self):
        super().setUp()
        if not OPT:
            self.skipTest("mlir-opt-19 is not installed")
        self.old = self.build("old-opt", OLD_BUG)
        self.new = ("--target", "mlir", "--tool", self.build("new-opt", f"{OLD_BUG}; {NEW_BUG}"))

    def build(self, name, edit):
        script = f"""#!/bin/bash
set -o pipefail
case "$*" in *cse*) {OPT} "$@" | sed '{edit}';; *) exec {OPT} "$@";; esac
"""
        self.write(name, script).chmod(0o755)
        return f"./{name}"

    def test_check_reports_only_the_new_bug(self):
        self.write("a.mlir", function("old", "maxsi") + function("new", "xori"))
        check = ("check", "a.mlir", "--passes", "cse", *self.new)
        self.assertEqual(len(self.passfuzz_json(*check, status=1)["findings"]), 2)
        result = self.passfuzz_json(*check, "--baseline", self.old, status=1)
        self.assertEqual([finding["function"] for finding in result["findings"]], ["new"])
        self.assertEqual(result["fails_on_baseline"], 1)
        same = self.passfuzz(*check, "--baseline", self.new[-1]).stdout
        self.assertIn("the baseline fails too: 2 cases", same)

    def test_a_campaign_reduces_only_the_new_bug(self):
        options = (*SMALL, *self.new, "--baseline", self.old, "--stop-after", 1)
        summary = self.fuzz(*options, plugin=())
        self.assertGreater(summary["events"]["fails-on-baseline"], 0)
        self.assertGreater(summary["unjudged"]["baseline"], 0)
        reduced = "SELECT reduced FROM cases WHERE reduced NOT NULL"
        (case,), *_ = query(self.folder / "passfuzz.db", reduced)
        self.assertRegex(case, " (xor|not) ")
        self.assertNotIn(" max ", case)

        # To a later baseline that has the bug too, the finding is old, and it is not fixed.
        gate = ("gate", "--replay-only", "--strict", *self.new, "--baseline")
        self.passfuzz(*gate, self.old, status=1)
        item = self.passfuzz_json(*gate, self.new[-1])["items"][0]
        self.assertEqual(
            (item["verdict"], item["note"]), ("open", "it fails with the baseline too")
        )

    def test_a_regression_case_that_the_baseline_fails_is_open(self):
        self.write("a.mlir", "// RUN: mlir-opt %s --cse\n" + function("old", "maxsi"))
        gate = ("gate", "a.mlir", "--replay-only", *self.new)
        self.passfuzz(*gate, status=1)
        (item,) = self.passfuzz_json(*gate, "--baseline", self.old)["items"]
        self.assertEqual(item["verdict"], "open")

    def test_a_pass_that_the_baseline_lacks_is_left_out_of_its_pipeline(self):
        self.write("a.mlir", function("old", "maxsi"))
        lacking = self.write(
            "lacking-opt",
            f"""#!/bin/sh
case "$*" in *sccp*) echo "'sccp' does not refer to a registered pass" >&2; exit 1;; esac
exec {self.old} "$@"
""",
        )
        lacking.chmod(0o755)
        check = ("check", "a.mlir", "--passes", "sccp,cse", *self.new, "--baseline", lacking)
        self.assertEqual(self.passfuzz_json(*check)["fails_on_baseline"], 1)

    def test_slips_are_refused(self):
        self.assertIn("needs --target", self.refusal("fuzz", "--baseline", self.old))
        self.assertIn("--baseline: ", self.refusal("fuzz", *self.new, "--baseline", "./missing"))
