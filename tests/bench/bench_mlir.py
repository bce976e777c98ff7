"""The MLIR target against batched mlir-opt alone on the same text, and the time to known bugs."""

import json
import os
import shlex
import shutil
import statistics

from timing import PASSFUZZ, figure, skipped, timed

OPT = shutil.which(os.environ.get("PASSFUZZ_MLIR_OPT", "mlir-opt-19"))
PROGRAMS, SEEDS = 2048, 3
# Pipelines in which these programs show no bug, so that no time goes to triage.
PIPELINES = ("", "cse", "control-flow-sink,scf-for-to-while,cse")
KNOWN_BUGS = (
    ("scf-for-loop-peeling", "wrong-result"),
    ("remove-dead-values", "crash"),
    ("remove-dead-values", "invalid-ir"),
    ("int-range-optimizations", "hang"),
)


def fuzz(folder, tool, *options):
    for old in folder.glob("mlir.db*"):
        old.unlink()
    fixed = ("--target", "mlir", "--tool", tool, "--jobs", 1, "--db", folder / "mlir.db", "--json")
    done = timed(PASSFUZZ, "fuzz", *fixed, *options, status=(0, 1))
    return json.loads(done.stdout.splitlines()[-1]), done.seconds


def record_batches(folder, *options):
    """The texts that a campaign gives the tool."""
    tool = folder / "recording-opt"
    record = f"$(mktemp -p {shlex.quote(str(folder))} batch.XXXXXX)"
    tool.write_text(f'#!/bin/sh\ntee "{record}" | {shlex.quote(OPT)} "$@"\n')
    tool.chmod(0o755)
    fuzz(folder, tool, *options)
    return [path for path in folder.glob("batch.*") if "@m1()" in path.read_text()]


def throughput(folder):
    options = ("--count", PROGRAMS, "--seed", 1, "--without", "transpose")
    batches = record_batches(folder, "--passes", "", *options)
    for passes in PIPELINES:
        summary, seconds = fuzz(folder, OPT, "--passes", passes, *options)
        nested = f"builtin.module({passes})" if passes else ""
        words = (OPT, "--mlir-disable-threading", f"--pass-pipeline=builtin.module({nested})")
        alone = sum(timed(*words, stdin=batch).seconds for batch in batches)
        figure(f"'{passes}': programs", PROGRAMS / seconds, "a CPU-second")
        figure("  share of mlir-opt's rate alone", 100 * alone / seconds, "%", least=80)
        figure("  inputs judged", 100 * summary["inputs_judged"] / summary["inputs"], "%", least=90)


def seconds_to_find(folder, passes, kind, seed):
    """A pass may have other bugs, so this asks for more findings until the wanted one is there."""
    for findings in (1, 2, 4, 8):
        options = ("--passes", passes, "--seed", seed, "--stop-after", findings, "--count", 5000)
        summary, seconds = fuzz(folder, OPT, *options)
        if any(finding["kind"] == kind for finding in summary["findings"]):
            return seconds
    return float("inf")


def run(folder):
    if not OPT:
        skipped("mlir-opt-19 is missing; set PASSFUZZ_MLIR_OPT")
        return
    throughput(folder)
    for passes, kind in KNOWN_BUGS:
        times = [seconds_to_find(folder, passes, kind, seed) for seed in range(1, SEEDS + 1)]
        figure(f"to a reduced {kind} in {passes}, median", statistics.median(times), "s", most=50)
