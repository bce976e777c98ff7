"""Ten sound passes on graphs of ATen ops. Most of them change how floats round."""

import torch
from fx_graphs import aten, attention, calls, is_call, replace, rms_norm, shape, writes


def is_float(node):
    return node.meta["val"].is_floating_point()


def laid_out_as_before(gm):
    """A fused op may give other strides, of which no view can be taken."""
    for node in calls(gm, aten.view.default, aten._unsafe_view.default):
        node.target = aten.reshape.default


def remove_dead_code(gm):
    gm.graph.eliminate_dead_code()


def merge_equal_nodes(gm):
    """Only where nothing is written, and no result can come to share storage."""
    returned, seen = set(gm.graph.output_node().all_input_nodes), {}
    for node in reversed(gm.graph.nodes):
        schema = getattr(node.target, "_schema", None)
        if node in returned and not (schema and not any(r.alias_info for r in schema.returns)):
            returned.update(node.all_input_nodes)
        elif node in returned and node.target is aten._unsafe_view.default:
            returned.add(node.args[0])
    for node in [] if writes(gm) else gm.graph.nodes:
        if isinstance(node.target, torch._ops.OpOverload) and node not in returned:
            first = seen.setdefault(repr((node.target, node.args, node.kwargs)), node)
            if first is not node:
                node.replace_all_uses_with(first)


def fuse_addmm(gm):
    for node in calls(gm, aten.add.Tensor):
        product, bias = node.args
        if not (is_call(product, aten.mm.default) and shape(bias) and not writes(gm)):
            continue
        if shape(node) and shape(product) == shape(node):
            replace(node, aten.addmm.default, bias, *product.args, beta=node.kwargs.get("alpha", 1))
            laid_out_as_before(gm)


def fuse_silu(gm):
    for node in calls(gm, aten.mul.Tensor):
        x, gate = node.args
        if is_call(gate, aten.sigmoid.default) and gate.args[0] is x and not writes(gm):
            replace(node, aten.silu.default, x)
            laid_out_as_before(gm)


def fuse_rms_norm(gm):
    for found in rms_norm(gm):
        if found.is_last_axis:
            found.fuse(found.epsilon)
            laid_out_as_before(gm)


def fuse_attention(gm):
    for found in attention(gm):
        if found.is_last_axis:
            found.fuse(found.scale)
            laid_out_as_before(gm)


def merge_permutations(gm):
    for node in calls(gm, aten.permute.default):
        inner, axes = node.args
        if is_call(inner, aten.permute.default):
            node.args = (inner.args[0], [inner.args[1][axis] for axis in axes])


def multiply_by_reciprocal(gm):
    for node in calls(gm, aten.div.Tensor):
        x, divisor = node.args
        if type(divisor) is float and 1e-3 < abs(divisor) < 1e3 and is_float(x):
            replace(node, aten.mul.Tensor, x, 1 / divisor)


def subtract_in_place_of_negating(gm):
    for node in calls(gm, aten.add.Tensor):
        x, negated = node.args
        if is_call(negated, aten.neg.default) and is_float(node) and not writes(gm):
            replace(node, aten.sub.Tensor, x, negated.args[0], **node.kwargs)
            laid_out_as_before(gm)


def expand_softmax(gm):
    for node in calls(gm, aten._softmax.default):
        x, axis, _ = node.args
        if shape(x) and shape(x).numel():
            call = gm.graph.call_function
            with gm.graph.inserting_before(node):
                most = call(aten.amax.default, (x, [axis], True))
                powers = call(aten.exp.default, (call(aten.sub.Tensor, (x, most)),))
                total = call(aten.sum.dim_IntList, (powers, [axis], True))
                shares = call(aten.div.Tensor, (powers, total))
            replace(node, aten.clone.default, shares, memory_format=torch.contiguous_format)


PASSES = {
    function.__name__.replace("_", "-"): function
    for function in (
        remove_dead_code,
        merge_equal_nodes,
        fuse_addmm,
        fuse_silu,
        fuse_rms_norm,
        fuse_attention,
        merge_permutations,
        multiply_by_reciprocal,
        subtract_in_place_of_negating,
        expand_softmax,
    )
}
