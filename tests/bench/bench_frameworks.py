"""Campaigns on the Python frameworks, beside each compiler alone on the same programs.

A campaign's requests to its worker are recorded. The compiler alone then gets those programs one by
one with their arguments ready made, and its results are thrown away. The features that reach known
bugs are off, since reducing those is no part of the rate. Neither side counts the framework's
import, nor its first batch.
"""

import json
import os
import shlex
import shutil
import tempfile
from pathlib import Path
from typing import NamedTuple

from timing import BUILD, PASSFUZZ, figure, skipped, timed

ALONE = Path(__file__).with_name("compiler_alone.py")
TORCH = ("torch", "PASSFUZZ_TORCH_PYTHON")
XLA = ("jaxlib", "PASSFUZZ_XLA_PYTHON")
ONNX = ("onnxruntime", "PASSFUZZ_ONNX_PYTHON")
TVM = ("tvm", "PASSFUZZ_TVM_PYTHON")


class Campaign(NamedTuple):
    target: str
    framework: tuple[str, str]
    passes: str
    without: str
    batch: int
    counts: dict[int, int]  # the programs of each size: small, usual, and ten times that


CAMPAIGNS = (
    Campaign(
        "torchscript",
        TORCH,
        "cse,peephole,constant_propagation",
        "list,ref_new,for,while,buffer-results",
        24,
        {10: 9600, 40: 4800, 400: 480},
    ),
    Campaign("torch-compile", TORCH, "aot_eager", "for,while,xor", 1, {8: 60, 25: 40, 250: 2}),
    # Inductor builds a kernel after each graph break, so the sources of those are off too.
    Campaign(
        "torch-compile",
        TORCH,
        "inductor",
        "for,while,if,switch,assert,buffers,bool,i8,i32,i64,f64",
        1,
        {8: 30, 25: 24, 250: 6},
    ),
    Campaign(
        "xla",
        XLA,
        "default,quick-codegen",
        "for,while,div,rem,udiv,urem",
        16,
        {12: 480, 50: 320, 500: 32},
    ),
    Campaign("onnx", ONNX, "onnxruntime", "if,switch,div,rem", 16, {8: 1600, 30: 960, 300: 96}),
    Campaign(
        "tvm",
        TVM,
        "quick-codegen,build",
        "if,switch,call,closure,func_ref,resultless-control,eq,ne,rms_norm,atan2,empty-axes",
        2,
        {5: 60, 14: 40, 140: 4},
    ),
    Campaign(
        "iree",
        ("iree", "PASSFUZZ_IREE_PYTHON"),
        "iree-compile",
        "insert,switch,pool,conv,softmax,empty-axes,dynamic-shapes,dynamic-signature,i8,i16,f16,bool",
        12,
        {12: 24},
    ),
)
LEAST_RATES = {("torchscript", 40): 300}


def interpreter(module, variable):
    python = shutil.which(os.environ.get(variable, "python3"))
    probe = f"import importlib.util as u; print(bool(u.find_spec('{module}')))"
    return python if python and timed(python, "-c", probe).stdout.strip() == "True" else None


def uncached(folder, environment=os.environ):
    """Inductor must not find the kernels that an earlier run has built."""
    return {**environment, "TORCHINDUCTOR_CACHE_DIR": tempfile.mkdtemp(dir=folder)}


def fuzz(folder, campaign, tool, size, count):
    database = folder / "bench.db"
    done = timed(
        *(PASSFUZZ, "fuzz", "--target", campaign.target, "--tool", tool, "--db", database),
        *("--passes", campaign.passes, "--without", campaign.without, "--size", size),
        *("--count", count, "--seed", 1, "--jobs", 1, "--json"),
        status=(0, 1),
        env=uncached(folder),
    )
    database.unlink()
    return json.loads(done.stdout.splitlines()[-1])


def measure(folder, campaign, python, size, count):
    requests, settings, recorder = folder / "requests", folder / "settings", folder / "recorder"
    recorder.write_text(
        "#!/usr/bin/env bash\n"
        f"env -0 > {shlex.quote(str(settings))}\n"
        f'exec {shlex.quote(python)} "$@" < <(tee -a {shlex.quote(str(requests))})\n'
    )
    recorder.chmod(0o755)
    requests.write_text("")
    start = fuzz(folder, campaign, python, size, campaign.batch)
    whole = fuzz(folder, campaign, recorder, size, campaign.batch + count)
    # The compiler alone gets the worker's environment, which limits its threads and caches.
    given = dict(item.split("=", 1) for item in settings.read_text().split("\0") if item)
    alone = timed(
        python, "-B", ALONE, BUILD, campaign.target, requests, env=uncached(folder, given)
    )
    ours, theirs = whole["cpu_seconds"] - start["cpu_seconds"], float(alone.stdout)
    name = campaign.passes if campaign.target == "torch-compile" else campaign.target
    least = LEAST_RATES.get((name, size))
    ops = whole["ops"] / whole["programs"]
    figure(f"{name}, {ops:.0f} ops each", count / ours, "programs/s", least=least)
    figure("  the compiler alone", count / theirs, "programs/s")
    figure("  share of that rate", 100 * theirs / ours, "%", least=80)
    figure("  inputs judged", 100 * whole["inputs_judged"] / whole["inputs"], "%", least=90)
    if whole["findings"]:
        figure("  findings, whose reduction counts on both sides", len(whole["findings"]))


def run(folder):
    for campaign in CAMPAIGNS:
        module, variable = campaign.framework
        python = interpreter(module, variable)
        if not python:
            skipped(f"{campaign.target} needs {module}; set {variable}")
            continue
        for size, count in campaign.counts.items():
            measure(folder, campaign, python, size, count)
