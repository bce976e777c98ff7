"""Whether one bug gives one finding and two give two: seeded faults, and wrong tools for MLIR."""

import argparse
import json
import os
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from pathlib import Path
from typing import Any, TypeVar

from hunting import hunt
from seeding import BUILD, Copy, Fault, SeedingError, all_faults, in_copies, run

# Each makes `cse` wrong, by an edit of the generic form that mlir-opt prints.
EDITS = {
    "add-subtracts": 's/"arith.addi"/"arith.subi"/',
    "product-adds": 's/"arith.muli"/"arith.addi"/',
    "and-is-or": 's/"arith.andi"/"arith.ori"/',
    "greatest-is-least": 's/"arith.maxsi"/"arith.minsi"/',
    "shift-loses-sign": 's/"arith.shrsi"/"arith.shrui"/',
    "extension-loses-sign": 's/"arith.extsi"/"arith.extui"/',
    "quotient-loses-sign": 's/"arith.divsi"/"arith.divui"/',
    "conversion-loses-sign": 's/"arith.sitofp"/"arith.uitofp"/',
    "float-sum-subtracts": 's/"arith.addf"/"arith.subf"/',
    "less-allows-equal": '/"arith.cmpi"/s/predicate = 2 /predicate = 3 /',
    "select-swaps-arms": r's/("arith.select"\([^,]*), ([^,]*), ([^,)]*)\)/\1, \3, \2)/',
    "store-is-lost": '/"memref.store"/d',
}
WRONG_TOOL = """#!/bin/bash
set -o pipefail
case "$*" in *cse*) "{tool}" "$@" | sed -E -f "$0.sed";; *) exec "{tool}" "$@";; esac
"""

Item = TypeVar("Item")
Findings = list[dict[str, Any]]
# The bugs that were seeded together, and their findings. None if they could not be combined.
Trial = tuple[tuple[str, ...], Findings | None]


def sample(items: Sequence[Item], most: int | None, options: argparse.Namespace) -> list[Item]:
    count = len(items) if most is None else min(most, len(items))
    return random.Random(options.seed).sample(items, count)


def draw_groups(
    bugs: list[Item], pairs: list[tuple[Item, Item]], options: argparse.Namespace
) -> list[tuple[Item, ...]]:
    """The bugs of a pair are tried alone first, which tells whose each of its findings is."""
    pairs = sample(pairs, options.pairs, options)
    singles = [*sample(bugs, options.singles, options), *(bug for pair in pairs for bug in pair)]
    return [*((bug,) for bug in dict.fromkeys(singles)), *pairs]


def try_faults(options: argparse.Namespace) -> Iterator[Trial]:
    def attempt(copy: Copy, faults: tuple[Fault, ...]) -> Trial:
        names = tuple(fault.name for fault in faults)
        try:
            with copy.seeded(*faults):
                found = hunt(copy, faults[0], "fuzz", options.time, "--seed", str(options.seed))
                return names, found.findings
        except SeedingError:
            if len(faults) == 1:
                raise
            return names, None

    faults = [fault for fault in all_faults(options.words) if fault.engine == "fuzz"]
    pairs = [(a, b) for a, b in combinations(faults, 2) if a.culprits[0] == b.culprits[0]]
    return in_copies(attempt, draw_groups(faults, pairs, options), options.jobs)


def try_wrong_tools(options: argparse.Namespace) -> Iterator[Trial]:
    def attempt(names: tuple[str, ...]) -> Trial:
        with tempfile.TemporaryDirectory() as scratch:
            tool = Path(scratch) / "wrong-opt"
            tool.write_text(WRONG_TOOL.format(tool=options.mlir))
            tool.chmod(0o755)
            tool.with_suffix(".sed").write_text("".join(EDITS[name] + "\n" for name in names))
            words = [str(BUILD / "passfuzz"), "fuzz", "--target", "mlir", "--tool", str(tool)]
            words += ["--passes", "cse", "--jobs", "1", "--seed", str(options.seed), "--json"]
            words += ["--time", f"{20 * options.time}s"]
            output = run(words, tool.parent, (0, 1, 3), options.time)
        return names, [f for f in json.loads(output)["findings"] if not f["known"]]

    edits = [name for name in EDITS if not options.words or any(w in name for w in options.words)]
    groups = draw_groups(edits, list(combinations(edits, 2)), options)
    with ThreadPoolExecutor(options.jobs) as pool:
        yield from pool.map(attempt, groups)


def describe(finding: dict[str, Any]) -> str:
    keys = ("kind", "pass", "rewrite", "change" if finding["change"] else "signature")
    return " ".join(filter(None, map(finding.get, keys)))


def symptoms(findings: Findings) -> Counter[str]:
    """A program that does not end is a wrong result. Only a pass that hangs has a signature."""
    return Counter(
        "wrong-result" if f["kind"] == "hang" and not f["signature"] else f["kind"]
        for f in findings
    )


def fingerprints(findings: Findings) -> set[str]:
    return {finding["fingerprint"] for finding in findings}


def judge(findings: Findings, alone: list[Findings]) -> str:
    """`alone` has the findings of each bug by itself."""
    if not all(alone):
        return "not found"
    if len(alone) == 2:
        first, second = map(fingerprints, alone)
        if not (first - second and second - first and len(findings) > 1):
            return "too few"
    if len(findings) == len(alone):
        return "right"
    showing = Counter(symptom for each in alone for symptom in symptoms(each))
    is_split = any(count > max(showing[s], 1) for s, count in symptoms(findings).items())
    return "too many" if is_split else "one for each symptom"


def report(trials: Iterable[Trial]) -> None:
    alone: dict[str, Findings] = {}
    verdicts: dict[int, Counter[str]] = {1: Counter(), 2: Counter()}
    for names, findings in trials:
        if findings is None:
            print(f"{' + '.join(names)}: their patches do not combine", flush=True)
            continue
        alone.setdefault(names[0], findings)
        verdict = judge(findings, [alone[name] for name in names])
        verdicts[len(names)][verdict] += 1
        titles = "; ".join(map(describe, findings))
        print(f"{' + '.join(names)}: {len(findings)}, {verdict}  {titles}", flush=True)
    for label, counts in (("single bugs", verdicts[1]), ("pairs in one pass", verdicts[2])):
        if counts:
            parts = ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common())
            print(f"{label}: {counts.total()} tried; {parts}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only the bugs whose name has one of these")
    parser.add_argument("--mlir", metavar="TOOL", help="edit this mlir-opt's output instead")
    parser.add_argument("--time", type=float, default=30, help="CPU-seconds of each campaign")
    parser.add_argument("--singles", type=int, help="a random sample of so many bugs")
    parser.add_argument("--pairs", type=int, help="a random sample of so many pairs")
    parser.add_argument("--seed", type=int, default=random.getrandbits(32))
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    print(f"campaigns of {options.time:g} CPU-seconds, --seed {options.seed}")
    report(try_wrong_tools(options) if options.mlir else try_faults(options))


if __name__ == "__main__":
    try:
        main()
    except SeedingError as failure:
        print(failure, file=sys.stderr)
        sys.exit(2)
