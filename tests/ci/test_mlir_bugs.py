"""Each reproducer of a known bug of MLIR fails as the list says, and is recognized."""

import json
import os
import re
import shutil
import unittest

from support import ROOT, CommandTest

OPT = shutil.which(os.environ.get("PASSFUZZ_MLIR_OPT", "mlir-opt-19"))
BUGS = ROOT / "corpus/bugs"
KNOWN = json.loads((BUGS / "known.json").read_text())["mlir"]
# A pass that reads stray memory crashes in only some launches.
TRIES = 30


@unittest.skipUnless(OPT, "mlir-opt-19 is missing; set PASSFUZZ_MLIR_OPT")
class KnownBugs(CommandTest):
    def test_each_reproducer_fails_as_listed_and_is_known(self):
        release = re.search(r"LLVM version (\d+)", self.command(OPT, "--version").stdout)[1]
        bugs = {
            str(BUGS / case["file"]): bug
            for bug in KNOWN
            for case in bug["cases"]
            if release in case["releases"]
        }
        without_jit = {**os.environ, "PASSFUZZ_MLIR_RUNNER": ""}
        findings = {}
        for _ in range(TRIES):
            if missing := [file for file in bugs if file not in findings]:
                words = ("check", *missing, "--target", "mlir", "--tool", OPT)
                result = self.passfuzz_json(*words, env=without_jit, status=(0, 1), timeout=900)
                findings.update({finding["file"]: finding for finding in result["findings"][::-1]})
        for file, bug in bugs.items():
            with self.subTest(file):
                first = findings[file]
                self.assertIn(first["kind"], bug["kinds"])
                self.assertIn(first["pass"], bug["passes"])
                self.assertEqual(first["known"], bug["name"])

    def test_a_pass_that_is_slow_to_decline_is_not_taken_for_the_verifier(self):
        delay = 'case "$*" in *verify-each*) for ((i = 0; i < 50000; i++)); do :; done;; esac'
        self.write("slow-opt", f'#!/bin/bash\n{delay}\nexec {OPT} "$@"\n').chmod(0o755)
        words = ("--target", "mlir", "--tool", "./slow-opt", "--seed", 1, "--jobs", 1, "--count", 2)
        declining = ("--passes", "transform-interpreter{entry-point=absent}", "--size", 4)
        summary = self.passfuzz_json("fuzz", *words, *declining, status=3)
        self.assertEqual(summary["findings"], [])
        self.assertIn("declined", summary["unjudged"])

    def test_campaigns_find_bugs_that_need_an_idiom(self):
        for name in ("sccp", "loop-invariant-subset-hoisting"):
            with self.subTest(name):
                words = ("--target", "mlir", "--tool", OPT, "--passes", name, "--db", f"{name}.db")
                limits = ("--seed", 1, "--jobs", 1, "--count", 20000, "--stop-after", 1)
                # With run-time sizes the hoisting also hangs, which takes minutes to reduce.
                limits += ("--without", "dim")
                summary = self.passfuzz_json("fuzz", *words, *limits, status=1)
                self.assertEqual(summary["findings"][0]["pass"], name)
