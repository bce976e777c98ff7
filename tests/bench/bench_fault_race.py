"""The seeded faults that blind generation, libFuzzer and AFL++ find in equal CPU time."""

import os
import random
import sys
from statistics import median

from timing import ROOT, figure

sys.path.append(str(ROOT / "tests/faults"))
from hunting import hunt  # noqa: E402
from seeding import GUIDED_ENGINES, all_faults, in_copies  # noqa: E402

ENGINES = ("fuzz", *GUIDED_ENGINES)
CPU_SECONDS = 5


def race(copy, fault):
    """For each engine, the CPU-seconds to its first finding, or None."""
    words = ("--seed", str(random.getrandbits(32)), "--stop-after", "1")
    with copy.seeded(fault, engines=ENGINES):
        hunts = [hunt(copy, fault, engine, CPU_SECONDS, *words) for engine in ENGINES]
    return [h.seconds if h.findings and h.seconds <= CPU_SECONDS else None for h in hunts]


def run(folder):
    faults = all_faults()
    races = list(in_copies(race, faults, os.cpu_count(), ENGINES))
    least = None
    for engine, times in zip(ENGINES, zip(*races, strict=True), strict=True):
        found = [seconds for seconds in times if seconds is not None]
        what = f"{engine}, of {len(faults)} faults found in {CPU_SECONDS} CPU-seconds each"
        figure(what, len(found), least=least)
        figure(f"{engine}, the median time to those", median(found), "s")
        missed = [f.name for f, seconds in zip(faults, times, strict=True) if seconds is None]
        print("    missed:", *missed)
        least = least or len(found)
