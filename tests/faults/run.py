"""The fault benchmark: builds each seeded fault in a copy, and measures how it is found."""

import argparse
import os
import random
import sys
from dataclasses import dataclass, field
from itertools import combinations
from statistics import median
from typing import Any

from hunting import Hunt, hunt
from seeding import GUIDED_ENGINES, Copy, Fault, SeedingError, all_faults, in_copies

ROW = "{:44} {:>6} {:>9} {:>8} {:>8} {:>9} {:>4}  {}"


@dataclass
class Score:
    fault: Fault
    hunts: list[Hunt] = field(default_factory=list)
    soak: Hunt | None = None
    error: str = ""

    @property
    def firsts(self) -> list[dict[str, Any]]:
        return [hunt.findings[0] for hunt in self.hunts if hunt.findings]

    @property
    def seconds(self) -> float:
        return median(hunt.seconds for hunt in self.hunts)

    @property
    def ops(self) -> float:
        return float(median(finding["ops"] for finding in self.firsts))

    @property
    def findings(self) -> list[dict[str, Any]]:
        return self.firsts + (self.soak.findings if self.soak else [])

    @property
    def fingerprints(self) -> set[tuple[str, ...]]:
        keys = ("kind", "pass", "rewrite", "signature")
        return {tuple(finding[key] for key in keys) for finding in self.findings}

    @property
    def wrongly_blamed(self) -> list[str]:
        return sorted({finding["pass"] for finding in self.findings} - set(self.fault.culprits))


def measure(copy: Copy, fault: Fault, options: argparse.Namespace) -> Score:
    def campaign(seed: int, seconds: float, *words: str) -> Hunt:
        if options.rate and options.engine not in GUIDED_ENGINES:
            # A fault that hangs often would take hours to reach the count.
            words += ("--count", str(round(seconds * options.rate)))
            seconds *= 20
        return hunt(copy, fault, options.engine, seconds, "--seed", str(seed), *words)

    score = Score(fault)
    seeds = [options.seed + n for n in range(options.runs + 1)]
    try:
        with copy.seeded(fault, engines=[options.engine]):
            score.hunts = [campaign(seed, options.time, "--stop-after", "1") for seed in seeds[1:]]
            if options.soak and score.firsts:
                score.soak = campaign(seeds[0], options.soak)
    except SeedingError as error:
        score.error = str(error)
    return score


def row(score: Score) -> str:
    if score.error:
        return f"{score.fault.name:44} {score.error}"
    blame = "right" if not score.wrongly_blamed else "WRONG: " + ", ".join(score.wrongly_blamed)
    return ROW.format(
        score.fault.name,
        f"{len(score.firsts)}/{len(score.hunts)}",
        f"{median(hunt.programs for hunt in score.hunts):.0f}",
        f"{score.seconds:.3f}",
        f"{max(hunt.seconds for hunt in score.hunts):.3f}",
        len(score.soak.findings) if score.soak else "-",
        f"{score.ops:.0f}" if score.firsts else "-",
        blame if score.firsts else "MISSED",
    )


def summarize(scores: list[Score], soak_seconds: float) -> None:
    found = [score for score in scores if score.firsts]
    always = sum(len(score.firsts) == len(score.hunts) for score in found)
    print(f"\n{len(found)} of {len(scores)} faults found, {always} of them in every run")
    if not found:
        return
    slowest = max(found, key=lambda score: score.seconds)
    print(
        f"CPU-seconds to the first finding: median {median(s.seconds for s in found):.3f}, "
        f"worst {slowest.seconds:.3f} ({slowest.fault.name})"
    )
    right = sum(not score.wrongly_blamed for score in found)
    print(f"every finding rightly blamed: {right} faults ({100 * right / len(found):.0f}%)")
    print(f"reduced size: median {median(score.ops for score in found):.0f} ops")
    counts = [len(score.soak.findings) for score in found if score.soak]
    if counts:
        print(f"findings in {soak_seconds:g} s: median {median(counts):g}, most {max(counts)}")
    pairs = list(combinations(found, 2))
    sharing = [(a, b) for a, b in pairs if a.fingerprints & b.fingerprints]
    print(f"pairs of faults that would share a finding: {len(sharing)} of {len(pairs)}")
    for a, b in sharing:
        shared = " ".join(min(a.fingerprints & b.fingerprints)).rstrip()
        print(f"  {a.fault.name}, {b.fault.name}: {shared}")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only the faults whose name has one of these")
    parser.add_argument("--engine", choices=("fuzz", "prove", *GUIDED_ENGINES), default="fuzz")
    parser.add_argument("--all", action="store_true", help="also those meant for other engines")
    parser.add_argument("--runs", type=int, default=5, help="campaigns for each fault")
    parser.add_argument("--time", type=float, default=30, help="CPU-seconds until one gives up")
    parser.add_argument("--soak", type=float, default=3, help="seconds of one more, for its count")
    parser.add_argument("--rate", type=int, help="count this many programs as a second")
    parser.add_argument("--seed", type=int, default=random.getrandbits(32))
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    if options.runs < 1 or options.jobs < 1:
        parser.error("--runs and --jobs must be at least 1")
    return options


def main() -> int:
    options = parse_options()
    guided = options.engine in GUIDED_ENGINES
    expected = ("fuzz", "guided") if guided else (options.engine,)
    faults = [f for f in all_faults(options.words) if options.all or f.engine in expected]
    if not faults:
        raise SeedingError(f"no fault for {options.engine} has such a name")
    print(f"{len(faults)} faults, engine {options.engine}, --seed {options.seed}")
    print(ROW.format("fault", "found", "programs", "CPU-s", "worst", "findings", "ops", "blame"))
    scores = []
    engines = [options.engine]
    for score in in_copies(
        lambda copy, f: measure(copy, f, options), faults, options.jobs, engines
    ):
        print(row(score), flush=True)
        scores.append(score)
    summarize(scores, options.soak)
    return any(s.error or (s.fault.engine in expected and not s.firsts) for s in scores)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except SeedingError as failure:
        print(failure, file=sys.stderr)
        sys.exit(2)
