"""Generated programs as MLIR, and what mlir-opt alone takes on them."""

import os
import re
import shutil
from typing import NamedTuple

from timing import PASSFUZZ, timed

OPT = shutil.which(os.environ.get("PASSFUZZ_MLIR_OPT", "mlir-opt-19"))
TARGET = ("--target", "mlir", "--tool", OPT)
SEPARATOR = "// -----\n"
ANY_END = range(-64, 256)


class Program(NamedTuple):
    module: str
    pipeline: str  # with its outer builtin.module()


def without_driver(module):
    module = re.sub(r"^  func.func [\w ]*@run_inputs.*?^  }\n", "", module, flags=re.M | re.S)
    module = re.sub(r"^  func.func private @print[A-Z].*\n", "", module, flags=re.M)
    printer = r"^  func.func private (@print_\w+)\(%0: (\w+)\) {.*?^  }\n"
    for name, element in re.findall(printer, module, flags=re.M | re.S):
        declaration = f"  func.func private {name}({element})\n" * (f"call {name}(" in module)
        module = re.sub(printer, declaration, module, count=1, flags=re.M | re.S)
    return module


def generate(folder, count, *options):
    """Programs like those of a campaign with these options, less any that the tool cannot parse."""
    programs = []
    for seed in range(count):
        case = folder / "case.pir"
        timed(PASSFUZZ, "gen", "--target", "mlir", "--seed", seed, "--output", case, *options)
        text = timed(PASSFUZZ, "export", case, "--target", "mlir").stdout
        pipeline = re.search(r"--pass-pipeline='(.*?)'", text)[1]
        programs.append(Program(without_driver(text[text.index("\nmodule {") + 1 :]), pipeline))
    flags = ("--split-input-file", "--output-split-marker=" + SEPARATOR)
    text = SEPARATOR.join(program.module for program in programs)
    printed = run_opt(folder, text, *flags, status=(0, 1)).stdout.split(SEPARATOR)
    return [program for program, output in zip(programs, printed, strict=True) if output.strip()]


def run_opt(folder, text, *flags, before=(), status=(0,)):
    (folder / "given.mlir").write_text(text)
    return timed(
        *(*before, OPT, "--mlir-disable-threading", *flags),
        stdin=folder / "given.mlir",
        status=status,
        env={**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"},
    )


def seconds_for_each(folder, programs):
    """By the tool's own clock, each under its own pipeline. None for one that fails or hangs."""
    resource = '{-# external_resources: {mlir_reproducer: {pipeline: "%s"}} #-}\n'
    seconds = []
    while len(seconds) < len(programs):
        some = programs[len(seconds) : len(seconds) + 32]
        text = SEPARATOR.join(module + resource % pipeline for module, pipeline in some)
        flags = ("--split-input-file", "--run-reproducer", "--mlir-timing")
        done = run_opt(folder, text, *flags, before=("timeout", 4), status=ANY_END)
        reports = re.findall(r"(.*?)Total Execution Time: ([\d.]+)", done.stderr, flags=re.S)
        seconds += [None if "error: " in said else float(time) for said, time in reports]
        seconds += [None] * (len(reports) < len(some))
    return seconds


def rate_together(folder, programs, pipeline):
    """Programs a CPU-second in one run of the tool, without its start."""
    nested = f"--pass-pipeline=builtin.module({pipeline})"
    start = run_opt(folder, "module {}\nmodule {}\n", "--pass-pipeline=builtin.module()").seconds
    whole = run_opt(folder, "".join(program.module for program in programs), nested).seconds
    return len(programs) / (whole - start)
