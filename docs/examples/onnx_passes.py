"""A pass over ONNX models with a bug, for `passfuzz fuzz --target onnx --plugin`."""

from typing import Any


def sort_operands(model: Any) -> None:
    """Puts the operands of commutative nodes in one order, so that equal nodes look equal."""
    for node in model.graph.node:
        if node.op_type in ("Add", "Mul", "Sub"):  # Sub is not commutative
            node.input.sort()


PASSES = {"sort-operands": sort_operands}
