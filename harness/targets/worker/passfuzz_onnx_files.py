"""Loads users' ONNX models, and describes them for the reader in onnx/read/.

A case holds a model as its text, or else as Base64. A tensor is described as an array of wire.h.
"""

import base64
import json
import math
import os
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import onnx
import onnx.inliner
from onnx import external_data_helper, helper, numpy_helper
from passfuzz_graphs import DTYPES, from_wire
from passfuzz_worker import Message

MOST_BYTES = 256 << 20
MOST_WEIGHTS = 1 << 24
FIRST_OPSET = 7  # before it, ops broadcast in another way
TEXT_START = re.compile(rb"(\xef\xbb\xbf)?(\s|#.*\n)*<")
INPUT_KEY = "passfuzz.input"
ELEMS = {name: elem for elem, name in DTYPES.items()}
# The reader has these itself. Every other op that ONNX defines as a function is replaced by that.
OWN_OPS = """CastLike Clip Gelu Gemm GreaterOrEqual LayerNormalization LessOrEqual LogSoftmax Range
    ReduceLogSumExp Relu Softmax Softplus"""


class Invalid(Exception):
    """The file is no model that passfuzz takes."""


def parse(text: str) -> Any:
    if text.startswith("<"):
        return onnx.parser.parse_model(text)
    return onnx.load_from_string(base64.b64decode(text))


def encode(model: Any) -> str:
    return base64.encodebytes(model.SerializeToString()).decode()


def graphs(graph: Any) -> Iterator[Any]:
    yield graph
    for node in graph.node:
        for attribute in node.attribute:
            if attribute.HasField("g"):
                yield from graphs(attribute.g)


def free_inputs(model: Any) -> list[Any]:
    """An input that has an initializer keeps that value."""
    given = {tensor.name for tensor in model.graph.initializer}
    return [value for value in model.graph.input if value.name not in given]


def tensors(model: Any) -> list[Any]:
    return list(external_data_helper._get_all_tensors(model))


def load(path: str) -> Any:
    if not os.path.isfile(path):
        raise Invalid("it is no file" if os.path.exists(path) else "there is no such file")
    if os.path.getsize(path) > MOST_BYTES:
        raise Invalid(f"it is larger than the limit of {MOST_BYTES >> 20} MiB")
    with open(path, "rb") as file:
        data = file.read()
    if not data:
        raise Invalid("it is empty")
    if data.startswith(b"version https://git-lfs"):
        raise Invalid("it is a pointer of Git LFS; `git lfs pull` fetches the model")
    try:
        is_text = TEXT_START.match(data)
        text = data.decode("utf-8-sig", errors="replace") if is_text else ""
        model = onnx.parser.parse_model(text) if is_text else onnx.load_from_string(data)
    except Exception as error:
        cause = " ".join(
            part.decode(errors="replace") if isinstance(part, bytes) else str(part)
            for part in error.args
        )
        raise Invalid(f"it is no ONNX model, or is cut short: {cause}") from None
    if (count := sum(math.prod(tensor.dims) for tensor in tensors(model))) > MOST_WEIGHTS:
        raise Invalid(f"it has {count:,} weights, and the limit is {MOST_WEIGHTS:,}")
    try:
        external_data_helper.load_external_data_for_model(model, os.path.dirname(path) or ".")
    except Exception as error:
        raise Invalid(f"its external data cannot be read: {error}") from None
    return model


def verify(model: Any) -> None:
    if any(map(external_data_helper.uses_external_data, tensors(model))):
        raise Invalid("it names external data, which only a file may")
    try:
        onnx.checker.check_model(model, full_check=True)
    except Exception as error:
        raise Invalid(f"ONNX's checker refuses it: {str(error).strip()}") from None


def to_wire(array: Any) -> list[Any]:
    elem = ELEMS.get(array.dtype.name)
    return [elem or array.dtype.name, array.tobytes().hex() if elem else "", list(array.shape)]


def saved_input(model: Any, path: str) -> list[Any] | None:
    """The one that a reduction has noted, or else that of ONNX's folders of test data."""
    noted = [item.value for item in model.metadata_props if item.key == INPUT_KEY]
    folder = os.path.join(os.path.dirname(path), "test_data_set_0")
    files = [f"{folder}/input_{i}.pb" for i in range(len(free_inputs(model)))]
    try:
        if noted:
            return from_wire(json.loads(noted[0]))
        if os.path.isdir(folder):
            return [numpy_helper.to_array(onnx.load_tensor(file)) for file in files]
    except Exception as error:
        raise Invalid(f"its saved input cannot be read: {error}") from None
    return None


