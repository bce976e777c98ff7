"""A user's model, as a function of its inputs and weights, and as a graph for the oracle.

The graph is a list of "nodes", of which the first "argument_count" are the function's arguments.
A node has the "op" of ATen, with its arguments that are words after colons; its other "args", in
the order of the schema; the "item" of the op's results that it is; and its "elem" and "shape".
An argument is {"node": INDEX}, an integer, a bool, a float as text, a list, or else null.
"""

import operator
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from typing import Any

import torch
from passfuzz_fx import Runner, Traced
from passfuzz_fx_passes import functional, retrace
from passfuzz_plugins import UserError, run_file, user_line
from passfuzz_worker import Message
from torch.fx import GraphModule, Interpreter, Node
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_flatten, tree_leaves, tree_map, tree_unflatten

MOST_ELEMENTS = 10_000_000
MOST_AXES = 8
# A result may err by this many times what eager mode does, in the worst of so many runs. All but
# the first have their arguments changed in the last digit, since one run may be lucky.
ERROR_MULTIPLE = 10
ERROR_RUNS = 4


def headline(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".splitlines()[0]


def in_doubles(value: Any) -> Any:
    if isinstance(value, torch.dtype):
        return torch.float64 if value.is_floating_point else value
    return value.double() if torch.is_tensor(value) and value.is_floating_point() else value


class InDoubles(TorchDispatchMode):  # type: ignore[misc]
    """Also for the tensors that the model makes or converts itself."""

    supports_higher_order_operators = True

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        args, kwargs = tree_map(in_doubles, (args, kwargs or {}))
        return tree_map(in_doubles, func(*args, **kwargs))


def nudged(value: Any) -> Any:
    if not value.is_floating_point():
        return value
    steps = torch.randint(-1, 2, value.shape, dtype=torch.float64)
    changed = (value.double() * (1 + steps * torch.finfo(value.dtype).eps)).to(value.dtype)
    return changed.where(changed.isfinite(), value)


def radius_of(exact: Any, runs: tuple[Any, ...]) -> Any:
    dtype = runs[0].dtype
    if not dtype.is_floating_point:
        return torch.stack([run != exact for run in runs]).any(0).to(dtype)
    errors = torch.stack([(run - exact).abs().where(run != exact, 0) for run in runs]).amax(0)
    worst = errors.nan_to_num(0, 0, 0).max() if errors.numel() else 0
    digits = torch.finfo(dtype)
    radius = ERROR_MULTIPLE * (worst + digits.eps * exact.abs()) + digits.tiny
    return radius.where(exact.isfinite(), 0).where(errors.isfinite(), torch.inf).to(dtype)


class Model:
    def __init__(self, path: str) -> None:
        torch.manual_seed(0)  # so each process has the same weights
        names = run_file(path)
        self.path, self.model, inputs = path, names.get("model"), names.get("inputs")
        if not callable(self.model) or isinstance(self.model, type):
            raise UserError(f"{path} must define `model`, an instance of nn.Module or a function")
        if not (torch.is_tensor(inputs) or isinstance(inputs, (tuple, list, dict))):
            raise UserError(
                f"{path} must define `inputs`, a tuple or dict of the model's arguments"
            )
        self.weights = {}
        if isinstance(self.model, torch.nn.Module):
            self.model.eval()
            self.weights = dict([*self.model.named_parameters(), *self.model.named_buffers()])
        call = ((), inputs) if isinstance(inputs, dict) else (inputs, {})
        self.leaves, self.spec = tree_flatten(((inputs,), {}) if torch.is_tensor(inputs) else call)
        tensors = [*filter(torch.is_tensor, self.leaves), *self.weights.values()]
        with self.blamed():
            if sum(tensor.numel() for tensor in tensors) > MOST_ELEMENTS:
                raise UserError(
                    f"{path}: its inputs and weights have over {MOST_ELEMENTS:,} elements"
                )
            self.arguments = [tensor.detach().contiguous() for tensor in tensors]

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except UserError:
            raise
        except (Exception, SystemExit) as error:
            place = user_line(error) or self.path
            raise UserError(f"{place}: in eager mode, the model raises {headline(error)}") from None

    def function(self, wrap: Callable[[Any], Any] = lambda model: model) -> Any:
        wrapped = wrap(self.model)

        def main(*tensors: Any) -> Any:
            given = iter(tensors)
            leaves = [next(given) if torch.is_tensor(leaf) else leaf for leaf in self.leaves]
            args, kwargs = tree_unflatten(leaves, self.spec)
            weights = dict(zip(self.weights, given, strict=True))
            owner = self.model if weights else torch.nn.Module()
            with (
                torch.no_grad(),
                torch.nn.utils.stateless._reparametrize_module(owner, weights, True),
            ):
                return tuple(filter(torch.is_tensor, tree_leaves(wrapped(*args, **kwargs))))

        return main

    def run(self, change: Callable[[Any], Any] = lambda x: x) -> tuple[list[Any], list[Any]]:
        """The results, and the arguments as the run leaves them."""
        arguments = [change(argument).clone() for argument in self.arguments]
        with self.blamed():
            return list(self.function()(*arguments)), arguments

    @cached_property
    def written(self) -> list[int]:
        pairs = enumerate(zip(self.run()[1], self.arguments, strict=True))
        return [i for i, (a, b) in pairs if not ((a == b) | (a != a) & (b != b)).all()]

    def outcome(self, change: Callable[[Any], Any] = lambda x: x) -> list[Any]:
        results, arguments = self.run(change)
        return results + [arguments[i] for i in self.written]

    def reference(self) -> tuple[list[Any], list[Any]]:
        """The centres and radii of the outcome, from eager mode."""
        runs = [self.outcome(), *(self.outcome(nudged) for _ in range(ERROR_RUNS - 1))]
        with InDoubles():
            exact = self.outcome(in_doubles)
        if any([x.shape for x in run] != [x.shape for x in exact] for run in runs):
            raise UserError(f"{self.path}: the shapes of its results depend on how floats round")
        columns = list(zip(exact, zip(*runs, strict=True), strict=True))
        return [x.to(own[0].dtype) for x, own in columns], [radius_of(*pair) for pair in columns]


@cache
def load_model(path: str) -> Model:
    return Model(os.fsdecode(bytes.fromhex(path)))


@cache
def traced(model: Model, known_ops: str) -> GraphModule:
    """With no in-place op but those that write the arguments at the end."""
    known = {name.split(":")[0] for name in known_ops.split()}
    table = torch._decomp._core_aten_decompositions_post_autograd()
    tracer = Traced(model.function(), [], Runner({}))
    tracer.trace(tuple(argument.clone() for argument in model.arguments), [])
    unknown = {op: rule for op, rule in table.items() if name_of(op) not in known}
    gm = retrace(functional(tracer.gm), decompositions=unknown)
    gm.graph.eliminate_dead_code()
    return gm


def name_of(target: Any) -> str:
    return str(getattr(target, "__name__", target)).split(".")[0]


def is_write(node: Node) -> bool:
    return node.target is torch.ops.aten.copy_.default and node.args[0].op == "placeholder"


def tensor_nodes(gm: GraphModule) -> list[Node]:
    """An op with several results has a node for each that is used."""
    nodes = [n for n in gm.graph.nodes if n.op != "output" and not is_write(n)]
    return [n for n in nodes if not isinstance(n.meta.get("val", ()), (tuple, list))]


class Describer:
    """Answers the requests about a model. `show` writes tensors as the text of a run."""

    def __init__(self, model: Model, elems: dict[Any, str], show: Callable[[Any], str]) -> None:
        self.model, self.elems, self.show = model, elems, show
        self.places: dict[Node, int] = {}

    def type_of(self, value: Any) -> Message:
        if not torch.is_tensor(value) or any(type(size) is not int for size in value.shape):
            return {}
        return {"elem": self.elems.get(value.dtype), "shape": list(value.shape)}

    def end_type(self, value: Any, role: str) -> Message:
        if (
            value.dtype not in self.elems
            or value.dim() > MOST_AXES
            or value.numel() > MOST_ELEMENTS
        ):
            kind = f"{value.dtype} {list(value.shape)}"
            raise UserError(f"{self.model.path}: passfuzz cannot take {role} of {kind}")
        return self.type_of(value)

    def argument(self, value: Any) -> Any:
        if isinstance(value, (tuple, list)):
            return [self.argument(item) for item in value]
        if isinstance(value, Node):
            if is_write(value):
                return self.argument(value.args[1])
            return {"node": self.places[value]}
        return repr(value) if type(value) is float else value if isinstance(value, int) else None

    def node(self, node: Node) -> Message:
        is_item = node.target is operator.getitem
        call = node.args[0] if is_item else node
        users = [part for user in node.users for part in (user.users, [user])[user in self.places]]
        described = self.type_of(node.meta["val"]) | {
            "title": str(call.target),
            "item": node.args[1] if is_item else 0,
            "last_user": max([self.places.get(user, 0) for user in users] or [len(self.places)]),
        }
        if any(user.op == "output" for user in node.users):
            described["last_user"] = len(self.places)
        if node.op == "get_attr":
            value = operator.attrgetter(node.target)(node.graph.owning_module)
            return described | {"op": "constant", "value": self.show([value])}
        if getattr(call.target, "namespace", "") != "aten":
            return described
        given = [
            call.args[i] if i < len(call.args) else call.kwargs.get(own.name, own.default_value)
            for i, own in enumerate(call.target._schema.arguments)
        ]
        return described | {
            "op": ":".join([name_of(call.target), *(x for x in given if type(x) is str)]),
            "args": [self.argument(x) for x in given if type(x) is not str],
        }

    def graph(self, known_ops: str) -> Message:
        model = self.model
        nodes = [self.end_type(value, "an input or weight") for value in model.arguments]
        results, eager = model.run()[0], self.show(model.outcome())
        if not results:
            raise UserError(f"{model.path}: the model returns no tensor")
        state = torch.get_rng_state()
        model.run()
        if not state.equal(torch.get_rng_state()):
            raise UserError(f"{model.path}: the model draws random numbers, so no result is wrong")
        for index in model.written:
            nodes[index]["is_written"] = True
        reply = {
            "nodes": nodes,
            "argument_count": len(nodes),
            "results": [self.end_type(value, "a result") for value in results],
            "eager": eager,
        }
        try:
            gm = traced(model, known_ops)
        except Exception as error:
            place = user_line(error)
            return reply | {"untraced": f"{place}{': ' if place else ''}{headline(error)}"[:200]}
        self.places = {node: index for index, node in enumerate(tensor_nodes(gm))}
        for write in filter(is_write, gm.graph.nodes):
            nodes[self.places[write.args[0]]]["last_value"] = self.argument(write)
        nodes += map(self.node, list(self.places)[len(nodes) :])
        return reply | {"outputs": self.argument(tree_leaves(gm.graph.output_node().args))}

    def values(self, indices: list[int], known_ops: str) -> list[Any]:
        values = self.model.arguments
        if max(indices, default=-1) >= len(values):
            gm = traced(self.model, known_ops)
            interpreter = Interpreter(gm, garbage_collect_values=False)
            interpreter.run(*(value.clone() for value in values))
            values = values + [interpreter.env[node] for node in tensor_nodes(gm)[len(values) :]]
        return [values[index] for index in indices]

    def answer(self, request: Message) -> Message:
        if "values" in request:
            return {"values": self.show(self.values(request["values"], request["known_ops"]))}
        if "reference" in request:
            centres, radii = self.model.reference()
            return {"centres": self.show(centres), "radii": self.show(radii)}
        return self.graph(request["known_ops"])
