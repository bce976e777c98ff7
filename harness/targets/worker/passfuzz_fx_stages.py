"""A back end for torch.compile that runs passes at their stages."""

import inspect
from contextlib import ExitStack
from functools import partial
from typing import Any

import torch
from passfuzz_fx import CHANGED, Checked, Runner, fake_inputs, fake_mode_of
from torch.fx import GraphModule


def adopt(gm: GraphModule, other: GraphModule) -> None:
    """Inductor's hooks cannot return a graph, so the nodes of a new one move into the old."""
    graph, output = gm.graph, gm.graph.output_node()
    old = [node for node in graph.nodes if node.op not in ("placeholder", "output")]
    inputs = (graph.find_nodes(op="placeholder") for graph in (other.graph, graph))
    with graph.inserting_before(output):
        output.args = (graph.graph_copy(other.graph, dict(zip(*inputs, strict=True))),)
    for node in reversed(old):
        graph.erase_node(node)
    for node in other.graph.nodes:
        if node.op in ("get_attr", "call_module"):
            torch.fx.graph_module._copy_attr(other, gm, node.target)


def run_on_fakes(gm: GraphModule) -> None:
    """Checks the metadata, and leaves it and the guards as they are."""
    mode = fake_mode_of(gm)
    with mode, torch._dispatch.python.enable_python_dispatcher(), ExitStack() as stack:
        if mode.shape_env:
            stack.enter_context(mode.shape_env.suppress_guards())
            stack.enter_context(mode.shape_env.ignore_fresh_unbacked_symbols())
        Checked(gm, True).run(*(x.detach() if torch.is_tensor(x) else x for x in fake_inputs(gm)))


def has_true_metadata(gm: GraphModule) -> bool:
    try:
        run_on_fakes(gm)
    except Exception:
        return False
    return True


class Backend:
    """`name` is the stock back end that does the rest, or "no-codegen"."""

    def __init__(self, name: str, stages: list[Any], runner: Runner) -> None:
        self.name, self.stages, self.runner = name, stages, runner

    def at(self, stage: str) -> list[str]:
        return [name for name, own in self.stages if own == stage]

    def run(self, name: str, graph: Any) -> None:
        gm = graph.owning_module
        was_true = has_true_metadata(gm)  # PyTorch's own may be out of date at this point
        result, _ = self.runner.run(name, gm)
        if result.graph is not graph:
            adopt(gm, result)
            gm.graph = graph
        gm.recompile()
        if was_true:
            self.runner.enter(name)
            run_on_fakes(gm)
            self.runner.enter("run")

    def transform(self, stage: str, graph: Any) -> None:
        for name in self.at(stage):
            self.run(name, graph)

    def interpret(self, gm: GraphModule, _inputs: Any) -> Any:
        self.transform("post-grad", gm.graph)
        return torch._functorch.aot_autograd.make_boxed_func(gm.forward)

    def finish(self, gm: GraphModule, inputs: Any) -> Any:
        """A real back end takes the example inputs too, and gives what to call."""
        for name in self.at("backend"):
            function = self.runner.passes[name]
            if len(inspect.signature(function).parameters) < 2:
                self.run(name, gm.graph)
                continue
            self.runner.enter(name)
            compiled = function(gm, inputs)
            self.runner.note(name, CHANGED)
            self.runner.enter("run")
            return compiled
        return gm.forward

    def __call__(self, gm: GraphModule, inputs: Any) -> Any:
        from torch._dynamo.backends.common import aot_autograd
        from torch._inductor import compile_fx, config

        self.transform("dynamo", gm.graph)
        if self.name == "inductor" and not self.at("backend"):
            with config.patch(
                pre_grad_custom_pass=partial(self.transform, "pre-grad"),
                post_grad_custom_post_pass=partial(self.transform, "post-grad"),
            ):
                return compile_fx.compile_fx(gm, inputs)
        self.transform("pre-grad", gm.graph)
        if self.at("backend") or (self.name == "eager" and not self.at("post-grad")):
            return self.finish(gm, inputs)
        table = compile_fx.select_decomp_table() if self.name == "no-codegen" else None
        return aot_autograd(
            fw_compiler=self.interpret, decompositions=table, keep_inference_input_mutations=True
        )(gm, inputs)
