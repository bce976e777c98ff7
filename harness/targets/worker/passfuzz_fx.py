"""Tracing a function into a graph of ATen ops, running passes on it, and interpreting it."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any

import torch
from passfuzz_fx_recorder import record
from torch.fx import Graph, GraphModule, Interpreter, Node
from torch.fx.node import map_arg
from torch.utils._pytree import tree_leaves

# What a pass did to a graph.
UNCHANGED, CLEANED, CHANGED = range(3)
READS = (torch.Tensor.__bool__, torch.Tensor.__int__, torch.Tensor.__float__, torch.Tensor.item)


class InvalidGraph(Exception):
    """Its message is the broken rule, a colon, and the place."""


class NeedsCodegen(Exception):
    """The graph holds one of Inductor's lowerings, which cannot be interpreted."""


def describe_value(value: Any, with_hints: bool) -> Any:
    """The types and shapes of the tensors in it. A symbolic size is its hint, or else None."""
    if isinstance(value, (tuple, list)) and not hasattr(value, "dtype"):
        return [leaf for item in value for leaf in describe_value(item, with_hints)]
    if not hasattr(value, "dtype"):
        return []
    sizes = [n if type(n) is int else n.node.hint if with_hints else None for n in value.shape]
    return [(value.dtype, sizes)]


def check_metadata(node: Node, value: Any, with_hints: bool) -> None:
    """A node need not have metadata, but what it has must be true."""
    for key in ("val", "tensor_meta", "example_value"):
        stated = describe_value(node.meta.get(key), with_hints)
        actual = describe_value(value, with_hints) if stated else stated
        for (dtype, sizes), (own_dtype, own_sizes) in zip(stated, actual, strict=False):
            fits = len(sizes) == len(own_sizes) and all(
                a == b or None in (a, b) for a, b in zip(sizes, own_sizes, strict=True)
            )
            if dtype != own_dtype or not fits:
                raise InvalidGraph(
                    f"wrong {'shape' if dtype == own_dtype else 'type'} metadata: "
                    f"meta[{key!r}] of %{node.name} says {dtype} {sizes}, "
                    f"and it gives {own_dtype} {own_sizes}"
                )


class Checked(Interpreter):  # type: ignore[misc]
    """On fake tensors, it also brings the metadata up to date."""

    def __init__(self, gm: GraphModule, with_hints: bool, fake_mode: Any = None) -> None:
        super().__init__(gm, garbage_collect_values=False)
        self.extra_traceback = False
        self.with_hints, self.fake_mode = with_hints, fake_mode

    def run_node(self, n: Node) -> Any:
        if hasattr(n.target, "_inductor_lowering_function"):
            raise NeedsCodegen
        try:
            value = getattr(self, n.op)(n.target, *self.fetch_args_kwargs_from_env(n))
        except Exception as error:
            cause = f"{type(error).__name__}: {error}".splitlines()[0]
            raise InvalidGraph(f"a node cannot run: {n.format_node()} raises {cause}") from None
        if n.op != "output":
            check_metadata(n, value, self.with_hints)
        if self.fake_mode and n.op not in ("output", "placeholder", "get_attr"):
            n.meta["val"] = value
        return value


def fingerprint(gm: GraphModule) -> tuple[list[int], list[int]]:
    """Hashes of all nodes, and of those with an effect, which cover all that is live."""
    hashes: dict[Node, int] = {}
    for node in gm.graph.nodes:
        meaning: Any = node.target
        if node.op in ("get_attr", "call_module"):
            held = torch.fx.graph_module._get_attr(gm, node.target)
            is_graph = isinstance(held, GraphModule)
            meaning = fingerprint(held) if is_graph else (id(held), getattr(held, "_version", 0))
        operands = map_arg((node.args, node.kwargs), hashes.get)
        hashes[node] = hash((node.op, repr(meaning), repr(operands)))
    return list(hashes.values()), [hashes[node] for node in hashes if node.is_impure()]


def takes_bare_graph(function: Any) -> bool:
    """Inductor's own custom passes do, and say so in their annotation."""
    parameters = list(inspect.signature(function).parameters.values())
    wanted = parameters[0].annotation if parameters else None
    return wanted is Graph or str(wanted).split(".")[-1] == "Graph"


class Runner:
    """Runs passes by name, and keeps a record of what they did."""

    def __init__(self, passes: dict[str, Any], enter: Callable[[str], object] = str) -> None:
        self.passes, self.enter = passes, enter
        self.record: dict[str, Any] = {"effects": {}}
        self.shows_graphs = False

    def note(self, name: str, effect: int) -> None:
        self.record["effects"][name] = max(effect, self.record["effects"].get(name, UNCHANGED))

    def run(self, name: str, gm: GraphModule) -> tuple[GraphModule, bool]:
        """Gives the pass's result, and whether that differs. After an error, the stage stays."""
        function, before = self.passes[name], fingerprint(gm)
        if self.shows_graphs:
            self.record.update(before=gm.graph.python_code("self").src.strip() + "\n", after="")
        self.enter(name)
        result = function(gm.graph if takes_bare_graph(function) else gm)
        result = getattr(result, "graph_module", result)  # of a PassResult
        if isinstance(result, Graph) and result is not gm.graph:
            gm = GraphModule(gm, result)
        elif isinstance(result, GraphModule):
            gm = result
        elif not (result is None or isinstance(result, (int, Graph))):
            raise InvalidGraph(f"the pass returns no graph: it gives a {type(result).__name__}")
        after = fingerprint(gm)
        self.note(name, CHANGED if after[1] != before[1] else int(after[0] != before[0]))
        if after != before:
            try:
                gm.graph.lint()
            except RuntimeError as error:
                raise InvalidGraph(f"Graph.lint fails: {error}") from None
            for inner in gm.modules():
                if inner is not gm and isinstance(inner, GraphModule):
                    inner.recompile()
        if self.shows_graphs:
            self.record["after"] = gm.graph.python_code("self").src.strip() + "\n"
        self.enter("run")
        return gm, after != before


