"""`check` on MLIR files of ten times the size, in each way that a file can grow."""

import os
import shutil

from timing import PASSFUZZ, growth, skipped, timed

OPT = shutil.which(os.environ.get("PASSFUZZ_MLIR_OPT", "mlir-opt-19"))
HEAD = "func.func @f{}(%v0: i32, %m: memref<8xi32>) -> i32 {{\n"
STEP = """  %c{n} = arith.constant {place} : index
  %x{n} = memref.load %m[%c{n}] : memref<8xi32>
  %v{next} = arith.addi %v{n}, %x{n} : i32
  memref.store %v{next}, %m[%c{n}] : memref<8xi32>
"""
JUMP = "  cf.br ^b{next}(%v{n} : i32)\n^b{next}(%v{next}: i32):\n"


def function(number, step, count):
    body = "".join(step.format(n=n, next=n + 1, place=n % 8) for n in range(count))
    return f"{HEAD.format(number)}{body}  return %v{count} : i32\n}}\n"


def functions(count, between):
    return between.join(function(number, STEP, 3) for number in range(count))


def constant(count):
    cells = ", ".join(str(n * n % 1000) for n in range(count))
    kind = f"tensor<{count}xi32>"
    return (
        f"func.func @f() -> {kind} {{\n  %t = arith.constant dense<[{cells}]> : {kind}\n"
        f"  return %t : {kind}\n}}\n"
    )


SHAPES = {
    "ops in one function": (lambda size: function(0, STEP, size // 4), 4000),
    "blocks in one function": (lambda size: function(0, JUMP, size), 1000),
    "elements of a constant": (constant, 6000),
    "functions in one part": (lambda size: functions(size, ""), 300),
    "parts of one file": (lambda size: functions(size, "// -----\n"), 30),
}


def run(folder):
    if not OPT:
        skipped("needs mlir-opt-19; set PASSFUZZ_MLIR_OPT")
        return
    path = folder / "test.mlir"
    words = ("check", path, "--target", "mlir", "--tool", OPT, "--passes", "cse", "--jobs", 1)
    for name, (text, size) in SHAPES.items():
        runs = []
        for count in (size, 10 * size):
            path.write_text(text(count))
            runs.append(timed(PASSFUZZ, *words))
        growth(f"{size:,} {name}, and ten times that", *runs)
