"""What the passes of fx_wrong.py and fx_sound.py share."""

from typing import NamedTuple

import torch
from torch.fx import Node

aten = torch.ops.aten
RESHAPES = (aten.view.default, aten._unsafe_view.default, aten.expand.default, aten.clone.default)
PRODUCTS = (aten.mm.default, aten.bmm.default)


def is_call(node, *targets):
    return isinstance(node, Node) and node.op == "call_function" and node.target in targets


def calls(gm, *targets):
    return [node for node in gm.graph.nodes if is_call(node, *targets)]


def shape(node):
    """None unless it is a tensor whose sizes are all known."""
    value = node.meta.get("val") if isinstance(node, Node) else None
    is_static = torch.is_tensor(value) and all(type(size) is int for size in value.shape)
    return value.shape if is_static else None


def writes(gm):
    return any(getattr(getattr(n.target, "_schema", 0), "is_mutable", 0) for n in gm.graph.nodes)


def replace(node, target, *args, **kwargs):
    with node.graph.inserting_before(node):
        new = node.graph.call_function(target, args, kwargs)
    node.replace_all_uses_with(new, propagate_meta=True)
    node.graph.erase_node(node)
    return new


def same_elements(node):
    """Looks through the reshapes with which a product's batch axes are merged and split."""
    while is_call(node, *RESHAPES) and shape(node) and shape(node.args[0]):
        before, after = shape(node.args[0]), shape(node)
        if before[-2:] != after[-2:] or before.numel() != after.numel():
            break
        node = node.args[0]
    return node


class Attention(NamedTuple):
    result: Node
    scores: Node
    scale: float
    is_last_axis: bool

    def fuse(self, scale):
        graph, (queries, keys) = self.result.graph, self.scores.args
        with graph.inserting_before(self.result):
            keys = graph.call_function(aten.transpose.int, (keys, -1, -2))
        target = aten.scaled_dot_product_attention.default
        replace(self.result, target, queries, keys, self.result.args[1], scale=scale)


def attention(gm):
    """softmax(q @ k * scale) @ v."""
    for result in calls(gm, *PRODUCTS):
        softmax = same_elements(result.args[0])
        if not is_call(softmax, aten._softmax.default) or not shape(softmax) or writes(gm):
            continue
        scaled, axis, _ = softmax.args
        if is_call(scaled, aten.mul.Tensor, aten.div.Tensor) and type(scaled.args[1]) is float:
            scores, number = same_elements(scaled.args[0]), scaled.args[1]
            if is_call(scores, result.target) and shape(scores) == shape(result.args[0]):
                scale = number if scaled.target is aten.mul.Tensor else 1 / number
                yield Attention(result, scores, scale, axis in (-1, len(shape(softmax)) - 1))


class RmsNorm(NamedTuple):
    result: Node
    x: Node
    epsilon: float
    is_last_axis: bool

    def fuse(self, epsilon):
        replace(self.result, aten.rms_norm.default, self.x, shape(self.x)[-1:], None, epsilon)


def is_square_of(node, x):
    return (is_call(node, aten.pow.Tensor_Scalar) and node.args == (x, 2)) or (
        is_call(node, aten.mul.Tensor) and node.args == (x, x)
    )


def rms_norm(gm):
    """x * rsqrt(mean(x ** 2, keepdim=True) + epsilon)."""
    for result in calls(gm, aten.mul.Tensor):
        x, root = result.args
        if not is_call(root, aten.rsqrt.default) or not is_call(root.args[0], aten.add.Tensor):
            continue
        mean, epsilon = root.args[0].args
        if not is_call(mean, aten.mean.dim) or type(epsilon) is not float or root.args[0].kwargs:
            continue
        if (
            mean.args[2:] == (True,)
            and is_square_of(mean.args[0], x)
            and shape(x)
            and not writes(gm)
        ):
            yield RmsNorm(result, x, epsilon, mean.args[1] in ([-1], [len(shape(x)) - 1]))
