"""Transforms and builds Relax modules with TVM, and runs them on its VM."""

import re
import shutil
import subprocess
import tempfile
from typing import Any

from passfuzz_graphs import GraphWorker, Run, Snapshot, left_out
from passfuzz_plugins import UserError
from passfuzz_worker import Batch, Handler, Message, serve

# The passes of the two pipelines that a run does not need.
OPTIONAL = ["RewriteDataflowReshape", "StaticPlanBlockMemory", "KillAfterLastUse"]
PARTS = {"build": OPTIONAL, "cpu-pipeline": ["FoldConstant", "FuseOps", "FuseTIR", *OPTIONAL]}


def link(library: str, objects: list[str], options: object = None) -> None:
    """Kernels must call their own conversions of halves, and not those of the C library."""
    subprocess.run(["ld", "-shared", "-Bsymbolic", *objects, "-o", library], check=True)


class Worker(GraphWorker):
    def __init__(self) -> None:
        super().__init__()
        import tvm
        import tvm_ffi
        from passfuzz_relax import Reader
        from tvm import relax

        self.tvm, self.relax, self.kind = tvm, relax, tvm.IRModule
        self.reader, self.hash = Reader, tvm_ffi.structural_hash
        self.printed: list[Any] = []
        register, tensor = tvm.register_global_func, tvm.runtime.tensor
        register("passfuzz.print", lambda x: self.printed.append(x.numpy()))
        register("passfuzz.copy", lambda x: tensor(x.numpy()))
        register(
            "passfuzz.add_to", lambda x, y: x.copyfrom(self.numpy.asarray(x.numpy() + y.numpy()))
        )

    def parts(self, name: str) -> list[str]:
        return PARTS[name]

    def plain_words(self, error: str) -> str:
        """The place of an error in C++ is a whole signature."""
        error = re.sub(r"^(\w+) in [^(]*?([\w~]+)\(.*?(?<!:): ", r"\1 in \2: ", error)
        return re.sub(r"[\[\]<>{}]", "", error)

    def parse(self, text: str) -> Any:
        return self.reader(text).module()

    def verify(self, graph: Any) -> None:
        self.relax.analysis.well_formed(graph)

    def to_text(self, graph: Any) -> str:
        return str(graph.script())

    def own_pass(self, step: Message, graph: Any) -> Any:
        return getattr(self.relax.transform, step["name"])()(graph)

    def lowered(self, last: Message, graph: Any, target: Any, **settings: object) -> Any:
        relax = self.relax
        is_for_cpu = last.get("name") == "cpu-pipeline"
        pipeline = (
            relax.get_default_pipeline(target) if is_for_cpu else relax.get_pipeline("default")
        )
        # The VM has no local functions, and neither pipeline lifts them.
        graph = relax.transform.LambdaLift()(graph) if self.has_local_function(graph) else graph
        disabled = left_out(last) if last else OPTIONAL
        with target, self.tvm.transform.PassContext(disabled_pass=disabled, **settings):
            return pipeline(graph)

    def has_local_function(self, graph: Any) -> bool:
        found: list[bool] = []
        for function in graph.functions.values():
            if isinstance(function, self.relax.Function):
                self.relax.analysis.post_order_visit(
                    function.body, lambda expr: found.append(isinstance(expr, self.relax.Function))
                )
        return any(found)

    def leaves(self, value: Any) -> list[Any]:
        if hasattr(value, "numpy"):
            return [value.numpy()]
        return [leaf for item in value for leaf in self.leaves(item)]

    def compile(self, request: Message, program: Message) -> Run:
        tvm, graph, reply, open_passes = self.tvm, program["graph"], program["reply"], []

        class Tracer:
            def run_before_pass(self, module: Any, info: Any) -> None:
                open_passes.append(info.name)

            def run_after_pass(self, module: Any, info: Any) -> None:
                open_passes.pop()

        quick = {"opt-level": 0} if "quick-codegen" in request["styles"] else {}
        target = tvm.target.Target({"kind": "llvm", **quick})
        try:
            graph = self.lowered(request["last"], graph, target)
        except Exception:
            try:
                tracer = tvm.ir.instrument.pass_instrument(Tracer)()
                self.lowered(request["last"], graph, target, instruments=[tracer])
            finally:
                reply["part"] = open_passes[-1] if open_passes else "LambdaLift"
            raise
        # Most of a small kernel's code checks its arguments.
        with tvm.transform.PassContext(config={"tirx.disable_assert": bool(quick)}):
            built = self.relax.build(graph, target, relax_pipeline=None)
        # The JIT takes no heed of the level, and is four times as slow.
        if quick and any(part.kind == "llvm" for part in built.mod.imports):
            with tempfile.TemporaryDirectory() as folder:
                built.export_library(f"{folder}/built.so", fcompile=link, workspace_dir=folder)
                built = tvm.runtime.load_module(f"{folder}/built.so")
        main = self.relax.VirtualMachine(built, tvm.cpu())["main"]

        def run(arrays: list[Any]) -> list[Any]:
            self.printed.clear()
            return self.leaves(main(*map(tvm.runtime.tensor, arrays))) + self.printed

        return run

    def test(self, batch: Batch) -> None:
        """TVM has no kind of error for what it lacks, and any pass may say so."""
        super().test(batch)
        for reply in (program["reply"] for program in batch.programs):
            if reply.get("stage") != "parse" and "not supported" in reply.get("error", ""):
                reply["declined"] = reply["error"]

    def snapshot(self, graph: Any) -> Snapshot:
        transform = self.relax.transform
        cleaned = transform.DeadCodeElimination()(transform.CanonicalizeBindings()(graph))
        return self.hash(graph), self.hash(cleaned)

    def effect_of_last(self, last: Message, graph: Any) -> int:
        target = self.tvm.target.Target("llvm")
        plain, whole = (self.hash(self.lowered(stage, graph, target)) for stage in ({}, last))
        return 0 if plain == whole else 2


def load() -> tuple[Message, Handler]:
    worker = Worker()
    if not shutil.which("ld"):
        raise UserError(
            "the target tvm needs the linker ld; install it with `apt install binutils`"
        )
    return {"version": worker.tvm.__version__}, worker.handle


if __name__ == "__main__":
    serve(load)
