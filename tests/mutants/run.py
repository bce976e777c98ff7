"""Makes the passes less careful at random places, and tells which mutants a campaign kills."""

import argparse
import json
import os
import random
import shlex
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

from sites import Code, Site, describe, with_switches

ROOT = Path(__file__).resolve().parent.parent.parent
BUILD = Path(os.environ.get("PASSFUZZ_BUILD", "build"))
FOLDERS = ("src/passes", "src/analysis", "src/lower")
# They only read and write text.
LEFT_OUT = ("stack_parse", "stack_print", "pipeline_text")
# Calls and comparisons are many, and a guard is what people forget.
SHARES = {"conjunct": 2, "disjunct": 2, "bail-out": 2, "call": 1, "boundary": 1}


@dataclass(frozen=True)
class Mutant:
    path: Path
    site: Site

    def __str__(self) -> str:
        text = self.path.read_text()
        line = text.count("\n", 0, self.site.start) + 1
        return f"{self.path}:{line}: {describe(text, self.site)}"


def all_mutants(words: list[str]) -> Iterator[Mutant]:
    for path in sorted(path for folder in FOLDERS for path in Path(folder).rglob("*.c")):
        if not path.name.startswith(LEFT_OUT) and (not words or any(w in str(path) for w in words)):
            yield from (Mutant(path, site) for site in Code(path.read_text()).sites())


def draw(mutants: list[Mutant], count: int, seed: int) -> list[Mutant]:
    """Each kind has its share of any number of them, for as long as it has sites left."""
    rng = random.Random(seed)
    ranked = []
    for kind, share in SHARES.items():
        of_kind = [mutant for mutant in mutants if mutant.site.kind == kind]
        rng.shuffle(of_kind)
        ranked += [((rank + 1) / share, mutant) for rank, mutant in enumerate(of_kind)]
    drawn = [mutant for _, mutant in sorted(ranked, key=lambda pair: pair[0])[:count]]
    return sorted(drawn, key=lambda mutant: (mutant.path, mutant.site.start))


def build(mutants: list[Mutant], folder: Path, libraries: list[str]) -> Path:
    compiler = shlex.split((BUILD / "flags").read_text())
    sources = [*(BUILD / "sources").read_text().split(), "version.c", "tests/mutants/hunt.c"]
    objects = {Path(name): BUILD / "obj" / Path(name).with_suffix(".o") for name in sources}
    for path in sorted({mutant.path for mutant in mutants}):
        numbered = [(n, mutant.site) for n, mutant in enumerate(mutants) if mutant.path == path]
        copy = folder / path
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(with_switches(path.read_text(), numbered))
        objects[path] = copy.with_suffix(".o")
        quickly = ["-O1", "-g0", "-w", "-include", "tests/mutants/switch.h"]
        subprocess.run([*compiler, *quickly, "-c", copy, "-o", objects[path]], check=True)
    program = folder / "hunt"
    subprocess.run([*compiler, "-s", *objects.values(), *libraries, "-o", program], check=True)
    return program


def summarize(fates: list[dict[str, Any]], programs: int) -> None:
    kills = sorted(fate["programs"] for fate in fates if fate["failure"])
    unmet = sum(not fate["meetings"] for fate in fates)
    print(f"\n{len(kills)} of {len(fates)} mutants died within {programs:,} programs")
    if kills:
        print(f"programs to kill one: median {median(kills):g}, most {kills[-1]:,}")
    print(f"{len(fates) - len(kills)} survived, and {unmet} of those never acted")
    print("Read each survivor: one that changes only speed, or what is worth doing, is no miss.")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only the files whose path has one of these")
    parser.add_argument("--count", type=int, default=300, help="mutants")
    parser.add_argument("--programs", type=int, default=15000, help="in each one's campaign")
    parser.add_argument("--seed", type=int, default=random.getrandbits(32))
    parser.add_argument("--libraries", type=shlex.split, required=True, help="the linker's flags")
    options = parser.parse_args()
    if options.count < 1 or options.programs < 1 or options.seed < 0:
        parser.error("--count and --programs must be at least 1, and --seed at least 0")
    return options


def main() -> int:
    options = parse_options()
    os.chdir(ROOT)
    sites = list(all_mutants(options.words))
    mutants = draw(sites, options.count, options.seed)
    if not mutants:
        print(f"no file in {', '.join(FOLDERS)} has such a path and a site", file=sys.stderr)
        return 2
    print(f"{len(mutants)} mutants of {len(sites):,}, --seed {options.seed}", flush=True)
    program = build(mutants, BUILD / "mutants", options.libraries)
    numbers = map(str, (options.seed, options.programs, len(mutants)))
    fates = []
    with subprocess.Popen([program, *numbers], stdout=subprocess.PIPE, text=True) as hunt:
        assert hunt.stdout
        if seconds := hunt.stdout.readline():
            print(f"with no mutant, the programs pass in {float(seconds):.2f} CPU-seconds")
            print(f"{'fate':16} {'programs':>8} {'acts in':>8}  mutant")
        for mutant, line in zip(mutants, hunt.stdout, strict=False):
            fates.append(fate := json.loads(line))
            end = fate["failure"] or "SURVIVED"
            print(f"{end:16} {fate['programs']:8} {fate['meetings']:8}  {mutant}", flush=True)
    if hunt.returncode:
        return 2
    summarize(fates, options.programs)
    return 0


if __name__ == "__main__":
    sys.exit(main())