class Reads(torch.overrides.TorchFunctionMode):  # type: ignore[misc]
    """Notes the numbers that a function takes out of tensors, or gives it those noted before."""

    def __init__(self, noted: list[Any] | None = None) -> None:
        super().__init__()
        self.numbers: list[Any] = []
        self.noted = None if noted is None else iter(noted)

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if func not in READS:
            return func(*args, **(kwargs or {}))
        self.numbers.append(func(*args) if self.noted is None else next(self.noted))
        return self.numbers[-1]


def fake_value(node: Node) -> Any:
    return node.meta.get("val", node.meta.get("example_value"))


def fake_inputs(gm: GraphModule) -> list[Any]:
    return [fake_value(node) for node in gm.graph.find_nodes(op="placeholder")]


def fake_mode_of(gm: GraphModule) -> Any:
    values = tree_leaves([fake_value(node) for node in gm.graph.nodes])
    modes = [value.fake_mode for value in values if hasattr(value, "fake_mode")]
    return modes[0] if modes else torch._subclasses.FakeTensorMode(allow_non_fake_inputs=True)


def twin(value: Any) -> Any:
    """A copy with the same strides and offset."""
    if not torch.is_tensor(value):
        return value
    place = value.untyped_storage().clone(), value.storage_offset(), value.shape, value.stride()
    return value.new_empty(0).set_(*place)


def with_tensors(values: Iterable[Any], tensors: Iterable[Any]) -> list[Any]:
    """The values, with these in place of their tensors."""
    rest = iter(tensors)
    return [next(rest) if torch.is_tensor(value) else value for value in values]


class Traced:
    """Calls the function by way of a graph, which it makes anew when the last does not fit.

    Python's numbers are constants of the graph, and so are those that it takes out of tensors.
    """

    def __init__(
        self,
        function: Any,
        names: list[str],
        runner: Runner,
        dynamic: bool = False,
        pre_dispatch: bool = False,
        is_whole: bool = False,
    ) -> None:
        self.function, self.names, self.runner = function, names, runner
        self.dynamic, self.pre_dispatch, self.is_whole = dynamic, pre_dispatch, is_whole
        self.key = ""

    def trace(self, arguments: tuple[Any, ...], reads: list[Any]) -> None:
        from torch.fx.experimental.proxy_tensor import make_fx

        def of_tensors(*tensors: Any) -> Any:
            given = with_tensors(arguments, tensors)
            if not reads:
                return tuple(tree_leaves(self.function(*given)))
            with Reads(reads):
                return tuple(tree_leaves(self.function(*given)))

        self.runner.enter("make_fx")
        tensors = list(filter(torch.is_tensor, arguments))
        is_plain = not self.dynamic and not self.pre_dispatch
        recorded = record(of_tensors, [twin(x) for x in tensors]) if is_plain else None
        self.gm = recorded or make_fx(
            of_tensors,
            tracing_mode="symbolic" if self.dynamic else "fake",
            pre_dispatch=self.pre_dispatch,
            _allow_non_fake_inputs=True,
        )(*tensors)
        self.fakes, self.fake_mode = fake_inputs(self.gm), fake_mode_of(self.gm)
        is_stale = False
        for index, name in enumerate(self.names):
            if is_stale:  # what is wrong here is the doing of the pass before
                self.runner.enter(self.names[index - 1])
                self.refresh()
            self.gm, is_stale = self.runner.run(name, self.gm)

    def refresh(self) -> None:
        for node, fake in zip(self.gm.graph.find_nodes(op="placeholder"), self.fakes, strict=False):
            node.meta.setdefault("val", fake)
        mode = fake_mode_of(self.gm)
        with mode, torch._dispatch.python.enable_python_dispatcher():
            Checked(self.gm, True, mode).run(*fake_inputs(self.gm))

    def layout(self, value: Any) -> Any:
        if not torch.is_tensor(value):
            return value
        sizes = value.dim() if self.dynamic else (value.shape, value.stride())
        return value.dtype, sizes, value.storage_offset()

    def __call__(self, *arguments: Any) -> Any:
        reads = Reads()
        if not self.is_whole:
            copies = [twin(value) for value in arguments]
            with reads:
                self.function(*copies)
        tensors = list(filter(torch.is_tensor, arguments))
        key = repr(([self.layout(value) for value in arguments], reads.numbers))
        is_new = key != self.key or (
            self.dynamic
            and bool(tensors)
            and not self.fake_mode.shape_env.evaluate_guards_for_args(self.fakes, tensors)
        )
        if is_new:
            self.trace(arguments, reads.numbers)
            self.key = key
        self.runner.enter("run")
        return Checked(self.gm, is_new).run(*tensors)
