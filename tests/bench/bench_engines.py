"""The rates of libFuzzer and AFL++, and their entries by size of case; without sanitizers."""

import json

from timing import BUILD, PASSFUZZ, ROOT, figure, timed

SECONDS, CASES = 20, 500


def entries(folder):
    """Each entry runs the files that it is given. Its start-up is taken off."""
    for size in (10, 100, 1000):
        paths = [folder / f"{size}-{seed}.pir" for seed in range(CASES)]
        for seed, path in enumerate(paths):
            timed(PASSFUZZ, "gen", "--seed", seed, "--size", size, "--output", path)
        for entry in ("entry-libfuzzer", "entry-afl"):
            one, whole = (timed(BUILD / entry, *given, runs=3) for given in (paths[:1], paths))
            cost = (whole.seconds - one.seconds) / (CASES - 1)
            figure(f"{entry}, a case of {size:,} ops", cost * 1e6, "us")


def run(folder):
    for engine in ("libfuzzer", "afl"):
        places = (f"DB={folder / engine}.db", f"CORPUS={folder / engine}")
        words = ("SANITIZE=no", f"TIME={SECONDS}", "OPTIONS=--json", *places)
        summary = json.loads(timed("make", engine, *words, cwd=ROOT).stdout.splitlines()[-1])
        rate = summary["programs"] / summary["cpu_seconds"]
        figure(f"{engine}, tests per CPU-second", rate, least=1000)
    entries(folder)
