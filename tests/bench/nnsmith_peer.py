"""nnsmith_peer.py SECONDS FOLDER: NNSmith's own campaign on ONNX Runtime, with its defaults.

It prints its counts as JSON. The time is the CPU time of its loop, without its imports and its
survey of the ops that work. Its reports go to FOLDER.
"""

import functools
import json
import sys
import time
import types

import onnx
import torch
from nnsmith.cli import fuzz

seconds, folder = sys.argv[1:]
# It was written for the exporter that was PyTorch's default until 2.9, and for an older onnx.
torch.onnx.export = functools.partial(torch.onnx.export, dynamo=False)
onnx._serialize = lambda model: model.SerializeToString()
fuzz.time = types.SimpleNamespace(time=time.process_time)
own_run, own_validate = fuzz.FuzzingLoop.run, fuzz.FuzzingLoop.validate_and_report
counts = {"ops": 0}


def validate(loop, test):
    passed = own_validate(loop, test)
    counts["ops"] += len(test.model.onnx_model.graph.node) if test.model.onnx_model else 0
    return passed


def run(loop):
    started = time.process_time()
    own_run(loop)
    counts.update(tests=loop.status.n_testcases, reports=loop.status.n_bugs)
    print(json.dumps({**counts, "cpu_seconds": time.process_time() - started}))


fuzz.FuzzingLoop.run, fuzz.FuzzingLoop.validate_and_report = run, validate
sys.argv[1:] = [
    *("model.type=onnx", "backend.type=onnxruntime", "fuzz.seed=1"),
    *(f"fuzz.time={seconds}s", f"fuzz.root={folder}/reports", f"hydra.run.dir={folder}/logs"),
]
fuzz.main()
