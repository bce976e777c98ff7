"""compiler_alone.py BUILD TARGET REQUESTS: the CPU seconds that a framework takes by itself.

The first request warms it up and is left out. The C++ compiler that Inductor runs is counted.
"""

import gc
import json
import resource
import sys
import time
import warnings
from types import SimpleNamespace

build, target, path = sys.argv[1:]
sys.path.insert(0, build)


def torchscript(worker, request, program):
    jit = worker.torch._C
    graph = jit.parse_ir(program["text"])
    for name in request["passes"]:
        worker.plain_passes[name](graph)
    return lambda arguments: jit._jit_interpret_graph(graph, tuple(arguments))


def torch_compile(worker, request, program):
    worker.define(SimpleNamespace(request=request), program)
    compiled = program.pop("call")
    return lambda arguments: compiled(*arguments)


def xla(worker, request, program):
    return worker.compile(request, program["text"]).execute


def graph(worker, request, program):
    worker.start(program)
    return worker.compile(request, {**program, "reply": {}})


# The module of each target's worker, and how it compiles.
TARGETS = {
    "torchscript": ("passfuzz_torch", torchscript),
    "torch-compile": ("passfuzz_torch", torch_compile),
    "xla": ("passfuzz_xla", xla),
    "onnx": ("passfuzz_onnx", graph),
    "iree": ("passfuzz_iree", graph),
    "tvm": ("passfuzz_tvm", graph),
}
module, compile_program = TARGETS[target]


def cpu_seconds():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def seconds_for(worker, request, program):
    inputs = [worker.arguments(given) for given in program["inputs"]]
    started = cpu_seconds()
    run = compile_program(worker, request, program)
    for arguments in inputs:
        run(arguments)
    del run
    return cpu_seconds() - started


def main():
    warnings.simplefilter("ignore")
    worker = __import__(module).Worker()
    gc.freeze()
    gc.set_threshold(__import__("passfuzz_worker").OBJECTS_PER_COLLECTION)
    with open(path) as lines:
        requests = (json.loads(line) for line in lines if line.strip())
        requests = (request for request in requests if request.get("job", "test") == "test")
        times = [sum(seconds_for(worker, r, p) for p in r["programs"]) for r in requests]
    print(sum(times[1:]))


if __name__ == "__main__":
    main()
