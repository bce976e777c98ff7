"""What it costs to test a user's pass, as a plugin and as a filter."""

import json
import resource
import subprocess
from pathlib import Path

from timing import PASSFUZZ, ROOT, figure, timed

EXAMPLES = ROOT / "docs/examples"


def microseconds_per_test(folder: Path, count: int, *options: str | Path) -> float:
    campaign = ("fuzz", "--seed", 1, "--count", count, "--jobs", 1, "--json")
    done = timed(PASSFUZZ, *campaign, *options, runs=3, cwd=folder, status=(0, 3))
    return float(done.seconds / json.loads(done.stdout.splitlines()[-1])["programs"] * 1e6)


def microseconds_per_process(count: int) -> float:
    """Counts only the time of the processes, and none of what it takes to start and feed them."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    for _ in range(count):
        subprocess.run(["cat"], input=b"text", capture_output=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime) / count * 1e6


def run(folder: Path) -> None:
    for name in ("sink", "reuse_loads"):
        flags = ("-O2", "-shared", "-fPIC", "-I", ROOT / "harness/plugin")
        timed("cc", *flags, EXAMPLES / f"{name}.c", "-o", folder / f"{name}.so")

    built_in = microseconds_per_test(folder, 10_000, "--passes", "shuffle")
    plugin = microseconds_per_test(folder, 10_000, "--plugin", "sink.so", "--passes", "sink")
    figure("one test of the built-in shuffle", built_in, "us")
    figure("one test of the plugin sink, which also moves ops", plugin, "us")

    commute = f"commute=sed -E -f '{EXAMPLES / 'commute.sed'}'"
    for title, given in (("cat", "commute=cat"), ("commute.sed", commute)):
        cost = microseconds_per_test(folder, 1000, "--exec", given, "--passes", "commute")
        figure(f"one test of the filter {title}", cost, "us")
    figure("one run of cat by itself", microseconds_per_process(1000), "us")

    hunt = ("fuzz", "--plugin", "reuse_loads.so", "--passes", "reuse-loads", "--stop-after", 1)
    times = [
        timed(
            PASSFUZZ,
            *hunt,
            "--seed",
            seed,
            "--jobs",
            1,
            "--db",
            f"{seed}.db",
            status=(1,),
            cwd=folder,
        ).seconds
        for seed in range(1, 12)
    ]
    figure("median time to the reduced bug of reuse-loads", sorted(times)[5] * 1e3, "ms")
