"""The items of a TorchScript pipeline that are more than one call of torch._C._jit_pass_NAME.

`passfuzz export` copies these functions into its scripts, so each uses no other.
"""

import re
from typing import Any

import torch


def alias_db(text: str, facts: list[list[str]]) -> list[bool]:
    """For two names, whether they may contain an alias; for one, whether it has writers."""

    def values_in(block: Any) -> Any:
        yield from block.inputs()
        for node in block.nodes():
            yield from node.outputs()
            for inner in node.blocks():
                yield from values_in(inner)

    # The parser keeps the order of the values, but not their names.
    graph = torch._C.parse_ir(text)
    values = dict(zip(re.findall(r"%(\w+) ?:", text), values_in(graph.block()), strict=True))
    aliases = graph.alias_db()
    queries = {1: aliases.has_writers, 2: aliases.may_contain_alias}
    return [queries[len(names)](*(values[name] for name in names)) for names in facts]


def canonicalize(graph: Any) -> Any:
    return torch._C._jit_pass_canonicalize(graph)


def refine_list_len(graph: Any) -> Any:
    torch._C._jit_pass_peephole_list_idioms(graph, refine_list_len=True)
    return graph


def create_functional_graphs(graph: Any) -> Any:
    torch._C._jit_pass_create_functional_graphs(graph)
    torch._C._jit_pass_inline_functional_graphs(graph)
    return graph


def create_autodiff_subgraphs(graph: Any) -> Any:
    torch._C._jit_pass_create_autodiff_subgraphs(graph)
    # Only the executor can run the subgraphs, so they go back inline, where the pass put them.
    for node in graph.findAllNodes("prim::DifferentiableGraph"):
        graph.setInsertPoint(node)
        results = graph.insertGraph(node.g("Subgraph"), list(node.inputs()))
        for old, new in zip(node.outputs(), results, strict=True):
            old.replaceAllUsesWith(new)
        graph.setInsertPoint(graph.return_node())
        node.destroy()
    return graph


def move_before(graph: Any) -> Any:
    aliases, blocks = graph.alias_db(), [graph.block()]
    for block in blocks:
        nodes = [node for node in block.nodes() if node.kind() != "prim::Constant"]
        for index, node in enumerate(nodes):
            blocks.extend(node.blocks())
            for earlier in nodes[max(0, index - 4) : index]:
                if aliases.move_before_topologically_valid(node, earlier):
                    break
    return graph


def move_after(graph: Any) -> Any:
    aliases, blocks = graph.alias_db(), [graph.block()]
    for block in blocks:
        nodes = [node for node in block.nodes() if node.kind() != "prim::Constant"]
        for index, node in reversed(list(enumerate(nodes))):
            blocks.extend(node.blocks())
            for later in reversed(nodes[index + 1 : index + 5]):
                if aliases.move_after_topologically_valid(node, later):
                    break
    return graph
