"""Each row of docs/bugs-mlir.md says what its reproducer does on this release of MLIR."""

import os
import re
import shutil
import unittest

from support import ROOT, CommandTest

OPT = shutil.which(os.environ.get("PASSFUZZ_MLIR_OPT", "mlir-opt-19"))
BUGS = ROOT / "corpus/bugs/mlir"
ROW = r"^\| `([\w-]+)` \| ([\d, ]+) \| ([\w, -]+) \|.*?\(\.\./corpus/bugs/mlir/([\w.-]+)\)"


@unittest.skipUnless(OPT, "mlir-opt-19 is missing; set PASSFUZZ_MLIR_OPT")
class KnownBugs(CommandTest):
    def test_each_reproducer_is_listed_and_fails_as_listed(self):
        rows = re.findall(ROW, (ROOT / "docs/bugs-mlir.md").read_text(), re.MULTILINE)
        self.assertCountEqual([row[3] for row in rows], [path.name for path in BUGS.iterdir()])
        release = re.search(r"LLVM version (\d+)", self.command(OPT, "--version").stdout)[1]
        without_jit = {**os.environ, "PASSFUZZ_MLIR_RUNNER": ""}
        for name, releases, kinds, file in rows:
            if release in releases:
                with self.subTest(file):
                    words = ("check", BUGS / file, "--target", "mlir", "--tool", OPT)
                    done = self.passfuzz(*words, env=without_jit, status=1)
                    self.assertRegex(done.stdout, f"({kinds.replace(', ', '|')}) in {name}")

    def test_campaigns_find_bugs_that_need_an_idiom(self):
        for name in ("sccp", "loop-invariant-subset-hoisting"):
            with self.subTest(name):
                words = ("--target", "mlir", "--tool", OPT, "--passes", name, "--db", f"{name}.db")
                limits = ("--seed", 1, "--jobs", 1, "--count", 20000, "--stop-after", 1)
                summary = self.passfuzz_json("fuzz", *words, *limits, status=1)
                self.assertEqual(summary["findings"][0]["pass"], name)
