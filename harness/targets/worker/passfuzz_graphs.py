"""What the workers share whose programs are graphs of tensor ops; see graph/graph.h."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any

from passfuzz_plugins import USER_PASSES, apply_pass
from passfuzz_worker import Batch, Message

Run = Callable[[list[Any]], list[Any]]
# Of a graph as it is, and once it is cleaned up.
Snapshot = tuple[object, object]

DTYPES = {
    "bool": "bool",
    **{f"i{bits}": f"int{bits}" for bits in (8, 16, 32, 64)},
    **{f"f{bits}": f"float{bits}" for bits in (16, 32, 64)},
}


class Declined(Exception):
    """The compiler says that it lacks something, which is no bug."""


def from_wire(given: list[Any]) -> list[Any]:
    import numpy

    return [
        numpy.frombuffer(bytearray.fromhex(cells), DTYPES[elem]).reshape(shape)
        for elem, cells, shape, *_ in given
    ]


def left_out(step: Message) -> list[str]:
    return str(step.get("without", "")).split()


def effect(before: Snapshot, after: Snapshot) -> int:
    """0 for no change, 1 for clean-up, and 2 for more."""
    return 0 if before[0] == after[0] else 1 if before[1] == after[1] else 2


class GraphWorker(ABC):
    kind: Any  # the class of a graph, as passes get it

    def __init__(self) -> None:
        import numpy

        self.numpy = numpy
        self.elems = {numpy.dtype(name): elem for elem, name in DTYPES.items()}

    @abstractmethod
    def parse(self, text: str) -> Any: ...

    @abstractmethod
    def verify(self, graph: Any) -> None: ...

    @abstractmethod
    def to_text(self, graph: Any) -> str: ...

    @abstractmethod
    def own_pass(self, step: Message, graph: Any) -> Any: ...

    @abstractmethod
    def compile(self, request: Message, program: Message) -> Run:
        """The request's "last" is the pipeline's last stage, or empty."""

    @abstractmethod
    def snapshot(self, graph: Any) -> Snapshot: ...

    @abstractmethod
    def effect_of_last(self, last: Message, graph: Any) -> int: ...

    @abstractmethod
    def parts(self, name: str) -> list[str]:
        """Those that `without` may name, with the ones first that mostly clear the way."""

    @abstractmethod
    def plain_words(self, error: str) -> str:
        """An error without what stands before every cause."""

    def arguments(self, given: list[Any]) -> list[Any]:
        return from_wire(given)

    def show(self, arrays: list[Any]) -> str:
        elems = self.elems
        return " ".join(
            [
                f"{elems.get(a.dtype, a.dtype)} 0 {list(a.shape)} ={a.tobytes().hex()}"
                for a in arrays
            ]
        )

    def start(self, program: Message) -> None:
        program["graph"] = self.parse(program["text"])

    def transform(self, step: Message, program: Message) -> None:
        name, graph = step["name"], program["graph"]
        is_users = name in USER_PASSES
        program["graph"] = (
            apply_pass(name, graph, self.kind) if is_users else self.own_pass(step, graph)
        )

    def test(self, batch: Batch) -> None:
        request = batch.request

        def check(program: Message) -> None:
            if request["show"]:
                program["reply"]["after"] = self.to_text(program["graph"])
            self.verify(program["graph"])

        def compile_graph(program: Message) -> None:
            try:
                program["run"] = self.compile(request, program)
            except Declined as reason:
                program["reply"].update(error="declined", declined=str(reason))

        def run(program: Message) -> None:
            runs = [self.show(program["run"](self.arguments(given))) for given in program["inputs"]]
            program["reply"]["runs"] = runs

        batch.each("parse", self.start)
        for step in request["passes"]:
            batch.each(step["name"], partial(self.transform, step))
            batch.each(f"verifying {step['name']}", check)
        batch.each("compile", compile_graph)
        batch.each("run", run, "run_seconds")
        # A compiler may do as it likes with a source that is not valid.
        for program in batch.programs:
            reply = program["reply"]
            if "error" in reply and "declined" not in reply:
                reply["error"] = self.plain_words(reply["error"])
                try:
                    self.verify(self.parse(program["text"]))
                except Exception as error:
                    reply.update(stage="parse", error=f"the source is not valid: {error}")

    def survey(self, request: Message, program: Message) -> None:
        program["graph"], effects = self.parse(program["text"]), []
        for step in request["passes"]:
            before = self.snapshot(program["graph"])
            self.transform(step, program)
            effects.append(effect(before, self.snapshot(program["graph"])))
        if request["last"]:
            effects.append(self.effect_of_last(request["last"], program["graph"]))
        program["reply"]["effects"] = effects

    def handle(self, batch: Batch) -> None:
        if batch.request["job"] == "parts":
            batch.each("parts", lambda item: item["reply"].update(parts=self.parts(item["text"])))
        elif batch.request["job"] == "survey":
            batch.each("survey", partial(self.survey, batch.request))
        else:
            self.test(batch)
