"""Compares the oracle with the expected values in the tests of StableHLO's reference interpreter.

Usage: stablehlo_suite.py FOLDER [OUT], with a Python that has jax, after `make stablehlo-reader`.
FOLDER is stablehlo/tests/interpret of github.com/openxla/stablehlo. Each function with `check` ops
counts once. OUT gets those that are read, as files for `passfuzz check --target xla`.
"""

import math
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from jax._src.interpreters import mlir
from jaxlib.mlir import ir
from timing import BUILD, PASSFUZZ

TYPE = r"tensor<(?:[^<>]|<[^<>]*>)*>"
CONSTANT_CHECK = re.compile(
    rf"check\.expect_(\w+)_const (%[\w#]+),\s*(dense<[^>]*>)\s*:\s*({TYPE})"
    r"(?: \{(tolerance.*)\})?"
)
VALUE_CHECK = re.compile(
    rf"check\.expect_(eq|almost_eq) (%\w+), (%\w+)(?:, (tolerance = \S+))? : ({TYPE})"
)
USUAL_TOLERANCE = 1e-4
WORDS = {"nan": math.nan, "inf": math.inf, "true": True, "false": False, "poison": None}


def plain_checks(text):
    """jaxlib lacks the `check` dialect, so its ops become generic ones on two values."""

    def check(kind, actual, expected, tolerance, tensor):
        tolerance = tolerance or f"tolerance = {USUAL_TOLERANCE if 'almost' in kind else 0.0:f}"
        return f'"check.expect"({actual}, {expected}) {{{tolerance}}} : ({tensor}, {tensor}) -> ()'

    def on_constant(found):
        kind, actual, literal, tensor, tolerance = found.groups()
        name = f"%expected{found.start()}"
        constant = f"{name} = stablehlo.constant {literal} : {tensor}"
        return f"{constant}\n{check(kind, actual, name, tolerance, tensor)}"

    return VALUE_CHECK.sub(lambda f: check(*f.groups()), CONSTANT_CHECK.sub(on_constant, text))


def checks_in(function):
    blocks = function.regions[0].blocks if function.regions else []
    return [op for block in blocks for op in block if op.operation.name == "check.expect"]


def as_program(text, name):
    """The function as @main, which returns each pair that it checked; and their tolerances."""
    module = ir.Module.parse(text)
    pairs, tolerances = [], []
    for function in module.body:
        is_entry = function.attributes["sym_name"].value == name
        if not is_entry:
            function.attributes["sym_visibility"] = ir.StringAttr.get("private")
        for check in checks_in(function):
            if is_entry:
                pairs += check.operands
                tolerances.append(check.attributes["tolerance"].value)
            check.operation.erase()
        if is_entry:
            block = function.regions[0].blocks[0]
            list(block)[-1].operation.erase()
            ir.Operation.create("func.return", operands=pairs, ip=ir.InsertionPoint(block))
            signature = ir.FunctionType.get([], [value.type for value in pairs])
            function.attributes["function_type"] = ir.TypeAttr.get(signature)
            function.attributes["sym_name"] = ir.StringAttr.get("main")
    return module.operation.get_asm(print_generic_op_form=True, use_local_scope=True), tolerances


def flat(value):
    return [x for item in value for x in flat(item)] if isinstance(value, list) else [value]


def is_right(actual, expected, tolerance):
    both_nan = actual != actual and expected != expected
    return actual == expected or both_nan or abs(actual - expected) <= tolerance


def judge(path, tolerances):
    read = subprocess.run([BUILD / "read_stablehlo", path], capture_output=True, text=True)
    if read.returncode:
        return f"not read: {read.stdout.strip()}"
    ran = subprocess.run([PASSFUZZ, "run", "-"], input=read.stdout, capture_output=True, text=True)
    try:
        lists = re.sub(r"{shape=.*?}", "", ran.stdout)
        values = eval(f"[{lists}]", {**WORDS, "unknown": None})
    except (NameError, SyntaxError):
        return f"read, but {(ran.stdout + ran.stderr).strip()}"
    triples = [
        (*pair, tolerance)
        for actual, expected, tolerance in zip(values[::2], values[1::2], tolerances, strict=True)
        for pair in zip(flat(actual), flat(expected), strict=True)
    ]
    if not all(is_right(*triple) for triple in triples if triple[0] is not None):
        return "read, and DIFFERENT"
    is_open = any(triple[0] is None for triple in triples)
    return "read, and as expected where it is not left open" if is_open else "read, and as expected"


def verdicts(text, stem, out):
    """The name and the verdict of each function that checks something."""
    functions = re.split(r"(?=func\.func )", text)[1:]
    names = [re.search(r"@(\w+)", f)[1] for f in functions if "check.expect" in f]
    for name in names:
        if "interpreter." in text:
            yield name, "not read: it needs the interpreter's own ops, as for several processes"
            continue
        try:
            program, tolerances = as_program(plain_checks(text), name)
        except (ir.MLIRError, KeyError):
            yield name, "not read: it is no plain module of functions to jaxlib"
            continue
        path = out / f"{stem}-{name}.mlir"
        path.write_text(program)
        verdict = judge(path, tolerances)
        if verdict.startswith("not read"):
            path.unlink()
        yield name, verdict


def measure(folder, out):
    counts = Counter()
    for path in sorted(folder.glob("*.mlir")):
        for number, text in enumerate(path.read_text().split("// -----")):
            for name, verdict in verdicts(text, f"{path.stem}-{number}", out):
                counts[verdict] += 1
                if verdict.startswith("read") and verdict != "read, and as expected":
                    print(f"{path.name}: @{name}: {verdict}")
    for verdict, count in counts.most_common():
        print(f"{count:5} {verdict}")
    print(f"{counts.total():5} in all")


if __name__ == "__main__":
    with mlir.make_ir_context() as context, ir.Location.unknown():
        context.allow_unregistered_dialects = True
        with tempfile.TemporaryDirectory() as scratch:
            measure(Path(sys.argv[1]), Path(sys.argv[2] if sys.argv[2:] else scratch))
