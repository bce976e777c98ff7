"""Compiles and runs programs with PyTorch. The first argument is the target."""

import importlib
import inspect
import logging
import os
import shutil
import sys
import warnings
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any

from passfuzz_effects import cleaned_graph
from passfuzz_plugins import USER_PASSES, UserError
from passfuzz_worker import Batch, Handler, Message, serve

IMPORTS = "from typing import List, Tuple\nimport torch\nfrom torch import Tensor\n"
SWITCHES = ("TORCHDYNAMO_DISABLE", "TORCH_COMPILE_DISABLE")
WARM_UP = "def main(x: Tensor, n: int):\n for i in range(n):\n  x = x.mm(x) + i\n return x\n"


def building(request: Message, program: Message) -> AbstractContextManager[None]:
    """A program that stands alone is built just as it is for PyTorch's users."""
    if "is_joint" not in program:
        return nullcontext()
    from passfuzz_inductor import one_library

    return one_library(request["quick"])


class Worker:
    def __init__(self) -> None:
        import passfuzz_torch_passes
        import torch

        self.torch = torch
        self.dtypes = {
            "bool": torch.bool,
            "i8": torch.int8,
            "i16": torch.int16,
            "i32": torch.int32,
            "i64": torch.int64,
            "f8e4m3fn": torch.float8_e4m3fn,
            "f8e5m2": torch.float8_e5m2,
            "f16": torch.float16,
            "bf16": torch.bfloat16,
            "f32": torch.float32,
            "f64": torch.float64,
        }
        self.elems = {dtype: name for name, dtype in self.dtypes.items()}
        self.composed_passes = dict(inspect.getmembers(passfuzz_torch_passes, inspect.isfunction))
        prefix = "_jit_pass_"
        self.plain_passes = {
            name.removeprefix(prefix): function
            for name, function in vars(torch._C).items()
            if name.startswith(prefix)
        }

    def storage(self, cells: str, dtype: Any) -> Any:
        if not cells:
            return self.torch.empty(0, dtype=dtype)
        return self.torch.frombuffer(bytearray.fromhex(cells), dtype=dtype)

    def arguments(self, given: list[Any]) -> list[Any]:
        arguments: list[Any] = []
        storages = {}
        for item in given:
            if type(item) is not list:
                arguments.append(float(item) if type(item) is str else item)
            elif len(item) == 1:
                arguments.append(arguments[item[0]])
            else:
                elem, cells, shape, strides, offset = item
                if type(cells) is str:
                    storage = storages[len(arguments)] = self.storage(cells, self.dtypes[elem])
                else:
                    storage = storages[cells]
                arguments.append(storage.as_strided(shape, strides, offset))
        return arguments

    def show(self, values: Any) -> str:
        words = []
        for value in values:
            kind = type(value)
            if kind is int or kind is float or kind is bool:
                words.append(f"{kind.__name__} 0 [] {value}")
            elif kind is tuple or kind is list:
                words.append(self.show(value))
            elif isinstance(value, self.torch.Tensor):
                elem = self.elems.get(value.dtype, value.dtype)
                address = value.untyped_storage().data_ptr()
                words.append(f"{elem} {address} {list(value.shape)} {value.tolist()}")
            else:
                words.append(kind.__name__)
        return " ".join(words).lower()

    def run(self, batch: Batch) -> None:
        """Each outcome is read before its program runs again, which might change it."""

        def prepare(program: Message) -> None:
            program["inputs"] = [self.arguments(given) for given in reversed(program["inputs"])]
            program["reply"]["runs"] = []

        def call(program: Message) -> None:
            if program["inputs"]:
                program["results"] = program["call"](*program["inputs"][-1])

        def observe(program: Message) -> None:
            if program["inputs"]:
                outcome = self.show((program.pop("results"), program["inputs"].pop()))
                program["reply"]["runs"].append(outcome)

        batch.each("worker", prepare)
        for _ in range(max(len(program["inputs"]) for program in batch.programs)):
            batch.each("run", call)
            batch.each("observe", observe)

    def audit(self, program: Message) -> None:
        answers = self.composed_passes["alias_db"](program["text"], program["facts"])
        if False in answers:
            program["reply"]["denied"] = answers.index(False)

    def parse(self, program: Message) -> None:
        program["graph"] = self.torch._C.parse_ir(program["text"])

    def script(self, program: Message) -> None:
        torch = self.torch  # the front end looks the program's names up in this frame
        program["unit"] = torch.jit.CompilationUnit(program["text"])
        program["graph"] = program["unit"].main.graph

    def transform(self, name: str, program: Message) -> None:
        if name in self.composed_passes:
            program["graph"] = self.composed_passes[name](program["graph"])
        else:
            self.plain_passes[name](program["graph"])

    def snapshot(self, program: Message) -> None:
        graph = program["graph"]
        texts = {"whole": graph.str(False), "cleaned": cleaned_graph(self.torch, graph)}
        program["reply"].setdefault("snapshots", []).append(texts)

    def torchscript(self, batch: Batch) -> None:
        request, jit = batch.request, self.torch._C

        def lint(program: Message) -> None:
            graph = program["graph"]
            jit._jit_pass_lint(graph)
            if request["show_graph"]:
                program["reply"]["after"] = str(graph)
            program["call"] = lambda *arguments: jit._jit_interpret_graph(graph, arguments)

        def make_executor(program: Message) -> None:
            program["call"] = jit._create_function_from_graph("main", program["graph"])

        batch.each(*(("frontend", self.script) if request["frontend"] else ("parse", self.parse)))
        for name in request["passes"]:
            if request.get("survey"):
                batch.each("survey", self.snapshot, "pass_seconds")
            batch.each(name, partial(self.transform, name), "pass_seconds")
        if request.get("survey"):
            batch.each("survey", self.snapshot, "pass_seconds")
            return
        batch.each("lint", lint)
        if request["executor"]:
            batch.each("executor", make_executor)
        self.run(batch)

    def runner(self, batch: Batch, program: Message) -> Any:
        from passfuzz_fx import Runner
        from passfuzz_fx_passes import STOCK_PASSES

        runner = Runner(STOCK_PASSES | USER_PASSES, batch.progress.enter)
        runner.shows_graphs = batch.request["show_graph"]
        runner.record = program["reply"]
        runner.record["effects"] = {}
        return runner

    def compiled(self, batch: Batch, program: Message, function: Any) -> Any:
        request = batch.request
        if "graph_passes" in request:
            from passfuzz_fx import Traced

            styles = request["dynamic"], request["pre_dispatch"], program["is_whole"]
            return Traced(function, request["graph_passes"], self.runner(batch, program), *styles)
        backend = request["backend"]
        if not backend:
            return function
        if request["stages"] or backend == "no-codegen":
            from passfuzz_fx_stages import Backend

            backend = Backend(backend, request["stages"], self.runner(batch, program))
        elif "is_joint" in program and request["quick"] and not request["dynamic"]:
            from passfuzz_inductor import WithoutDynamo

            return WithoutDynamo(function)
        return self.torch.compile(function, backend=backend, dynamic=request["dynamic"] or None)

    def define(self, batch: Batch, program: Message) -> None:
        if "model" in program:
            from passfuzz_model import load_model

            model, compiled = load_model(program["model"]), partial(self.compiled, batch, program)
            is_traced = "graph_passes" in batch.request
            program["call"] = compiled(model.function()) if is_traced else model.function(compiled)
            return
        # The exporter wrote this text; it holds numbers and fixed words only.
        scope: dict[str, Any] = {"__name__": "program"}
        exec(compile(IMPORTS + program["text"], "<program>", "exec"), scope)
        program["call"] = self.compiled(batch, program, scope["main"])

    def describe_model(self, request: Message, program: Message) -> None:
        from passfuzz_model import Describer, load_model

        try:
            describer = Describer(load_model(program["model"]), self.elems, self.show)
            program["reply"].update(describer.answer(request))
        except UserError as error:
            program["reply"]["user_error"] = str(error).encode(errors="replace").decode()

    def compiled_counts(self) -> dict[str, int]:
        """The graphs that Dynamo and AOTAutograd have traced, and Inductor's kernels."""
        if "torch._inductor.metrics" not in sys.modules:
            return {}
        counters = self.torch._dynamo.utils.counters
        return {
            "dynamo": counters["stats"]["unique_graphs"],
            "aot_eager": counters["aot_autograd"]["ok"],
            "inductor": self.torch._inductor.metrics.generated_kernel_count
            + counters["inductor"]["extern_calls"],
        }

    def why_nothing_compiles(self) -> str:
        """Compiles a small function, and tells what kept a back end from it, if anything did."""
        importlib.import_module("torch._inductor.metrics")
        self.torch.compile(lambda x: x.add_(1), backend="aot_eager")(self.torch.ones(1))
        if self.torch._dynamo.config.suppress_errors:
            return "TORCHDYNAMO_SUPPRESS_ERRORS makes torch.compile fall back to eager mode"
        if os.environ.get("TORCH_BISECT_BACKEND"):
            return "TORCH_BISECT_BACKEND replaces the back end of torch.compile"
        if self.compiled_counts()["aot_eager"]:
            return ""
        causes = [name for name in SWITCHES if os.environ.get(name) == "1"] or ["the environment"]
        return f"{causes[0]} switches torch.compile off"

    def torch_compile(self, batch: Batch) -> None:
        before = self.compiled_counts() if batch.request["backend"] else {}
        if before:
            self.torch._dynamo.reset()
        batch.each("parse", partial(self.define, batch))
        with building(batch.request, batch.programs[0]):
            self.run(batch)
        counts = self.compiled_counts() if before else {}
        for program in batch.programs:
            program["reply"]["compiled"] = {key: counts[key] > before[key] for key in before}

    def handle(self, batch: Batch) -> None:
        if "passes" in batch.request:
            self.torchscript(batch)
        elif "known_ops" in batch.request:
            batch.each("model", partial(self.describe_model, batch.request))
        elif "graph_passes" in batch.request:
            batch.each("parse", partial(self.define, batch))
            self.run(batch)
        elif "backend" in batch.request:
            self.torch_compile(batch)
        else:
            batch.each("alias_db", self.audit)


def load() -> tuple[Message, Handler]:
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)
    worker = Worker()
    torch = worker.torch
    passes = dict.fromkeys([*worker.plain_passes, *worker.composed_passes], True)
    greeting = {"version": str(torch.__version__), "passes": passes}
    # What the compiler sets up at its first use is then shared by the children. There it would slow
    # each recovery from a crash, and could pass for a hang.
    if sys.argv[1] == "torch-compile":
        greeting["switched_off"] = worker.why_nothing_compiles()
        compiler = torch._inductor.config.cpp.cxx[-1]
        if not shutil.which(compiler):
            greeting["missing_compiler"] = compiler
    elif sys.argv[1] == "torchscript":
        unit = torch.jit.CompilationUnit(WARM_UP)
        torch._C._jit_pass_create_autodiff_subgraphs(unit.main.graph.copy())
        for _ in range(3):
            unit.main(torch.ones(1, 1), 2)
    return greeting, worker.handle


if __name__ == "__main__":
    serve(load)
