"""Twenty wrong passes on graphs of ATen ops, each of a kind that public bug reports describe.

Each is right on the graphs that its author had in mind. Its docstring says what it overlooks.
"""

import operator

import torch
from fx_graphs import aten, attention, calls, is_call, replace, rms_norm, shape, writes

TRANSPOSES = (aten.permute.default, aten.transpose.int, aten.t.default)


def addmm_ignores_alpha(gm):
    """c + alpha * (a @ b) becomes addmm, without its alpha."""
    for node in calls(gm, aten.add.Tensor):
        bias, product = node.args
        if is_call(product, aten.mm.default) and shape(product) == shape(node) and not writes(gm):
            replace(node, aten.addmm.default, bias, *product.args)


def linear_takes_any_bias(gm):
    """A bias with as many elements as a row is taken for a row, though it may be a column."""
    for node in calls(gm, aten.add.Tensor):
        product, bias = node.args
        if not is_call(product, aten.mm.default) or node.kwargs or writes(gm):
            continue
        if (
            shape(bias)
            and shape(bias).numel() == shape(product)[1]
            and shape(node) == shape(product)
        ):
            with gm.graph.inserting_before(node):
                row = gm.graph.call_function(aten.reshape.default, (bias, [-1]))
            replace(node, aten.addmm.default, row, *product.args)


def attention_ignores_scale(gm):
    """The fused attention always has the default scale."""
    for found in attention(gm):
        if found.is_last_axis:
            found.fuse(scale=None)


def attention_ignores_axis(gm):
    """A softmax over the queries is fused as one over the keys."""
    for found in attention(gm):
        found.fuse(scale=found.scale)


def rms_norm_ignores_axis(gm):
    """A mean over any axis is taken for one over the last."""
    for found in rms_norm(gm):
        found.fuse(found.epsilon)


def rms_norm_fixes_epsilon(gm):
    """The fused norm has its own epsilon."""
    for found in rms_norm(gm):
        if found.is_last_axis:
            found.fuse(1e-5)


def silu_of_two_values(gm):
    """x * sigmoid(y) becomes silu(x)."""
    for node in calls(gm, aten.mul.Tensor):
        x, gate = node.args
        if is_call(gate, aten.sigmoid.default) and shape(x) == shape(gate) and not writes(gm):
            replace(node, aten.silu.default, x)


def gelu_drops_approximation(gm):
    """Every gelu is lowered to the exact one."""
    for node in calls(gm, aten.gelu.default):
        node.kwargs = {}


def batch_norm_fold_forgets_users(gm):
    """The norm is folded into the convolution's weights, though others use the convolution."""
    for norm in calls(gm, aten.native_batch_norm.default):
        conv, scale, shift, mean, variance, training, _, epsilon = norm.args
        if not is_call(conv, aten.convolution.default) or training or writes(gm):
            continue
        if any(user.args[1] != 0 and user.users for user in norm.users):
            continue
        call = gm.graph.call_function
        with gm.graph.inserting_before(norm):
            factor = call(aten.rsqrt.default, (call(aten.add.Tensor, (variance, epsilon)),))
            factor = call(aten.mul.Tensor, (factor, scale)) if scale else factor
            column = call(aten.reshape.default, (factor, [-1] + [1] * (len(shape(conv)) - 1)))
            weights = call(aten.mul.Tensor, (conv.args[1], column))
            bias = call(aten.neg.default, (mean,))
            bias = call(aten.add.Tensor, (bias, conv.args[2])) if conv.args[2] else bias
            bias = call(aten.mul.Tensor, (bias, factor))
            bias = call(aten.add.Tensor, (bias, shift)) if shift else bias
            folded = call(aten.convolution.default, (conv.args[0], weights, bias, *conv.args[3:]))
        conv.replace_all_uses_with(folded, lambda user, folded=folded: user > folded)
        for user in norm.users:
            user.replace_all_uses_with(folded)


def pad_folds_into_convolution(gm):
    """Padding with any value becomes the convolution's own, which is zero."""
    for conv in calls(gm, aten.convolution.default):
        pad, own = conv.args[0], conv.args[4]
        if not is_call(pad, aten.constant_pad_nd.default) or writes(gm):
            continue
        widths = [*pad.args[1], *[0] * 2 * len(own)]
        low, high = widths[::2], widths[1::2]
        if low == high and min(low) >= 0 and not any(low[len(own) :]):
            conv.update_arg(0, pad.args[0])
            conv.update_arg(4, [a + b for a, b in zip(own, low[: len(own)][::-1], strict=True)])


