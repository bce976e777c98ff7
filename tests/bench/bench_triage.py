"""What their findings cost the default campaigns on TorchScript and XLA."""

import json
import os

from bench_frameworks import TORCH, XLA, interpreter
from timing import PASSFUZZ, figure, skipped, timed

SECONDS = int(os.environ.get("PASSFUZZ_BENCH_SECONDS", "120"))


def run(folder):
    for target, (module, variable) in (("torchscript", TORCH), ("xla", XLA)):
        python = interpreter(module, variable)
        if not python:
            skipped(f"{target} needs {module}; set {variable}")
            continue
        words = ("--target", target, "--tool", python, "--time", SECONDS, "--jobs", 1, "--json")
        done = timed(PASSFUZZ, "fuzz", *words, "--db", folder / f"{target}.db", status=(0, 1))
        summary = json.loads(done.stdout.splitlines()[-1])
        testing = 1 - summary["seconds_on_failures"] / summary["seconds"]
        figure(f"{target}, {SECONDS} s", summary["programs"] / summary["cpu_seconds"], "programs/s")
        figure("  share of its rate without the time on failures", 100 * testing, "%", least=70)
        figure("  findings", len(summary["findings"]))
        figure("  of those, reduced", sum(f["triage"] == "reduced" for f in summary["findings"]))
