"""Start-up; each command on small, usual and large programs; reduction; and mutated corpora."""

import json
import re

from timing import BUILD, PASSFUZZ, ROOT, figure, timed

PIPELINE = "inline,simplify,const-prop,cse,licm,dce"
FAULTY = ("--plugin", BUILD / "tests/faulty_passes.so")
COMMANDS = {
    "opt": ("--passes", PIPELINE),
    "check": ("--passes", PIPELINE),
    "run": (),
    "run --engine vm": (),
    "lower": (),
    "analyze --only purity": (),
}


def generate(folder, size, *options, seed=11):
    path = folder / f"{size}-{seed}.pir"
    timed(PASSFUZZ, "gen", "--seed", seed, "--size", size, "--output", path, *options)
    return path


def op_count(path):
    return len(re.findall(r"^ +(?!yield|return|\})\S", path.read_text(), re.M))


def growth(title, small, large, ratio):
    """Scaled to exactly ten times the size, since generated sizes vary."""
    time, memory = large.seconds / small.seconds, large.peak_mib / small.peak_mib
    title += f": {small.seconds * 1e3:.1f} ms, then {large.seconds * 1e3:.0f} ms"
    figure(f"{title}; growth", max(time, memory) * 10 / ratio, "x", most=15)


def commands(folder):
    fibonacci = ROOT / "corpus/programs/fibonacci.pir"
    start = timed(PASSFUZZ, "run", fibonacci, 5, runs=20)
    figure("`run` on a small file", start.seconds * 1e3, "ms", most=5)
    for size in (1_000, 10_000):
        paths = [generate(folder, ops) for ops in (size, 10 * size)]
        ratio = op_count(paths[1]) / op_count(paths[0])
        made = (
            timed(PASSFUZZ, "gen", "--seed", 11, "--size", n, runs=5) for n in (size, 10 * size)
        )
        growth(f"gen, {size:,} ops", *made, ratio)
        for command, options in COMMANDS.items():
            runs = (timed(PASSFUZZ, *command.split(), path, *options, runs=5) for path in paths)
            growth(f"{command}, {size:,} ops", *runs, ratio)


def reduction(folder):
    seconds, tries = [], []
    for seed in range(1, 21):
        path = generate(folder, 2000, "--passes", "cse,twice-wrong,dce", *FAULTY, seed=seed)
        done = timed(PASSFUZZ, "reduce", path, *FAULTY, status=(0, 2))
        if done.stdout:
            seconds.append(done.seconds)
        if " urem " in path.read_text():
            done = timed(PASSFUZZ, "reduce", path, "--test", "grep -q ' urem '")
            tries.append(int(re.search(r"in (\d+) tries", done.stderr)[1]))
    figure(
        f"reduce, the slowest of {len(seconds)} failing 2,000-op programs",
        max(seconds),
        "s",
        most=0.5,
    )
    figure(
        f"reduce --test 'still has urem', the most of {len(tries)}", max(tries), "tries", most=300
    )


def corpus():
    words = ("--corpus", ROOT / "corpus/seeds", "--count", 5000, "--jobs", 1, "--db", ":memory:")
    summary = json.loads(timed(PASSFUZZ, "fuzz", *words, "--json").stdout)
    figure("fuzz --corpus, mutants per CPU-second", summary["programs"] / summary["cpu_seconds"])


def run(folder):
    commands(folder)
    reduction(folder)
    corpus()
