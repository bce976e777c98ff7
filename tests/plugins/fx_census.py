"""Adds the core ATen ops of each graph to the file that CENSUS names."""

import os

import torch

SEEN = set()


def census(gm):
    targets = {node.target for module in gm.modules() for node in module.graph.nodes}
    new = {op for op in targets - SEEN if torch.Tag.core in getattr(op, "tags", ())}
    SEEN.update(new)
    with open(os.environ["CENSUS"], "a") as file:
        file.writelines(f"{op}\n" for op in new)


PASSES = {"census": census}
