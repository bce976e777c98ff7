"""Compiles and runs programs with PyTorch. The argument is "torchscript" or "torch-compile"."""

import inspect
import logging
import sys
import warnings
from collections.abc import Callable
from typing import Any

from passfuzz_worker import Handler, Message, Progress, describe, serve

Program = Callable[..., Any]


class Worker:
    def __init__(self) -> None:
        import passfuzz_torch_passes
        import torch

        self.torch = torch
        self.dtypes = {
            "bool": torch.bool,
            "i8": torch.int8,
            "i32": torch.int32,
            "i64": torch.int64,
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

    def arguments(self, given: Message) -> list[Any]:
        storages = [
            self.torch.frombuffer(bytearray.fromhex(cells), dtype=self.dtypes[elem])
            for elem, cells in given["storages"]
        ]
        arguments: list[Any] = []
        for form, index, *view in given["arguments"]:
            if form == "array":
                arguments.append(storages[index].as_strided(*view))
            else:
                arguments.append(arguments[index] if form == "same" else storages[index].item())
        return arguments

    def show(self, value: Any) -> str:
        if isinstance(value, self.torch.Tensor):
            elem = self.elems.get(value.dtype, value.dtype)
            return f"{elem} {value.untyped_storage().data_ptr()} {value.tolist()}"
        if isinstance(value, tuple | list):
            return " ".join(map(self.show, value))
        return f"{type(value).__name__} 0 {value}"

    def run(self, program: Program, request: Message, progress: Progress) -> list[Any]:
        progress.enter("run")
        runs: list[Any] = []
        for given in request["inputs"]:
            arguments = self.arguments(given)
            try:
                results = program(*arguments)
            except Exception as error:
                in_compiler = type(error).__module__.startswith("torch._")
                return [*runs, {**describe(error), "in_compiler": in_compiler}]
            runs.append(self.show((results, arguments)).lower())
        return runs

    def python_function(self, source: str) -> Program:
        # The exporter wrote this text; it holds numbers and fixed words only.
        scope: dict[str, Any] = {"__name__": "program"}
        exec(compile(source, "<program>", "exec"), scope)
        function: Program = scope["main"]
        return function

    def torchscript(self, request: Message, progress: Progress) -> Message:
        torch = self.torch  # the front end looks the program's names up in this frame
        jit = torch._C
        if "graph" in request:
            progress.enter("parse")
            graph = jit.parse_ir(request["graph"])
        else:
            progress.enter("frontend")
            unit = torch.jit.CompilationUnit(request["source"])
            graph = unit.main.graph
        changed = []
        text = str(graph) if request["count_changes"] else ""
        for name in request["passes"]:
            progress.enter(name)
            progress.allow(request["pass_seconds"])
            if name in self.composed_passes:
                graph = self.composed_passes[name](graph)
            else:
                self.plain_passes[name](graph)
            if text:
                before, text = text, str(graph)
                changed.append(text != before)
        progress.enter("lint")
        progress.allow(request["seconds"])
        jit._jit_pass_lint(graph)
        reply: Message = {"changed": changed}
        if request["show_graph"]:
            reply["after"] = str(graph)
        if request["executor"]:
            progress.enter("executor")
            program = jit._create_function_from_graph("main", graph)
        else:

            def program(*arguments: Any) -> Any:
                return jit._jit_interpret_graph(graph, arguments)

        return {**reply, "runs": self.run(program, request, progress)}

    def handle(self, request: Message, progress: Progress) -> Message:
        if "facts" in request:
            progress.enter("alias_db")
            answers = self.composed_passes["alias_db"](request["graph"], request["facts"])
            return {"denied": answers.index(False) if False in answers else -1}
        if "backend" not in request:
            return self.torchscript(request, progress)
        progress.enter("parse")
        program = self.python_function(request["source"])
        if request["backend"]:
            self.torch._dynamo.reset()
            dynamic = request["dynamic"] or None
            program = self.torch.compile(program, backend=request["backend"], dynamic=dynamic)
        return {"runs": self.run(program, request, progress)}


def load() -> tuple[Message, Handler]:
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)
    worker = Worker()
    torch = worker.torch
    if sys.argv[1] == "torch-compile":
        # The first compile imports most of the compiler, which the children then share.
        torch.compile(lambda x: x.add_(1), backend="aot_eager")(torch.ones(1))
    else:
        # So do the tables of operators, which the first graph fills.
        torch._C.parse_ir("graph(%a : Tensor):\n  %b : Tensor = aten::neg(%a)\n  return (%b)")
    passes = dict.fromkeys([*worker.plain_passes, *worker.composed_passes], True)
    return {"version": str(torch.__version__), "passes": passes}, worker.handle


if __name__ == "__main__":
    serve(load)
