"""The smaller models that the reduction of a user's model tries; see onnx/files.c."""

import contextlib
import functools
import json
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import onnx
import onnx.inliner
import onnxruntime
from onnx import helper, numpy_helper
from passfuzz_graphs import from_wire
from passfuzz_onnx_files import describe, encode, free_inputs, graphs, parse, verify
from passfuzz_worker import Message

Values = dict[str, Any]
Edit = Callable[[Any], None]
MOST_BYTES_AS_TEXT = 20_000


def keep(items: Any, wanted: Callable[[Any], object]) -> None:
    for i in reversed(range(len(items))):
        if not wanted(items[i]):
            del items[i]


def keep_named(items: Any, names: set[str]) -> None:
    keep(items, lambda item: item.name in names)


def uses(node: Any) -> set[str]:
    names = set(node.input)
    for inner in (attribute.g for attribute in node.attribute if attribute.HasField("g")):
        names.update(*map(uses, inner.node), (value.name for value in inner.output))
    return names


def prune(graph: Any) -> set[str]:
    """Removes what no output needs, and gives the names that are needed."""
    needed = {value.name for value in graph.output}
    for i, node in reversed(list(enumerate(graph.node))):
        if needed.isdisjoint(filter(None, node.output)):
            del graph.node[i]
            continue
        for attribute in node.attribute:
            if attribute.HasField("g"):
                prune(attribute.g)
        needed |= uses(node)
    keep_named(graph.initializer, needed)
    keep_named(graph.value_info, needed)
    return needed


def record(model: Any, values: Values, runs_model: bool) -> None:
    """Adds the value of each tensor that the main graph computes: its own, or else ones."""
    inferred = onnx.shape_inference.infer_shapes(model).graph
    given = dict(values)
    for value in [*inferred.input, *inferred.value_info, *inferred.output]:
        if (kind := value.type.tensor_type).HasField("shape"):
            shape = [dim.dim_value if dim.dim_value > 0 else 2 for dim in kind.shape.dim]
            dtype = helper.tensor_dtype_to_np_dtype(kind.elem_type)
            values.setdefault(value.name, np.broadcast_to(np.ones((), dtype), shape))
    if not runs_model:
        return
    opened = onnx.ModelProto.FromString(model.SerializeToString())
    names = [name for node in model.graph.node for name in node.output if name]
    del opened.graph.output[:]
    opened.graph.output.extend(map(helper.make_empty_tensor_value_info, names))
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    with contextlib.suppress(Exception):  # that may be the very failure
        run = onnxruntime.InferenceSession(opened.SerializeToString(), options).run(None, given)
        named = zip(names, run, strict=True)
        values.update((name, array) for name, array in named if isinstance(array, np.ndarray))


def port(name: str, array: Any, has_sizes: bool) -> Any:
    shape = array.shape if has_sizes else [None] * array.ndim
    return helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(array.dtype), shape)


def cut(values: Values, gone: Callable[[int], bool], as_constants: bool, model: Any) -> None:
    """What those nodes gave becomes inputs, and what only they took becomes outputs."""
    graph = model.graph
    lost = {name for i, node in enumerate(graph.node) if gone(i) for name in node.output}
    taken = set[str]().union(*(uses(node) for i, node in enumerate(graph.node) if gone(i)))
    for i in reversed(list(filter(gone, range(len(graph.node))))):
        del graph.node[i]
    used = set[str]().union(*map(uses, graph.node))
    keep(graph.output, lambda value: value.name not in lost)
    keep(graph.value_info, lambda value: value.name not in lost)
    dangling = taken - used - {"", *(value.name for value in graph.output)}
    ends = [name for node in graph.node for name in node.output if name in dangling]
    graph.output.extend(port(name, values[name], False) for name in ends if name in values)
    for name in sorted(lost & used - {""}):
        if as_constants and values[name].dtype.kind != "f":  # sizes and axes must be known
            graph.initializer.append(numpy_helper.from_array(values[name], name))
        else:
            graph.input.append(port(name, values[name], True))


def drop_output(index: int, model: Any) -> None:
    del model.graph.output[index]


def bypass(place: int, index: int, way: int | str, model: Any) -> None:
    """A node gives way to its inputs from one on, or to one of its branches."""
    graph = list(graphs(model.graph))[place]
    node, later = graph.node[index], list(graph.node[index + 1 :])
    nodes = []
    if isinstance(way, str):
        arm = helper.get_node_attr_value(node, way)
        nodes, sources = list(arm.node), [value.name for value in arm.output]
        graph.initializer.extend(arm.initializer)
    else:
        sources = node.input[way:]
    renamed = dict(zip(node.output, sources, strict=False))
    for value in graph.output:
        if value.name in renamed:
            nodes.append(helper.make_node("Identity", [renamed.pop(value.name)], [value.name]))
    del graph.node[index:]
    graph.node.extend(nodes + later)
    for user in (user for inner in graphs(graph) for user in inner.node):
        user.input[:] = [renamed.get(name, name) for name in user.input]


def inline(model: Any) -> None:
    model.CopyFrom(onnx.inliner.inline_local_functions(model))


def edits_of(model: Any, values: Values) -> Iterator[Edit]:
    yield inline
    count = size = len(model.graph.node)
    while size > 1:
        size = (size + 1) // 2
        for first in range(0, count, size):
            chunk = range(first, first + size)
            for gone in (chunk.__contains__, lambda i, chunk=chunk: i not in chunk):
                yield from (partial(cut, values, gone, constants) for constants in (True, False))
    yield from (partial(drop_output, i) for i in range(len(model.graph.output)))
    for place, graph in enumerate(graphs(model.graph)):
        for i, node in enumerate(graph.node):
            arms = ["then_branch", "else_branch"] if node.op_type == "If" else []
            yield from (partial(bypass, place, i, way) for way in [*arms, *range(len(node.input))])


def weight(model: Any) -> tuple[int, int, int]:
    kinds = [node.op_type for graph in graphs(model.graph) for node in graph.node]
    return len(model.functions), 2 * len(kinds) - kinds.count("Identity"), len(model.graph.output)


@functools.lru_cache(maxsize=1)
def prepare(text: str, given: str, runs_model: bool) -> tuple[Any, Values, list[Edit], set[int]]:
    model = parse(text)
    names = [value.name for value in free_inputs(model)]
    values = dict(zip(names, from_wire(json.loads(given)), strict=False))
    record(model, values, runs_model)
    return model, values, list(edits_of(model, values)), set()


def edit(item: Message) -> Message:
    """The last edit is to the same model as text, which may lose what the failure needs."""
    is_text = item["text"].startswith("<")
    given = json.dumps(item.get("input", []))
    model, values, edits, seen = prepare(item["text"], given, item["runs_model"])
    if not item["first"]:
        seen.clear()
    for number in range(item["first"], len(edits) + 1):
        draft = onnx.ModelProto.FromString(model.SerializeToString())
        with contextlib.suppress(Exception):  # most edits give no valid model
            if number < len(edits):
                edits[number](draft)
                keep_named(draft.graph.input, prune(draft.graph))
                if weight(draft) >= weight(model) or not draft.graph.output:
                    continue
            elif is_text or model.ByteSize() > MOST_BYTES_AS_TEXT:
                break
            text = onnx.printer.to_text(draft) if is_text or number == len(edits) else encode(draft)
            if hash(text) not in seen:
                seen.add(hash(text))
                verify(draft := parse(text))
                arrays = [values[value.name] for value in free_inputs(draft)]
                return {**describe(draft, text, arrays, {}), "edit": number}
    return {}
