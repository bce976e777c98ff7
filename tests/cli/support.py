"""What the command-line tests share."""

import json
import os
import resource
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
BUILD = ROOT / os.environ.get("PASSFUZZ_BUILD", "build")
PASSFUZZ = BUILD / "passfuzz"
SANITIZED = "-fsanitize" in (BUILD / "flags").read_text()


def cap_memory():
    """For `preexec_fn`. A sanitizer cannot run under a cap."""
    if not SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


class CommandTest(unittest.TestCase):
    """Each test gets an empty folder, `self.folder`, in which its commands run."""

    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="passfuzz-test-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return path

    def command(self, *words, status=0, stdin="", timeout=300, **options):
        """Runs a program and checks its exit status (a number, a tuple, or None for any)."""
        done = subprocess.run(
            [str(word) for word in words],
            input=stdin,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=timeout,
            **{"cwd": self.folder, **options},
        )
        if status is not None:
            allowed = status if isinstance(status, tuple) else (status,)
            shown = f"{done.args}\n{done.stdout[-4000:]}\n{done.stderr[-4000:]}"
            self.assertIn(done.returncode, allowed, shown)
        return done

    def passfuzz(self, *words, **options):
        return self.command(PASSFUZZ, *words, **options)

    def passfuzz_json(self, *words, **options):
        """Adds --json, and gives the object on the last line of the output."""
        return json.loads(self.passfuzz(*words, "--json", **options).stdout.splitlines()[-1])

    def refusal(self, *words, **options):
        """The message of a command that must end with status 2."""
        return self.passfuzz(*words, status=2, **options).stderr