def transpose_of_same_shape(gm):
    """A transposition that keeps the shape is taken for none."""
    for node in calls(gm, *TRANSPOSES):
        if shape(node) == shape(node.args[0]) and not writes(gm):
            node.replace_all_uses_with(node.args[0])


def flips_cancel(gm):
    """Two flips cancel, whatever their axes."""
    for node in calls(gm, aten.flip.default):
        if is_call(node.args[0], aten.flip.default) and not writes(gm):
            replace(node, aten.clone.default, node.args[0].args[0])


def cat_of_slices(gm):
    """Slices of one tensor that add up to its shape are taken to be in order."""
    for node in calls(gm, aten.cat.default):
        parts = node.args[0]
        if all(is_call(part, aten.slice.Tensor) for part in parts) and not writes(gm):
            whole = parts[0].args[0]
            if all(part.args[0] is whole for part in parts) and shape(whole) == shape(node):
                replace(node, aten.clone.default, whole)


def casts_cancel(gm):
    """A conversion there and back is dropped, even through an integer."""
    for node in calls(gm, aten._to_copy.default):
        inner = node.args[0]
        if not (is_call(inner, aten._to_copy.default) and not writes(gm)):
            continue
        if inner.args[0].meta["val"].dtype == node.meta["val"].dtype:
            replace(node, aten.clone.default, inner.args[0])


def division_becomes_shift(gm):
    """A shift rounds a negative quotient down, and not toward zero."""
    for node in calls(gm, aten.div.Tensor_mode):
        x, divisor = node.args
        if not (type(divisor) is int and divisor in (2, 4, 8, 16, 32)):
            continue
        if not node.meta["val"].is_floating_point():
            replace(node, aten.bitwise_right_shift.Tensor_Scalar, x, divisor.bit_length() - 1)


def added_zero_is_no_copy(gm):
    """x + 0 and x * 1 become x, which may be written later."""
    for target, neutral in ((aten.add.Tensor, 0), (aten.mul.Tensor, 1)):
        for node in calls(gm, target):
            x, number = node.args
            if not (number == neutral and all(user.op != "output" for user in node.users)):
                continue
            if x.meta["val"].dtype == node.meta["val"].dtype:
                node.replace_all_uses_with(x)


def cse_across_writes(gm):
    """Equal nodes are merged, though an operand is written between them."""
    seen = {}
    for node in gm.graph.nodes:
        if isinstance(node.target, torch._ops.OpOverload) and not node.is_impure():
            first = seen.setdefault(repr((node.target, node.args, node.kwargs)), node)
            if not (first is not node and node.args and "empty" not in str(node.target)):
                continue
            if not any(user.is_impure() for user in (*node.users, *first.users)):
                node.replace_all_uses_with(first)


def dce_drops_writes(gm):
    """A write to a view has no users, and is removed."""
    for node in reversed(gm.graph.nodes):
        if not (node.op == "call_function" and not node.users):
            continue
        if not (node.all_input_nodes and node.all_input_nodes[0].op == "placeholder"):
            gm.graph.erase_node(node)


def in_place_on_a_view(gm):
    """An op overwrites an operand that has no other user, but is a view of one that has."""
    for node in calls(gm, aten.mul.Tensor):
        x = node.args[0]
        if x.op != "call_function" or x.target is operator.getitem or len(x.users) > 1:
            continue
        if not (shape(x) == shape(node) and x.meta["val"].dtype == node.meta["val"].dtype):
            continue
        if 0 not in x.meta["val"].stride():
            node.target = aten.mul_.Tensor


def sinking_leaves_stale_shapes(gm):
    """An activation is moved before a transposition, and keeps its old metadata."""
    for node in calls(
        gm, aten.relu.default, aten.sigmoid.default, aten.tanh.default, aten.neg.default
    ):
        moved = node.args[0]
        if is_call(moved, *TRANSPOSES) and len(moved.users) == 1 and not writes(gm):
            node.replace_all_uses_with(moved)
            node.args = (moved.args[0],)
            moved.update_arg(0, node)
            node.append(moved)


PASSES = {
    function.__name__.replace("_", "-"): function
    for function in list(globals().values())
    if getattr(function, "__module__", "") == __name__
}
