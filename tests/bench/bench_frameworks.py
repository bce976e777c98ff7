"""Campaigns on PyTorch and XLA, beside each compiler alone on the same programs.

A first campaign records what its worker is asked. The compiler alone then gets those programs with
their arguments ready made, and its results are thrown away. The features that reach known bugs are
off, since reducing those is no part of the rate. Neither side counts the framework's import.
"""

import json
import os
import shlex
import shutil
from pathlib import Path

from timing import BUILD, PASSFUZZ, figure, skipped, timed

ALONE = Path(__file__).with_name("compiler_alone.py")
TORCH = ("torch", "PASSFUZZ_TORCH_PYTHON")
XLA = ("jaxlib", "PASSFUZZ_XLA_PYTHON")

# Target, framework, programs, pipeline, what is off, and the least programs a second.
CAMPAIGNS = (
    (
        "torchscript",
        TORCH,
        3000,
        "cse,peephole,constant_propagation",
        "list,for,while,buffer-results",
        300,
    ),
    ("torch-compile", TORCH, 30, "aot_eager", "for,while", None),
    ("xla", XLA, 320, "default,quick-codegen", "for,while,div,rem,udiv,urem", None),
)


def interpreter(module, variable):
    python = shutil.which(os.environ.get(variable, "python3"))
    probe = f"import importlib.util as u; print(bool(u.find_spec('{module}')))"
    return python if python and timed(python, "-c", probe).stdout.strip() == "True" else None


def campaign(folder, target, tool, *words):
    database = folder / "bench.db"
    command = (PASSFUZZ, "fuzz", "--target", target, "--tool", tool, "--db", database, *words)
    done = timed(*command, "--seed", 1, "--jobs", 1, "--json", status=(0, 1))
    database.unlink()
    return json.loads(done.stdout.splitlines()[-1])


def run(folder):
    for target, framework, count, passes, without, least in CAMPAIGNS:
        python = interpreter(*framework)
        if not python:
            skipped(f"{target} needs {framework[0]}; set {framework[1]}")
            continue
        requests, recorder = folder / f"{target}.requests", folder / "recorder"
        tee = f"tee -a {shlex.quote(str(requests))} | {shlex.quote(python)}"
        recorder.write_text(f'#!/bin/sh\n{tee} "$@"\n')
        recorder.chmod(0o755)
        words = ("--passes", passes, "--without", without)
        campaign(folder, target, recorder, *words, "--count", count)
        start = campaign(folder, target, python, *words, "--count", 1)
        whole = campaign(folder, target, python, *words, "--count", count)
        alone = float(timed(python, "-B", ALONE, BUILD, target, requests).stdout)
        ours = (count - 1) / (whole["cpu_seconds"] - start["cpu_seconds"])
        figure(f"{target}, {whole['ops'] / count:.0f} ops each", ours, "programs/s", least=least)
        figure("  the compiler alone", count / alone, "programs/s")
        figure("  share of that rate", 100 * ours * alone / count, "%", least=80)
        figure("  inputs judged", 100 * whole["inputs_judged"] / whole["inputs"], "%", least=90)
        if whole["findings"]:
            figure("  findings, whose reduction counts on both sides", len(whole["findings"]))
