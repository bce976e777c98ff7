"""Proofs of generated 30-op programs that a pass changed, and the encoding against the oracle."""

import re
from collections import Counter
from pathlib import Path
from statistics import mean, median

from timing import BUILD, PASSFUZZ, figure, timed

PROGRAMS = 300
PINNED_PROGRAMS = 10_000
REASSOCIATING = {"batch-mm"}


def run(folder: Path) -> None:
    listing = timed(PASSFUZZ, "passes", cwd=folder).stdout
    for name in re.findall(r"(?m)^([a-z][\w-]*) ", listing):
        if name in REASSOCIATING:
            continue
        rows = [
            line.split("\t")
            for line in timed(BUILD / "time_proofs", PROGRAMS, name).stdout.splitlines()
        ]
        definite = sum(row[4] != "unknown" and float(row[2]) <= 1 for row in rows)
        figure(f"{name}: a definite verdict within 1 s", 100 * definite / len(rows), "%", least=90)
        figure(f"{name}: median time", 1000 * median(float(row[2]) for row in rows), "ms", most=50)
        figure(f"{name}: mean time", 1000 * mean(float(row[2]) for row in rows), "ms")
        for verdict, count in Counter(row[4] for row in rows).items():
            figure(f"{name}: {verdict}", count)

    for language, test in (("basic", "*generated*"), ("wide", "*wide*")):
        shown = timed(BUILD / "tests/unit/smt_test", PINNED_PROGRAMS, test).stdout
        agreed, skipped = map(int, re.findall(r"(\d+) programs agree, .* and (\d+)", shown)[0])
        name = f"{language} programs on which the encoding agrees with the oracle"
        figure(name, agreed, least=PINNED_PROGRAMS)
        figure(f"{language} programs past the encoding's limits", skipped)
