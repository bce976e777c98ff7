"""Compiles MLIR for the CPU with IREE, in this process, and runs it on its runtime."""

import os
import pickle
import re
import signal
import tempfile
from functools import cached_property
from typing import Any

from passfuzz_graphs import Declined, GraphWorker, Run, Snapshot, left_out
from passfuzz_worker import Batch, Handler, Message, serve

SWITCHES = {
    "const-eval": "--iree-opt-const-eval=false",
    "const-expr-hoisting": "--iree-opt-const-expr-hoisting=false",
    "fuse-multi-use": "--iree-dispatch-creation-fuse-multi-use=false",
}
PARTS = [*SWITCHES, "opt-level", "host-cpu"]
# Many passes go through all the ops that are loaded, and these plugins bring thousands.
UNUSED_PLUGINS = [
    *(f"hal_target_{name}" for name in ("cuda", "rocm", "metal_spirv", "vulkan_spirv")),
    *(f"input_{name}" for name in ("stablehlo", "torch", "tosa")),
]
# How the compiler says that it lacks something. Any other error on a valid program is a bug.
LACKS = re.compile(
    r"failed to legalize|unsupported|not supported|unhandled|unimplemented|exceed|large vector",
    re.IGNORECASE,
)


class CompileError(Exception):
    def __init__(self, report: str) -> None:
        first = re.search(r"error: (.*)", report)
        super().__init__(first[1] if first else report)
        self.lines = [int(line) for line in re.findall(r":(\d+):\d+: error: ", report)]
        # The innermost pass is the first to be dumped.
        dump = re.search(r"IR Dump After \S+ Failed\W+([\w-]+)", report)
        self.failed_pass = dump[1] if dump else ""


def flags(last: Message) -> list[str]:
    """print_flags in iree.c makes the same list."""
    without = left_out(last) if last else PARTS
    level = last.get("level") if "opt-level" not in without else None
    return [
        "--iree-hal-target-device=local",
        "--iree-hal-local-target-device-backends=llvm-cpu",
        f"--iree-llvmcpu-target-cpu={'generic' if 'host-cpu' in without else 'host'}",
        *(flag for part, flag in SWITCHES.items() if part in without),
        *([f"--iree-opt-level={level}"] if level else []),
    ]


class Worker(GraphWorker):
    """A graph is its text, since the compiler consumes what it has parsed."""

    kind = str

    def __init__(self) -> None:
        super().__init__()
        import iree.runtime
        from iree.compiler import version
        from iree.compiler.api import ctypes_dl

        self.api, self.runtime = ctypes_dl, iree.runtime
        self.version: str = version.VERSION
        self.api._initializeGlobalCL(
            "iree-compile",
            "--mlir-disable-threading",
            "--mlir-print-op-on-diagnostic=false",
            "--mlir-print-ir-after-failure",
            *(f"--iree-plugin=-{name}" for name in UNUSED_PLUGINS),
        )
        self.entries: dict[str, Any] = {}  # of the programs that were compiled together

    @cached_property
    def config(self) -> Any:
        return self.runtime.Config("local-sync")

    def binary(self, text: str, options: list[str] | None) -> bytes:
        """With no options, it only parses. The compiler reports to the standard error."""
        with self.api.Session() as session, tempfile.TemporaryFile() as log:
            session.set_flags(*options or [])
            invocation = session.invocation()
            invocation.enable_console_diagnostics()
            errors = os.dup(2)
            os.dup2(log.fileno(), 2)
            try:
                source = self.api.Source.wrap_buffer(session, text.encode())
                is_done = invocation.parse_source(source) and (not options or invocation.execute())
            finally:
                os.dup2(errors, 2)
                os.close(errors)
            if not is_done:
                log.seek(0)
                raise CompileError(log.read().decode(errors="replace"))
            if not options:
                return b""
            output = self.api.Output.open_membuffer()
            invocation.output_vm_bytecode(output)
            return bytes(output.map_memory())

    def parse(self, text: str) -> Any:
        return text

    def verify(self, graph: Any) -> None:
        self.binary(graph, None)

    def to_text(self, graph: Any) -> str:
        return str(graph)

    def loaded(self, binary: bytes) -> Any:
        module = self.runtime.VmModule.copy_buffer(self.config.vm_instance, binary)
        return self.runtime.load_vm_module(module, self.config)

    def attempt(self, text: str, options: list[str], seconds: float) -> bytes | list[int]:
        """A binary that loads, or the lines with errors. A death here is no one program's."""
        with tempfile.TemporaryFile() as answer:
            if not (child := os.fork()):
                try:
                    signal.setitimer(signal.ITIMER_PROF, seconds)
                    self.loaded(binary := self.binary(text, options))
                    pickle.dump(binary, answer)
                except CompileError as error:
                    pickle.dump(error.lines, answer)
                finally:
                    answer.flush()
                    os._exit(0)
            os.waitpid(child, 0)
            answer.seek(0)
            return pickle.load(answer) if answer.peek() else []

    def compile_together(self, request: Message) -> dict[str, Any]:
        """Starting the compiler's passes costs more than running them on one program.

        A program that an error points at is left out, or all are if it points at none. Those are
        compiled alone, so that each failure that is reported is that of one program.
        """
        # The VM has no f16, and the compiler says so only when all else is done.
        texts = [item["text"] for item in request["programs"] if ": f16" not in item["text"]]
        seconds = max(program["seconds"] for program in request["programs"])
        while len(texts) > 1:
            lines = [
                (text, line.replace("@", f"@p{i}_"))
                for i, text in enumerate(texts)
                for line in text.splitlines()[1:-1]
            ]
            joined = "\n".join(line for _, line in lines)
            answer = self.attempt(joined, flags(request["last"]), seconds)
            if isinstance(answer, bytes):
                module = self.loaded(answer)
                return {text: module[f"p{i}_entry"] for i, text in enumerate(texts)}
            guilty = {lines[number - 1][0] for number in answer if number} or set(texts)
            texts = [text for text in texts if text not in guilty]
        return {}

    def compile_alone(self, request: Message, program: Message) -> Any:
        try:
            return self.loaded(self.binary(program["text"], flags(request["last"]))).entry
        except CompileError as error:
            if LACKS.search(str(error)):
                self.verify(program["text"])
                raise Declined(str(error)) from None
            program["reply"]["part"] = error.failed_pass
            raise

    def compile(self, request: Message, program: Message) -> Run:
        entry = self.entries.get(program["text"]) or self.compile_alone(request, program)

        def run(arrays: list[Any]) -> list[Any]:
            results = entry(*arrays)
            results = results if isinstance(results, tuple) else [results]
            return [result.to_host() for result in results if result is not None]

        return run

    def parts(self, name: str) -> list[str]:
        return PARTS

    def plain_words(self, error: str) -> str:
        return re.sub(r"^CompileError: |^.*Error invoking function: \S+ ", "", error)

    def own_pass(self, step: Message, graph: Any) -> Any:
        raise NotImplementedError("the only item is the last stage")

    def snapshot(self, graph: Any) -> Snapshot:
        return graph, graph

    def effect_of_last(self, last: Message, graph: Any) -> int:
        raise NotImplementedError("the compiler gives no program back")

    def handle(self, batch: Batch) -> None:
        if batch.request["job"] == "test" and not batch.first:
            self.entries = self.compile_together(batch.request)
        if batch.request["job"] != "survey":
            super().handle(batch)


def load() -> tuple[Message, Handler]:
    worker = Worker()
    return {"version": worker.version}, worker.handle


if __name__ == "__main__":
    serve(load)
