"""What the benchmarks share. All times are CPU seconds, those of child processes included."""

import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
BUILD = ROOT / os.environ.get("PASSFUZZ_BUILD", "build")
PASSFUZZ = BUILD / "passfuzz"
FAULTY = ("--plugin", BUILD / "tests/faulty_passes.so")


@dataclass
class Timed:
    seconds: float
    peak_mib: float
    stdout: str
    stderr: str


def timed(*words, runs=1, status=(0,), stdin=os.devnull, **options):
    """Runs a command `runs` times and gives the fastest run."""
    results = []
    for _ in range(runs):
        with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err, open(stdin) as given:
            command = [str(word) for word in words]
            child = subprocess.Popen(command, stdin=given, stdout=out, stderr=err, **options)
            _, wait_status, usage = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(wait_status)
            out.seek(0)
            err.seek(0)
            texts = [stream.read().decode(errors="replace") for stream in (out, err)]
        if child.returncode not in status:
            raise RuntimeError(f"{command} ended with {child.returncode}:\n{texts[1][-2000:]}")
        results.append(Timed(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, *texts))
    return min(results, key=lambda result: result.seconds)


def figure(what, value, unit="", least=None, most=None):
    """Prints one line, with its target if it has one."""
    line = f"  {what:<78} {value:>12,.{0 if value >= 1000 else 2}f} {unit}"
    if least is not None:
        line += f"  (at least {least:g}: {'met' if value >= least else 'SHORT'})"
    if most is not None:
        line += f"  (at most {most:g}: {'met' if value <= most else 'SHORT'})"
    print(line.rstrip(), flush=True)


def growth(title, smaller, larger, ratio=10):
    """Of the time or the memory of two runs, whichever is worse, for exactly ten times the size."""
    worse = max(larger.seconds / smaller.seconds, larger.peak_mib / smaller.peak_mib)
    title += f": {smaller.seconds * 1e3:.1f} ms, then {larger.seconds * 1e3:.1f} ms; growth"
    figure(title, worse * 10 / ratio, "x", most=15)


def skipped(why):
    print(f"  skipped: {why}", flush=True)
