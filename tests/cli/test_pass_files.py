"""The file tests of the passes: tests/passes/NAME.pir, with the output in NAME.out.

A file holds cases with a `// -----` line between them. Each has a `passes` line, and at least one
of these comments, which name rewrites of the pipeline's passes:

    // fires: REWRITE, ...
    // refuses: REWRITE, ...
    // unchanged

Each case also goes through `check`, which runs it before and after, on its inputs or on generated
ones. With UPDATE=1 in the environment, the .out files are written anew.
"""

import os
import re

from support import ROOT, CommandTest

SEPARATOR = "// -----\n"


def named(directive, case):
    lines = re.findall(rf"^// {directive}: (.*)$", case, re.MULTILINE)
    return [name.strip() for line in lines for name in line.split(",")]


class PassFiles(CommandTest):
    def transform(self, case):
        result = self.passfuzz_json("opt", "-", stdin=case)
        counts = {}
        for step in result["passes"]:
            for name, times in step["rewrites"].items():
                counts[name] = counts.get(name, 0) + times
        fires, refuses = named("fires", case), named("refuses", case)
        unchanged = re.search(r"^// unchanged$", case, re.MULTILINE)
        self.assertTrue(fires or refuses or unchanged, "the case expects nothing")
        for name in fires:
            self.assertGreater(counts[name], 0, name)
        for name in refuses:
            self.assertEqual(counts[name], 0, name)
        if unchanged:
            self.assertFalse(any(step["changed"] for step in result["passes"]))
        self.assertGreater(self.passfuzz_json("check", "-", stdin=case)["inputs_judged"], 0)
        return result["program"]

    def check_file(self, path):
        outputs = []
        for case in path.read_text().split(SEPARATOR):
            with self.subTest(case=case.strip().splitlines()[0]):
                outputs.append(self.transform(case))
        expected = path.with_suffix(".out")
        if os.environ.get("UPDATE"):
            expected.write_text(SEPARATOR.join(outputs))
        self.assertEqual(SEPARATOR.join(outputs), expected.read_text())


for file in sorted(ROOT.glob("tests/passes/*.pir")):
    setattr(PassFiles, f"test_{file.stem}", lambda self, path=file: self.check_file(path))
