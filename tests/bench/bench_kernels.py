"""`check` on a large kernel: a 256x256x256 product, before and after tiling."""

import json
import os
from pathlib import Path

from timing import PASSFUZZ, figure, timed

ON_TENSORS = """func.func @f(%a: T, %b: T, %c: T) -> T {
  %r = linalg.matmul ins(%a, %b : T, T) outs(%c : T) -> T
  return %r : T
}""".replace("T", "tensor<256x256xf32>")
ON_MEMREFS = """func.func @f(%a: M, %b: M, %c: M) {
  linalg.matmul ins(%a, %b : M, M) outs(%c : M)
  return
}""".replace("M", "memref<256x256xf32>")
TILING = """module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: OP {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (OP) -> OP
    %tiled, %loops:3 = transform.structured.tile_using_for %op tile_sizes [8, 32, 16]
      : (OP) -> (OP, OP, OP, OP)
    transform.yield
  }
}""".replace("OP", "!transform.any_op")
SCRIPT = "transform-preload-library{transform-library-paths=tile.mlir},transform-interpreter"
LOWERING = "one-shot-bufferize{bufferize-function-boundaries},convert-linalg-to-loops"
AFFINE = "convert-linalg-to-affine-loops,func.func(affine-loop-tile{tile-size=32})"
ROWS = {
    "memrefs, tiled to affine loops": (ON_MEMREFS, AFFINE),
    "tensors, tiled by a script": (ON_TENSORS, SCRIPT),
    "tensors, tiled by a script and lowered to scalar loops": (ON_TENSORS, f"{SCRIPT},{LOWERING}"),
}


def run(folder: Path) -> None:
    tool = os.environ.get("PASSFUZZ_MLIR_21_OPT")
    target = ("--target", "mlir", *(("--tool", tool) if tool else ()))
    (folder / "tile.mlir").write_text(TILING)
    for title, (program, passes) in ROWS.items():
        (folder / "kernel.mlir").write_text(program)
        words = ("check", "kernel.mlir", *target, "--passes", passes, "--json")
        done = timed(PASSFUZZ, *words, cwd=folder)
        assert json.loads(done.stdout)["functions_judged"] == 1
        figure(f"{title}, in {done.peak_mib:.0f} MiB", done.seconds, "s", most=5)
