"""Reducing generated programs of 2,000 ops, by their failure and by a command."""

import re

from timing import FAULTY, PASSFUZZ, figure, timed


def run(folder):
    path, seconds, tries = folder / "case.pir", [], []
    for seed in range(1, 21):
        recipe = ("--size", 2000, "--passes", "cse,twice-wrong,dce", *FAULTY)
        timed(PASSFUZZ, "gen", "--seed", seed, *recipe, "--output", path)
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
