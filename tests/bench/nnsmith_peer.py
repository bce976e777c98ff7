"""nnsmith_peer.py SECONDS FOLDER: NNSmith's own campaign on ONNX Runtime, with its defaults.

It prints its counts as JSON. The time is that of its loop, without its imports and its survey of
the ops that work. Its reports go to FOLDER.
"""

import functools
import json
import sys
import time

import onnx
import torch
from nnsmith.cli import fuzz

seconds, folder = sys.argv[1:]
# It was written for the exporter that was PyTorch's default until 2.9, and for an older onnx.
torch.onnx.export = functools.partial(torch.onnx.export, dynamo=False)
onnx._serialize = lambda model: model.SerializeToString()
own_run = fuzz.FuzzingLoop.run


def run(loop):
    started = time.process_time()
    own_run(loop)
    counts = {"tests": loop.status.n_testcases, "reports": loop.status.n_bugs}
    print(json.dumps({**counts, "cpu_seconds": time.process_time() - started}))


fuzz.FuzzingLoop.run = run
sys.argv[1:] = [
    *("model.type=onnx", "backend.type=onnxruntime", "fuzz.seed=1"),
    *(f"fuzz.time={seconds}s", f"fuzz.root={folder}/reports", f"hydra.run.dir={folder}/logs"),
]
fuzz.main()
