"""What the tests of campaigns share: faulty passes, and campaigns in the background."""

import os
import subprocess
import time
from pathlib import Path

from support import BUILD, PASSFUZZ, CommandTest

FAULTY = ("--plugin", BUILD / "tests/faulty_passes.so")
FIXED = ("--plugin", BUILD / "tests/fixed_passes.so")
UNSTEADY = ("--plugin", BUILD / "tests/unsteady_passes.so")
# Markup in every format that passfuzz writes, and a command for a shell.
MARKUP = (
    "</script><img src=x onerror=alert(1)>]]>&amp;\"'; DROP TABLE hits; $(touch ran) `a` ``` |*b*"
)


def processes_in(folder):
    """The ids of the live processes that run in a folder."""
    found = []
    for entry in Path("/proc").glob("[0-9]*"):
        try:
            if os.readlink(entry / "cwd") == str(folder.resolve()):
                found.append(int(entry.name))
        except OSError:
            continue
    return found


def with_defaults(options, **defaults):
    """The options, after those of the defaults that they do not give."""
    missing = [(f"--{name}", value) for name, value in defaults.items()]
    return [word for pair in missing if pair[0] not in options for word in pair] + list(options)


class CampaignTest(CommandTest):
    def fuzz(self, *options, status=1, plugin=FAULTY, seed=1, jobs=1, **more):
        """The summary of a campaign that has the faulty passes at hand."""
        options = with_defaults(options, seed=seed, jobs=jobs)
        return self.passfuzz_json("fuzz", *plugin, *options, status=status, **more)

    def find(self, name, *options, **more):
        """The first finding of one faulty pass, from small programs."""
        options = with_defaults(options, passes=name, size=20, count=80)
        return self.fuzz(*options, **more)["findings"][0]

    def start(self, *words, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = subprocess.Popen(
            [str(word) for word in (PASSFUZZ, *words)],
            **{"cwd": self.folder, "text": True, **pipes, **options},
        )
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def enterContext(self, manager):  # unittest has it only from Python 3.11 on
        self.addCleanup(manager.__exit__, None, None, None)
        return manager.__enter__()

    def wait_until(self, condition, what):
        deadline = time.monotonic() + 120
        while not condition():
            self.assertLess(time.monotonic(), deadline, f"waited in vain until {what}")
            time.sleep(0.005)

    def assert_no_stray_process(self):
        self.wait_until(lambda: not processes_in(self.folder), "every worker was gone")
