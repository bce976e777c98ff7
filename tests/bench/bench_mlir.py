"""The MLIR target against batched mlir-opt alone on the same text, and the time to known bugs."""

import json
import os
import shlex
import shutil
import statistics

from timing import PASSFUZZ, figure, skipped, timed

OPT = shutil.which(os.environ.get("PASSFUZZ_MLIR_OPT", "mlir-opt-19"))
SEEDS = 3
# The ops of a program, and how many programs: small, usual and ten times that.
SIZES = ((15, 4096), (60, 2048), (600, 256))
# Pipelines in which these programs show no bug, so that no time goes to triage.
PIPELINES = ("", "cse", "control-flow-sink,scf-for-to-while,cse")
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


def fuzz(folder, tool, *options):
    for old in folder.glob("mlir.db*"):
        old.unlink()
    fixed = ("--target", "mlir", "--tool", tool, "--jobs", 1, "--db", folder / "mlir.db", "--json")
    done = timed(PASSFUZZ, "fuzz", *fixed, *options, status=(0, 1))
    return json.loads(done.stdout.splitlines()[-1]), done.seconds


def remembering_tool(folder):
    """An mlir-opt that keeps each batch, and answers at no cost when it gets that again."""
    tool = folder / "remembering-opt"
    tool.write_text(f"""#!/bin/sh
cd {shlex.quote(str(folder))}
cat > given
batch=batch.$(printf %s "$*" | cat - given | cksum | tr ' ' .)
[ -e "$batch" ] || {{ mv given "$batch"; {shlex.quote(OPT)} "$@" < "$batch" > "out.$batch"; }}
exec cat "out.$batch"
""")
    tool.chmod(0o755)
    return tool


def throughput(folder, size, programs):
    """Returns the seconds that passfuzz itself takes for an op."""
    folder.mkdir()
    options = ("--size", size, "--count", programs, "--seed", 1, "--without", "transpose")
    tool = remembering_tool(folder)
    fuzz(folder, tool, "--passes", "", *options)
    batches = [path for path in folder.glob("batch.*") if "@m1()" in path.read_text()]
    summary, own = fuzz(folder, tool, "--passes", "", *options)
    figure(f"{size} ops: passfuzz's own time for a program", 1e6 * own / programs, "us")
    for passes in PIPELINES:
        summary, seconds = fuzz(folder, OPT, "--passes", passes, *options)
        nested = f"builtin.module({passes})" if passes else ""
        words = (OPT, "--mlir-disable-threading", f"--pass-pipeline=builtin.module({nested})")
        alone = sum(timed(*words, stdin=batch).seconds for batch in batches)
        figure(f"'{passes}': programs", programs / seconds, "a CPU-second")
        figure("  share of mlir-opt's rate alone", 100 * alone / seconds, "%", least=80)
        figure("  inputs judged", 100 * summary["inputs_judged"] / summary["inputs"], "%", least=90)
    return own / summary["ops"]


def seconds_to_find(folder, passes, kind, seed):
    """A pass may have other bugs, so this asks for more findings until the wanted one is there."""
    for findings in (1, 2, 4, 8):
        options = ("--passes", passes, "--seed", seed, "--stop-after", findings, "--count", 30000)
        summary, seconds = fuzz(folder, OPT, *options)
        if any(finding["kind"] == kind for finding in summary["findings"]):
            return seconds
    return float("inf")


def run(folder):
    if not OPT:
        skipped("mlir-opt-19 is missing; set PASSFUZZ_MLIR_OPT")
        return
    _, usual, large = (throughput(folder / str(size), size, count) for size, count in SIZES)
    figure("passfuzz's own time for ten times the ops", 10 * large / usual, "x", most=15)
    for passes, kind in KNOWN_BUGS:
        times = [seconds_to_find(folder, passes, kind, seed) for seed in range(1, SEEDS + 1)]
        figure(f"to a reduced {kind} in {passes}, median", statistics.median(times), "s", most=50)
