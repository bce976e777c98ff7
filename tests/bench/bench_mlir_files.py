"""Users' MLIR files: check on a lit tree beside mlir-opt, and reduce beside mlir-reduce."""

import json
import re
import shlex
from pathlib import Path

from mlir_alone import ANY_END, OPT, SEPARATOR, TARGET, generate, run_opt
from timing import PASSFUZZ, figure, skipped, timed

FILES, TESTS_IN_A_FILE = 50, 20
RUN_LINES = ("--cse", "--canonicalize", "--control-flow-sink --scf-for-to-while", "--symbol-dce")
# A pass, and the message of one of its bugs.
FAILURES = (
    ("remove-dead-values", "Stack dump"),
    ("scf-for-loop-peeling", "failed to verify"),
    ("scf-for-loop-specialization", "Stack dump"),
)


def lit_tree(folder):
    """Each test is as large as a usual lit test, and mlir-opt takes each file as lit would."""
    tree = folder / "tree"
    tree.mkdir()
    programs = generate(folder, FILES * TESTS_IN_A_FILE, "--size", 8, "--passes", "cse")
    alone = 0
    for number in range(FILES):
        flags = f"--split-input-file {RUN_LINES[number % len(RUN_LINES)]}"
        text = f"// RUN: mlir-opt %s {flags} | FileCheck %s\n"
        text += SEPARATOR.join(program.module for program in programs[number::FILES])
        (tree / f"{number}.mlir").write_text(text)
        alone += run_opt(folder, text, *flags.split(), status=ANY_END).seconds
    done = timed(PASSFUZZ, "check", tree, *TARGET, "--jobs", 1, "--json", status=(0, 1))
    summary = json.loads(done.stdout.splitlines()[-1])
    figure(f"check on {summary['functions']} functions in {FILES} files", done.seconds, "s")
    figure("  judged", 100 * summary["functions_judged"] / summary["functions"], "%")
    figure("  findings, whose triage is in the time", len(summary["findings"]))
    figure(f"  multiple of mlir-opt's {alone:.1f} s", done.seconds / alone, "x", most=3)


def count_ops(folder, text):
    generic = run_opt(folder, text, "--mlir-print-op-generic", status=ANY_END).stdout
    return len(re.findall(r'"\w+\.[\w.]+"\(', generic))


def write_test(path, command):
    path.write_text(f"#!/bin/sh\nexport LLVM_DISABLE_SYMBOLIZATION=1\n{command}\n")
    path.chmod(0o755)
    return path


def reduction(folder, reducer, passes, message):
    module = next(
        program.module
        for program in generate(folder, 256, "--passes", passes)
        if message in run_opt(folder, program.module, f"--{passes}", status=ANY_END).stderr
    )
    given = folder / "failing.mlir"
    given.write_text(module)
    fails = f'{shlex.quote(OPT)} --{passes} "$1" 2>&1 >/dev/null | grep -q {shlex.quote(message)}'
    # To mlir-reduce, a file is interesting if the test fails.
    test, inverse = write_test(folder / "test", fails), write_test(folder / "inverse", f"! {fails}")
    peer = timed(
        reducer, given, f"--reduction-tree=traversal-mode=0 test={inverse}", status=ANY_END
    )
    left = count_ops(folder, peer.stdout or module)
    figure(
        f"mlir-reduce, {passes}: from {count_ops(folder, module)} ops to {left}", peer.seconds, "s"
    )
    for title, options in (
        ("with that test", ("--test", test)),
        ("by itself", ("--passes", passes)),
    ):
        ours = timed(PASSFUZZ, "reduce", given, *TARGET, *options)
        module_left = re.sub(
            r"^  func.func @run_inputs.*?^  }\n", "", ours.stdout, flags=re.M | re.S
        )
        figure(f"  reduce {title}: speed", peer.seconds / ours.seconds, "x", least=10)
        figure("    ops", count_ops(folder, module_left), most=left)


def run(folder):
    if not OPT:
        skipped("mlir-opt-19 is missing; set PASSFUZZ_MLIR_OPT")
        return
    lit_tree(folder)
    for passes, message in FAILURES:
        reduction(folder, Path(OPT).resolve().with_name("mlir-reduce"), passes, message)
