"""The graph that make_fx gives for a function, from one run on real tensors.

make_fx works out each op's result again on fake tensors, which takes several times as long.
"""

import operator
from typing import Any
from unittest.mock import patch

import torch
from torch.fx import Graph, GraphModule, Node
from torch.fx._lazy_graph_module import _LazyGraphModule
from torch.fx.node import map_aggregate
from torch.fx.passes.shape_prop import _extract_tensor_metadata
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils.weak import WeakIdKeyDictionary

DEPENDS_ON_DATA = {torch.Tag.data_dependent_output, torch.Tag.dynamic_output_shape}


class NeedsMakeFx(BaseException):
    """The graph would hold for these values alone, or has graphs inside."""


def depends_on_data(func: Any, args: Any) -> bool:
    if func is torch.ops.aten.index.Tensor:
        return any(index is not None and index.dtype is torch.bool for index in args[1])
    return not isinstance(func, torch._ops.OpOverload) or not DEPENDS_ON_DATA.isdisjoint(func.tags)


class Recorder(TorchDispatchMode):  # type: ignore[misc]
    supports_higher_order_operators = True

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        return False

    def __init__(self) -> None:
        from torch.fx.experimental.symbolic_shapes import ShapeEnv

        super().__init__()
        self.graph = Graph()
        self.fake_mode = torch._subclasses.FakeTensorMode(
            allow_non_fake_inputs=True, shape_env=ShapeEnv(), static_shapes=True
        )
        self.constants: dict[str, Any] = {}
        self.nodes = WeakIdKeyDictionary()  # a factory would detach a result that is held here
        self.storages: dict[Any, Any] = {}

    def fake(self, value: Any) -> Any:
        if not isinstance(value, torch.Tensor):
            return value
        real = value.untyped_storage()
        if real not in self.storages:
            self.storages[real] = torch.UntypedStorage(real.nbytes(), device="meta")
        place = self.storages[real], value.storage_offset(), value.shape, value.stride()
        meta = torch.empty(0, dtype=value.dtype, device="meta").set_(*place)
        return torch._subclasses.FakeTensor(self.fake_mode, meta, value.device)

    def track(self, node: Node, value: Any) -> Node:
        if isinstance(value, (tuple, list)):
            items = [
                self.graph.call_function(operator.getitem, (node, i)) for i in range(len(value))
            ]
            fakes = [self.track(*pair).meta["val"] for pair in zip(items, value, strict=True)]
            node.meta["val"] = tuple(fakes) if isinstance(value, tuple) else fakes
            return node
        node.meta["val"] = self.fake(value)
        if isinstance(value, torch.Tensor):
            node.meta["tensor_meta"] = _extract_tensor_metadata(value)
            self.nodes[value] = node
        return node

    def operand(self, value: Any) -> Any:
        if not isinstance(value, torch.Tensor):
            return value
        if node := self.nodes.get(value):
            return node
        name = f"_tensor_constant{len(self.constants)}"
        self.constants[name] = value.clone()
        return self.track(self.graph.get_attr(name), value)

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if depends_on_data(func, args):
            raise NeedsMakeFx
        if func is torch.ops.aten.lift_fresh.default:
            func = torch.ops.aten.lift_fresh_copy.default
        operands = map_aggregate((args, kwargs or {}), self.operand)
        result = func(*args, **(kwargs or {}))
        self.track(
            self.graph.call_function(func, *operands, name=func.overloadpacket.__name__), result
        )
        return result


def record(function: Any, tensors: list[Any]) -> GraphModule | None:
    """None if only make_fx can trace it. The function may write to the tensors."""
    recorder = Recorder()
    for index, tensor in enumerate(tensors):
        recorder.track(recorder.graph.placeholder(f"arg{index}_1"), tensor)
    try:
        # Attention's modules take no fused short cut if they see a tracer, as they do make_fx.
        with recorder, patch.object(torch.backends.mha, "_is_fastpath_enabled", False):
            results = function(*tensors)
    except NeedsMakeFx:
        return None
    recorder.graph.output(map_aggregate(results, recorder.operand))
    root = torch.nn.Module()
    for name, constant in recorder.constants.items():
        root.register_buffer(name, constant)
    return _LazyGraphModule(root, recorder.graph)
