"""The list of known upstream bugs, and what commands make of it."""

import json
import os
import re
import shutil
import sys
import unittest

from campaigns import CampaignTest

from support import ROOT

OPT = shutil.which("mlir-opt-19")
MLIR = ("--target", "mlir", "--tool", OPT)
NO_JIT = {**os.environ, "PASSFUZZ_MLIR_RUNNER": ""}
FOLDER = ROOT / "corpus/bugs"
BUGS = [bug for bugs in json.loads((FOLDER / "known.json").read_text()).values() for bug in bugs]

OTHER_COALESCING_BUG = FOLDER / "mlir/coalescing-confuses-outer-carried-value.mlir"
# It has what sets off peeling-runs-empty-loop, a loop with no trip, and yet does not show that bug.
IDLE_LOOP_AND_PRODUCT = """// RUN: mlir-opt %s --scf-for-loop-peeling
// input: 3, 0, 5, 7
func.func @main(%step: index, %none: index, %x: i32, %y: i32) -> i32 {
  %kept = scf.for %i = %none to %none step %step iter_args(%a = %x) -> i32 {
    scf.yield %y : i32
  }
  %r = arith.muli %kept, %y : i32
  return %r : i32
}
"""


class ListTest(CampaignTest):
    def test_each_reproducer_belongs_to_one_bug(self):
        files = [str(path.relative_to(FOLDER)) for path in FOLDER.rglob("*.*")]
        listed = [case["file"] for bug in BUGS for case in bug["cases"]]
        self.assertCountEqual([*listed, "known.json"], files)
        self.assertEqual(len({bug["name"] for bug in BUGS}), len(BUGS))

    def test_each_entry_says_what_sets_it_off_in_words_that_passfuzz_knows(self):
        for bug in BUGS:
            with self.subTest(bug["name"]):
                self.assertTrue(bug.get("needs") or all(bug.get("signatures", [""])))
                for need in bug.get("needs", []):
                    re.compile(need)
        switches = {bug["without"] for bug in BUGS if "without" in bug}
        self.passfuzz("gen", "--seed", 1, "--without", ",".join(switches))

    def test_the_pages_show_the_list(self):
        self.command(sys.executable, "-B", ROOT / "docs/bug_tables.py", "--check")
        pages = "".join(path.read_text() for path in ROOT.glob("docs/bugs-*.md"))
        for bug in BUGS:
            self.assertIn(f"| `{bug['name']}` |", pages)


@unittest.skipUnless(OPT, "mlir-opt-19 is not installed")
class StockMlirTest(CampaignTest):
    def check(self, path, *options):
        words = ("check", path, *MLIR, *options)
        (finding,) = self.passfuzz_json(*words, env=NO_JIT, status=1)["findings"]
        return finding

    def test_two_bugs_of_one_pass_are_two(self):
        known = self.check(FOLDER / "mlir/coalescing-runs-empty-nest.mlir")
        other = self.check(OTHER_COALESCING_BUG)
        self.assertEqual(
            (known["known"], other["known"]),
            ("coalescing-runs-empty-nest", OTHER_COALESCING_BUG.stem),
        )
        self.assertEqual((known["kind"], known["pass"]), (other["kind"], other["pass"]))
        self.assertNotEqual(known["fingerprint"], other["fingerprint"])

    def test_a_new_bug_beside_the_trigger_of_a_known_one_is_new(self):
        edit = '[[ "$*" == *peeling* ]] && edit=/\\"arith/s/arith.muli/arith.addi/'
        script = f'#!/bin/bash\nset -o pipefail\n{edit}\n{OPT} "$@" | sed "$edit"\n'
        self.write("wrong-opt", script).chmod(0o755)
        case = self.write("a.mlir", IDLE_LOOP_AND_PRODUCT)
        words = ("check", case, "--target", "mlir", "--tool", "./wrong-opt")
        (finding,) = self.passfuzz_json(*words, env=NO_JIT, status=1)["findings"]
        self.assertEqual((finding["known"], finding["change"]), (None, "changes arith.muli"))
        traits = finding["traits"].splitlines()
        self.assertIn("pass adds arith.addi", traits)
        self.assertNotIn("scf.for", traits)

    def test_blame_names_the_pattern_of_the_first_wrong_pass(self):
        passes = "canonicalize,scf-for-loop-peeling,cse,canonicalize"
        finding = self.check(FOLDER / "mlir/peeling-runs-empty-loop.mlir", "--passes", passes)
        self.assertEqual(
            (finding["pass"], finding["rewrite"]), ("scf-for-loop-peeling", "ForLoopPeelingPattern")
        )

    def test_a_gate_passes_a_known_bug_but_not_as_a_regression_case(self):
        case = FOLDER / "mlir/peeling-runs-empty-loop.mlir"
        campaign = ("--passes", "scf-for-loop-peeling", "--count", 128, "--seed", 1, "--jobs", 1)
        items = self.passfuzz_json("gate", "--strict", *MLIR, *campaign, env=NO_JIT)["items"]
        self.assertEqual({item["verdict"] for item in items}, {"known"})
        self.assertLessEqual({item["known"] for item in items}, {bug["name"] for bug in BUGS})
        self.passfuzz("gate", case, "--replay-only", *MLIR, env=NO_JIT, status=1)

    def test_the_baseline_of_an_own_pass_is_the_pipeline_without_it(self):
        # `my-pass` is cse, with a bug if BUG is set.
        script = f"""#!/bin/bash
set -o pipefail
case "$*" in *my-pass*) {OPT} "${{@//my-pass/cse}}" | sed "$BUG";; *) exec {OPT} "$@";; esac
"""
        self.write("my-opt", script).chmod(0o755)
        check = ("check", "--target", "mlir", "--tool", "./my-opt")
        peeling = (*check, FOLDER / "mlir/peeling-runs-empty-loop.mlir")
        passes = ("--passes", "my-pass,scf-for-loop-peeling")
        self.assertEqual(self.passfuzz_json(*peeling, *passes, env=NO_JIT)["fails_on_baseline"], 1)
        self.passfuzz(*peeling, *passes, "--baseline", "none", env=NO_JIT, status=1)
        wrong = {**NO_JIT, "BUG": "s/arith.addi/arith.subi/"}
        self.assertIn(
            "in my-pass",
            self.passfuzz(*check, OTHER_COALESCING_BUG, *passes, env=wrong, status=1).stdout,
        )
