"""Runs a campaign on a build with gcov's counters, and prints the lines that it reached."""

import argparse
import json
import os
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

from seeding import BUILD, ROOT, run

PARTS = ("src/analysis", "src/passes", "src/lower", "src/vm")
WANTED_PERCENT = 95
# A campaign on a sound compiler has no error to report.
REPORTS_ERROR = re.compile(r"\b(\w*fail\w*|abort|longjmp)\(")


def line_counts() -> dict[str, dict[int, int]]:
    """By file and line, summed over the objects that include the file."""
    counts: dict[str, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    notes = [str(path) for path in (BUILD / "obj").rglob("*.gcno")]
    gcov = os.environ.get("GCOV", "gcov")
    for document in run([gcov, "--json-format", "--stdout", *notes], ROOT).splitlines():
        for file in json.loads(document)["files"]:
            name = os.path.normpath(file["file"])
            for line in file["lines"] if name.startswith(PARTS) else ():
                counts[name][line["line_number"]] += line["count"]
    return counts


def error_lines(lines: list[str]) -> set[int]:
    """The numbers of the lines of statements that report an error."""
    numbers = set()
    inside = False
    for number, line in enumerate(lines, 1):
        inside = inside or bool(REPORTS_ERROR.search(line))
        if inside:
            numbers.add(number)
        inside = inside and not line.rstrip().endswith((";", "{"))
    return numbers


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", default="20000", help="programs in the campaign")
    parser.add_argument("--missed", action="store_true", help="list the lines not reached")
    options = parser.parse_args()
    for stale in BUILD.rglob("*.gcda"):
        stale.unlink()
    fuzz = ["fuzz", "--count", options.count, "--seed", "1", "--db", ":memory:"]
    subprocess.run([BUILD / "passfuzz", *fuzz], check=True, stdout=subprocess.DEVNULL)

    reached = dict.fromkeys(PARTS, 0)
    total = dict.fromkeys(PARTS, 0)
    for name, counts in sorted(line_counts().items()):
        lines = Path(ROOT, name).read_text().splitlines()
        part = next(part for part in PARTS if name.startswith(part))
        for number in sorted(set(counts) - error_lines(lines)):
            total[part] += 1
            reached[part] += counts[number] > 0
            if options.missed and not counts[number]:
                print(f"{name}:{number}: {lines[number - 1].strip()}")
    reached["all"], total["all"] = sum(reached.values()), sum(total.values())
    for part, lines_in_part in total.items():
        percent = 100 * reached[part] / lines_in_part
        print(f"{part:14} {reached[part]:6} of {lines_in_part:6} lines {percent:6.1f}%")
    return 100 * reached["all"] < WANTED_PERCENT * total["all"]


if __name__ == "__main__":
    sys.exit(main())
