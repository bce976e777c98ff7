"""An FX pass with a bug, for the tutorial in fx-pass.md."""

import torch
from torch.fx import GraphModule, Node

aten = torch.ops.aten


def is_call(node: object, target: object) -> bool:
    return isinstance(node, Node) and node.target is target and not node.kwargs


def is_square(node: Node, x: Node) -> bool:
    return (is_call(node, aten.mul.Tensor) and node.args == (x, x)) or (
        is_call(node, aten.pow.Tensor_Scalar) and node.args == (x, 2)
    )


def fuse_rms_norm(gm: GraphModule) -> None:
    """Turns x * rsqrt(mean(x * x) + epsilon) into one op."""
    graph = gm.graph
    if any(node.op == "call_function" and node.is_impure() for node in graph.nodes):
        return  # a write might come between the ops
    for node in graph.find_nodes(op="call_function", target=aten.mul.Tensor):
        x, root = node.args
        if not is_call(root, aten.rsqrt.default) or not is_call(root.args[0], aten.add.Tensor):
            continue
        mean, epsilon = root.args[0].args
        if not is_call(mean, aten.mean.dim) or type(epsilon) is not float:
            continue
        if mean.args[2:] == (True,) and is_square(mean.args[0], x):
            width = x.meta["val"].shape[-1]
            if type(width) is int and x.meta["val"].is_contiguous():
                node.target, node.args = aten.rms_norm.default, (x, [width], None, epsilon)


PASSES = {"fuse-rms-norm": fuse_rms_norm}
