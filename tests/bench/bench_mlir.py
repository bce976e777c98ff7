"""MLIR campaigns beside mlir-opt alone on such programs, and the time to known bugs."""

import json
import os
import re
import sqlite3
import statistics
import subprocess
import time
from contextlib import closing

from mlir_alone import OPT, TARGET, generate, rate_together, seconds_for_each
from timing import PASSFUZZ, figure, skipped

SECONDS = int(os.environ.get("PASSFUZZ_BENCH_SECONDS", "120"))
SEEDS = 3
# These show no bug of their own, though one of them runs the folders.
THREE_PASSES = "control-flow-sink,scf-for-to-while,cse"
LOWERING = (
    "transform-interpreter{entry-point=tile_2_3},transform-interpreter{entry-point=vectorize},"
    "one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops},"
    "convert-linalg-to-loops,lower-vector-mask,convert-vector-to-scf,expand-strided-metadata,"
    "lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,"
    "reconcile-unrealized-casts"
)
# The ops of a program, and how many programs: small, usual and ten times that.
SIZES = ((15, 2048), (60, 1024), (600, 128))
KNOWN_BUGS = (
    ("scf-for-loop-peeling", "wrong-result"),
    ("remove-dead-values", "crash"),
    ("remove-dead-values", "invalid-ir"),
    ("int-range-optimizations", "hang"),
    ("sccp", "wrong-result"),
    ("scf-for-loop-range-folding", "wrong-result"),
    ("loop-invariant-code-motion", "wrong-result"),
    ("loop-invariant-subset-hoisting", "wrong-result"),
    ("one-shot-bufferize", "wrong-result"),
)


def fuzz(folder, *options):
    """Gives the summary, in which each finding that was announced has the `wait` for that."""
    for old in folder.glob("mlir.db*"):
        old.unlink()
    words = (PASSFUZZ, "fuzz", *TARGET, "--jobs", 1, "--db", folder / "mlir.db", "--json", *options)
    announced = {}
    with open(folder / "summary.json", "w+") as output:
        with subprocess.Popen(map(str, words), stdout=output, stderr=subprocess.PIPE) as campaign:
            for line in campaign.stderr:
                if number := re.match(rb"\w+ finding (\d+)", line):
                    announced.setdefault(int(number[1]), time.time())
        output.seek(0)
        summary = json.loads(output.read().splitlines()[-1])
    with closing(sqlite3.connect(folder / "mlir.db")) as database:
        stored = dict(database.execute("SELECT id, first_seen FROM findings"))
    for finding in summary["findings"]:
        if finding["id"] in announced:
            finding["wait"] = announced[finding["id"]] - stored[finding["id"]]
    return summary


def rate_of(summary):
    return summary["programs"] / summary["cpu_seconds"]


def default_campaign(folder):
    summary = fuzz(folder, "--time", SECONDS)
    findings, rate = summary["findings"], rate_of(summary)
    programs = generate(folder, 256)
    three = rate_together(folder, programs, f"builtin.module({THREE_PASSES})")
    own = 1 / statistics.mean(filter(None, seconds_for_each(folder, programs)))
    figure(f"the default campaign, {SECONDS} s with triage", rate, "programs/s")
    figure("  passes for each", summary["passes_run"] / summary["programs"])
    figure(
        f"  share of mlir-opt's {three:.0f} with three passes", 100 * rate / three, "%", least=70
    )
    figure(f"  share of mlir-opt's {own:.0f} with such pipelines", 100 * rate / own, "%")
    figure("  time on failures", 100 * summary["seconds_on_failures"] / summary["seconds"], "%")
    figure("  findings", len(findings))
    figure("  of those, over 15 ops", sum(finding["ops"] > 15 for finding in findings), most=0)
    waits = [finding.get("wait", float("inf")) for finding in findings]
    figure(
        "  from a stored hit to its reduced finding, median", statistics.median(waits), "s", most=1
    )


def fixed_pipeline(folder, title, passes, size, *limit):
    """Returns the campaign's seconds for an op. Programs that fail count only on its side."""
    options = ("--passes", passes, "--size", size)
    summary = fuzz(folder, *options, "--seed", 1, *limit)
    programs = generate(folder, min(summary["programs"], 256), *options)
    times = seconds_for_each(folder, programs)
    sound = [one for one, time in zip(programs, times, strict=True) if time]
    rate, alone = rate_of(summary), rate_together(folder, sound, sound[0].pipeline)
    figure(f"{title}, {summary['ops'] / summary['programs']:.0f} ops each", rate, "programs/s")
    figure(f"  share of mlir-opt's {alone:.0f}", 100 * rate / alone, "%", least=70)
    figure("  time on failures", 100 * summary["seconds_on_failures"] / summary["seconds"], "%")
    figure("  inputs judged", 100 * summary["inputs_judged"] / summary["inputs"], "%")
    figure("  findings", len(summary["findings"]))
    return summary["cpu_seconds"] / summary["ops"]


def seconds_to_find(folder, passes, kind, seed):
    """A pass may have other bugs, so this asks for more findings until the wanted one is there."""
    for findings in (1, 2, 4, 8):
        options = ("--passes", passes, "--seed", seed, "--stop-after", findings, "--count", 30000)
        summary = fuzz(folder, *options)
        if any(finding["kind"] == kind for finding in summary["findings"]):
            return summary["cpu_seconds"]
    return float("inf")


def run(folder):
    if not OPT:
        skipped("mlir-opt-19 is missing; set PASSFUZZ_MLIR_OPT")
        return
    default_campaign(folder)
    fixed_pipeline(folder, "tile, vectorize, bufferize and lower", LOWERING, 15, "--time", SECONDS)
    _, usual, large = (
        fixed_pipeline(folder, "three passes", THREE_PASSES, size, "--count", count)
        for size, count in SIZES
    )
    figure("the time for ten times the ops", 10 * large / usual, "x", most=15)
    for passes, kind in KNOWN_BUGS:
        times = [seconds_to_find(folder, passes, kind, seed) for seed in range(1, SEEDS + 1)]
        figure(f"to a reduced {kind} in {passes}, median", statistics.median(times), "s", most=50)
