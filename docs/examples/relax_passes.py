"""A pass over Relax modules with a bug, for `passfuzz fuzz --target tvm --plugin`."""

from typing import Any

from tvm.relax.dpl import is_op, rewrite_call, wildcard


def cancel_sums(module: Any) -> None:
    """Replaces (x + y) - z by x."""
    x, y, z = wildcard(), wildcard(), wildcard()
    pattern = is_op("relax.subtract")(is_op("relax.add")(x, y), z)  # z should be y
    module["main"] = rewrite_call(pattern, lambda _, found: found[x], module["main"])


PASSES = {"cancel-sums": cancel_sums}