def describe_params(model: Any, shapes: list[Any] | None, size: int) -> list[Any]:
    """Without `shapes`, each open size is `size`, or else the next from 2 on."""
    params, symbols = [], dict[str, int]()
    inputs = free_inputs(model)
    if shapes is not None and len(shapes) != len(inputs):
        raise Invalid(f"it has {len(inputs)} inputs, and not {len(shapes)}")
    for i, value in enumerate(inputs):
        kind, shape = value.type.tensor_type, list[int]()
        for dim in kind.shape.dim:
            if dim.HasField("dim_value") and dim.dim_value >= 0:
                shape.append(dim.dim_value)
                continue
            given = shapes[i][len(shape) :] if shapes else []
            chosen = given[0] if given else size or 2 + len(symbols) % 4
            shape.append(symbols.setdefault(dim.dim_param or f"{i} {len(shape)}", chosen))
        if shapes and kind.elem_type and shape != list(shapes[i]):
            raise Invalid(f"its input '{value.name}' cannot have the shape {list(shapes[i])}")
        name = helper.tensor_dtype_to_np_dtype(kind.elem_type).name if kind.elem_type else ""
        params.append([ELEMS.get(name, name or f"of the input '{value.name}'"), None, shape])
    return params


def describe_attribute(attribute: Any, opset: int) -> Any:
    value, kinds = helper.get_attribute_value(attribute), onnx.AttributeProto
    if attribute.type == kinds.GRAPH:
        return describe_graph(value, opset, value.input)
    if attribute.type == kinds.TENSOR:
        return to_wire(numpy_helper.to_array(value))
    if attribute.type in (kinds.INT, kinds.INTS):
        return to_wire(np.array(value, np.int64))
    if attribute.type in (kinds.FLOAT, kinds.FLOATS):
        return to_wire(np.array(value, np.float32))
    return value.decode(errors="replace") if attribute.type == kinds.STRING else None


def describe_node(node: Any, opset: int) -> Message:
    """Under "named" are its attributes with their defaults, and the indices of its inputs."""
    described = {
        "name": "".join(node.output[:1]),
        "inputs": [*node.input],
        "outputs": [*node.output],
    }
    if node.domain not in ("", "ai.onnx"):
        return {**described, "op": f"{node.domain}.{node.op_type}"}
    schema = onnx.defs.get_schema(node.op_type, opset)
    named: Message = {formal.name: i for i, formal in enumerate(schema.inputs)}
    defaults = [
        item.default_value for item in schema.attributes.values() if item.default_value.type
    ]
    named.update(
        (item.name, describe_attribute(item, opset)) for item in [*defaults, *node.attribute]
    )
    return {**described, "op": node.op_type, "version": schema.since_version, "named": named}


def describe_graph(graph: Any, opset: int, inputs: list[Any]) -> Message:
    if graph.sparse_initializer:
        raise NotImplementedError("it has a sparse initializer")
    return {
        "inputs": [value.name for value in inputs],
        "initializers": [[t.name, to_wire(numpy_helper.to_array(t))] for t in graph.initializer],
        "nodes": [describe_node(node, opset) for node in graph.node],
        "outputs": [value.name for value in graph.output],
    }


def describe(model: Any, text: str, arrays: list[Any] | None, item: Message) -> Message:
    shapes = item.get("shapes") if arrays is None else [array.shape for array in arrays]
    params = describe_params(model, shapes, item.get("size", 0))
    if arrays is not None and [p[0] for p in params] != [to_wire(a)[0] for a in arrays]:
        raise Invalid("its saved input has other element types than it takes")
    reply = {
        "text": text,
        "params": params if arrays is None else [to_wire(array) for array in arrays],
        "has_free_sizes": shapes is None and describe_params(model, None, 1) != params,
    }
    try:
        opset = max(item.version for item in model.opset_import if item.domain in ("", "ai.onnx"))
        if opset < FIRST_OPSET:
            raise NotImplementedError(f"its opset is {opset}, and the first known is {FIRST_OPSET}")
        own = [("", name) for name in OWN_OPS.split()]
        plain = onnx.inliner.inline_selected_functions(model, own, True, True)
        return {**reply, "graph": describe_graph(plain.graph, opset, free_inputs(plain))}
    except Exception as error:
        return {**reply, "unreadable": str(error)}


def read(item: Message) -> Message:
    path = item.get("path")
    try:
        model = load(path) if path else parse(item["text"])
        verify(model)
        arrays = saved_input(model, path) if path and "shapes" not in item else None
        return describe(model, encode(model) if path else "", arrays, item)
    except (Invalid, OSError) as error:
        return {"invalid": str(error)}


def save(item: Message) -> Message:
    model = parse(item["text"])
    notes = {note.key: note.value for note in model.metadata_props if note.key != INPUT_KEY}
    if "input" in item:
        notes[INPUT_KEY] = json.dumps([array[:3] for array in item["input"]])
    helper.set_model_props(model, notes)
    return {"bytes": model.SerializeToString().hex()}


def node_count(model: Any) -> int:
    return sum(
        len(inner.node) for outer in (model.graph, *model.functions) for inner in graphs(outer)
    )
