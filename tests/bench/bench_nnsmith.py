"""A campaign on ONNX Runtime, beside one of NNSmith for the same time.

PASSFUZZ_NNSMITH_PYTHON is a Python with PyTorch, after `pip install nnsmith onnx onnxruntime`.
PASSFUZZ_BENCH_SECONDS is the time of each campaign, 900 unless it is set. NNSmith does not group
its reports, so they are kept in nnsmith-reports in the build folder, to be traced. It cannot test
today's TVM, since it needs Relay.
"""

import json
import os
import shutil
from pathlib import Path

from bench_frameworks import interpreter
from timing import BUILD, PASSFUZZ, figure, skipped, timed

SECONDS = int(os.environ.get("PASSFUZZ_BENCH_SECONDS", "900"))
PEER = Path(__file__).with_name("nnsmith_peer.py")
POOL = "library-ops,symbolic,sequences,functions,constant-nodes,opset-17,onnxruntime"


def run(folder):
    python = interpreter("nnsmith", "PASSFUZZ_NNSMITH_PYTHON")
    if not python:
        skipped("it needs NNSmith; set PASSFUZZ_NNSMITH_PYTHON")
        return
    quiet = {**os.environ, "OMP_NUM_THREADS": "1", "ORT_DISABLE_TELEMETRY": "1"}
    done = timed(python, "-B", PEER, SECONDS, folder, env=quiet)
    theirs = json.loads(done.stdout.splitlines()[-1])
    if not theirs["tests"]:
        raise RuntimeError(f"NNSmith made no test:\n{done.stdout[-2000:]}")
    shutil.rmtree(BUILD / "nnsmith-reports", ignore_errors=True)
    shutil.move(folder / "reports", BUILD / "nnsmith-reports")
    done = timed(
        *(PASSFUZZ, "fuzz", "--target", "onnx", "--tool", python, "--pool", POOL, "--json"),
        *("--time", f"{SECONDS}s", "--seed", 1, "--jobs", 1, "--db", folder / "bench.db"),
        status=(0, 1),
    )
    ours = json.loads(done.stdout.splitlines()[-1])
    rate, peer_rate = (
        ours["programs"] / ours["cpu_seconds"],
        theirs["tests"] / theirs["cpu_seconds"],
    )
    figure(f"passfuzz, in {ours['cpu_seconds']:.0f} CPU-seconds with triage", rate, "tests/s")
    figure(f"NNSmith, in {theirs['cpu_seconds']:.0f} CPU-seconds", peer_rate, "tests/s")
    figure("  ratio", rate / peer_rate, "x", least=10)
    figure("passfuzz", ours["ops"] / ours["cpu_seconds"], "ops/s")
    figure("NNSmith, by the nodes of its models", theirs["ops"] / theirs["cpu_seconds"], "ops/s")
    figure("passfuzz's listed bugs", len({f["known"] for f in ours["findings"]} - {None}))
    figure("  and its findings that are not listed", sum(not f["known"] for f in ours["findings"]))
    figure("NNSmith's reports", theirs["reports"])
