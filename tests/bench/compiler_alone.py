"""compiler_alone.py BUILD TARGET REQUESTS: the CPU seconds that a framework takes by itself."""

import json
import os
import sys
import time
import warnings

os.environ.update(OMP_NUM_THREADS="1", MKL_NUM_THREADS="1", PJRT_NPROC="1")
build, target, path = sys.argv[1:]
sys.path.insert(0, build)


def torchscript(worker, request):
    jit = worker.torch._C
    graph = jit.parse_ir(request["graph"])
    for name in request["passes"]:
        worker.plain_passes[name](graph)
    return lambda arguments: jit._jit_interpret_graph(graph, tuple(arguments))


def torch_compile(worker, request):
    worker.torch._dynamo.reset()
    function = worker.python_function(request["source"])
    compiled = worker.torch.compile(function, backend=request["backend"])
    return lambda arguments: compiled(*arguments)


def xla(worker, request):
    return worker.compile(request).execute


def main():
    warnings.simplefilter("ignore")
    worker = __import__("passfuzz_xla" if target == "xla" else "passfuzz_torch").Worker()
    compile_program = {"torchscript": torchscript, "torch-compile": torch_compile, "xla": xla}[
        target
    ]
    with open(path) as lines:
        requests = [json.loads(line) for line in lines if line.strip()]
    times = []
    for request in [requests[0], *requests]:  # the first is only to warm up
        inputs = [worker.arguments(given) for given in request["inputs"]]
        started = time.process_time()
        program = compile_program(worker, request)
        for arguments in inputs:
            program(arguments)
        del program
        times.append(time.process_time() - started)
    print(sum(times[1:]))


if __name__ == "__main__":
    main()
