"""PyTorch's own passes on graphs of ATen ops."""

from typing import Any

import torch
from passfuzz_fx import fake_inputs, fake_mode_of
from torch.fx import GraphModule, Interpreter


def retrace(gm: GraphModule, wrap: Any = None, decompositions: Any = None) -> GraphModule:
    from torch.fx.experimental.proxy_tensor import make_fx

    def run(*arguments: Any) -> Any:
        return Interpreter(gm).run(*arguments)

    with torch._guards.tracing(torch._guards.TracingContext(fake_mode_of(gm))):
        trace = make_fx(
            wrap(run) if wrap else run, decompositions, "fake", _allow_non_fake_inputs=True
        )
        return trace(*fake_inputs(gm))


def functionalize(gm: GraphModule) -> GraphModule:
    return retrace(gm, torch.func.functionalize)


def functional(gm: GraphModule) -> GraphModule:
    schemas = [getattr(node.target, "_schema", None) for node in gm.graph.nodes]
    return functionalize(gm) if any(schema and schema.is_mutable for schema in schemas) else gm


def dce(gm: GraphModule) -> None:
    gm.graph.eliminate_dead_code()


def decompose(gm: GraphModule) -> GraphModule:
    return retrace(
        functional(gm), decompositions=torch._decomp._core_aten_decompositions_post_autograd()
    )


def decompose_for_inductor(gm: GraphModule) -> GraphModule:
    from torch._inductor.decomposition import select_decomp_table

    return retrace(functional(gm), decompositions=select_decomp_table())


def cse(gm: GraphModule) -> GraphModule:
    from torch._functorch.compile_utils import fx_graph_cse

    gm = functional(gm)
    return GraphModule(gm, fx_graph_cse(gm.graph))


def constant_fold(gm: GraphModule) -> GraphModule:
    from torch._inductor import constant_folding

    gm = functional(gm)
    constant_folding.constant_fold(gm)
    return gm


def reinplace(gm: GraphModule) -> GraphModule:
    from torch.fx.passes.reinplace import reinplace as run

    gm = functional(gm)
    samples = [torch.empty_strided(*hinted(x), dtype=x.dtype) for x in fake_inputs(gm)]
    return run(gm, *samples)


def hinted(fake: Any) -> list[list[int]]:
    lists = fake.shape, fake.stride()
    return [[n if type(n) is int else n.node.hint for n in numbers] for numbers in lists]


def inductor_passes(gm: GraphModule, with_post_grad: bool) -> GraphModule:
    from torch._inductor import compile_fx
    from torch._inductor.virtualized import V

    gm = decompose_for_inductor(gm)
    mode = fake_mode_of(gm)
    with V.set_fake_mode(mode), torch._guards.tracing(torch._guards.TracingContext(mode)):
        gm = compile_fx._recursive_joint_graph_passes(gm)
        if with_post_grad:
            compile_fx.view_to_reshape(gm)
            with torch.no_grad():
                compile_fx.fake_tensor_prop(gm, fake_inputs(gm))
            compile_fx._recursive_post_grad_passes(gm, is_inference=True)
    return gm


def export(gm: GraphModule) -> GraphModule:
    gm.recompile()
    samples = tuple(torch.empty_strided(*hinted(x), dtype=x.dtype) for x in fake_inputs(gm))
    return torch.export.export(gm, samples).module(check_guards=False)


STOCK_PASSES: dict[str, Any] = {
    "dce": dce,
    "functionalize": functionalize,
    "decompose": decompose,
    "decompose-for-inductor": decompose_for_inductor,
    "cse": cse,
    "constant-fold": constant_fold,
    "reinplace": reinplace,
    "joint-graph": lambda gm: inductor_passes(gm, False),
    "post-grad": lambda gm: inductor_passes(gm, True),
    "export": export,
}
