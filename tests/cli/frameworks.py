"""What the tests of the PyTorch and XLA targets share."""

import functools
import json
import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from support import ROOT, CommandTest

BUGS = ROOT / "corpus/bugs"
KNOWN = json.loads((BUGS / "known.json").read_text())


def python_with(module, variable):
    """The interpreter that the variable names, or else python3, if it has the module."""
    python = shutil.which(os.environ.get(variable, "python3"))
    probe = f"import importlib.util, sys; sys.exit(not importlib.util.find_spec('{module}'))"
    return python if python and subprocess.run([python, "-c", probe]).returncode == 0 else None


TORCH = python_with("torch", "PASSFUZZ_TORCH_PYTHON")
XLA = python_with("jaxlib", "PASSFUZZ_XLA_PYTHON")
needs_torch = unittest.skipUnless(TORCH, "PyTorch is missing; set PASSFUZZ_TORCH_PYTHON")
needs_xla = unittest.skipUnless(XLA, "jaxlib is missing; set PASSFUZZ_XLA_PYTHON")


@functools.cache
def release_of(python, package):
    probe = f"import importlib.metadata as m; print(m.version('{package}'))"
    return numbers_of(subprocess.check_output([python, "-c", probe], text=True))


def numbers_of(release):
    return [int(number) for number in re.findall(r"\d+", release)[:3]]


class FrameworkTest(CommandTest):
    target = python = None

    def still_has(self, bug):
        """Whether the list says that this release has it. Only PyTorch and XLA have two."""
        package = "jaxlib" if self.target == "xla" else "torch"
        return "gone_in" not in bug or release_of(self.python, package) < numbers_of(bug["gone_in"])

    def need_bug(self, name):
        (bug,) = (bug for bug in KNOWN[self.target] if bug["name"] == name)
        if not self.still_has(bug):
            self.skipTest(f"this release no longer has {name}")

    def on_target(self, command, *words, tool=None, **options):
        target = ("--target", self.target, "--tool", tool or self.python)
        return self.passfuzz(command, *target, *words, **options)

    def write_case(self, name, passes, text):
        return self.write(name, f"target {self.target}\npasses {passes}\n{text}")

    def fuzz(self, *words, seed=1, **options):
        done = self.on_target("fuzz", "--seed", seed, "--jobs", 1, "--json", *words, **options)
        return json.loads(done.stdout.splitlines()[-1])

    def assert_clean(self, summary, programs):
        self.assertEqual(summary["findings"], [])
        self.assertEqual(summary["programs"], programs)
        self.assertGreaterEqual(summary["inputs_judged"], 0.9 * summary["inputs"])

    def run_script(self, case, *words, status):
        """Exports a case, and runs the script with no passfuzz at hand."""
        script = self.write("script.py", self.on_target("export", case, *words).stdout)
        return self.command(self.python, script, status=status)

    def altered_python(self, patch):
        """A --tool that runs `patch` before the worker. Each start adds a line to `starts`."""
        tool = self.write(
            "altered-python",
            f"#!{self.python}\n"
            "import os, runpy, sys\n"
            "sys.dont_write_bytecode = True\n"
            f"print(file=open({str(self.folder / 'starts')!r}, 'a'), flush=True)\n"
            f"{patch}\n"
            "sys.argv = sys.argv[2:]\n"
            "sys.path.insert(0, os.path.dirname(sys.argv[0]))\n"
            "runpy.run_path(sys.argv[0], run_name='__main__')\n",
        )
        tool.chmod(0o755)
        return tool

    def starts(self):
        return len((self.folder / "starts").read_text().splitlines())


class Reproducers:
    """Adds to a FrameworkTest the check of its target's known bugs."""

    def test_each_reproducer_fails_as_listed(self):
        bugs = {case["file"]: bug for bug in KNOWN[self.target] for case in bug["cases"]}
        done = self.on_target("check", *(BUGS / file for file in bugs), "--json", status=(0, 1))
        bugs = {file: bug for file, bug in bugs.items() if self.still_has(bug)}
        findings = {Path(f["file"]).name: f for f in json.loads(done.stdout)["findings"]}
        sure = {file for file, bug in bugs.items() if not bug.get("depends_on_processor")}
        self.assertLessEqual(sure, set(findings))
        self.assertLessEqual(set(findings), set(bugs))
        for file, finding in findings.items():
            with self.subTest(file):
                self.assertIn(finding["kind"], bugs[file]["kinds"])
                self.assertIn(finding["pass"], bugs[file]["passes"])
                self.assertEqual(finding["known"], bugs[file]["name"])

    def reduced_findings(self, *words):
        findings = self.fuzz(*words, status=1)["findings"]
        return {(finding["kind"], finding["pass"]) for finding in findings if finding["ops"] <= 12}
