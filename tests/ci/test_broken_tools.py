"""A compiler that is broken in any of many ways gives no command a success."""

import os
import shlex
import shutil
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor

from frameworks import TORCH, XLA, FrameworkTest, needs_torch, needs_xla

from support import CommandTest

OPT = shutil.which(os.environ.get("PASSFUZZ_MLIR_OPT", "mlir-opt-19"))
PROGRAM = "input 5, 3\nfunc @main(%a: i64, %b: i64) {\n  %r = sub %a, %b\n  return %r\n}\n"
MLIR_PROGRAM = """// RUN: mlir-opt %s --cse
func.func @f(%a: i32, %b: i32) -> i32 {
  %r = arith.subi %a, %b : i32
  return %r : i32
}
"""
CAMPAIGN = ("--count", 2, "--size", 8, "--seed", 1, "--jobs", 1)

# What a wrapper does with a program. `real` runs the tool on it.
MLIR_FAULTS = {
    "declines": """real "$@" 2>&1 >/dev/null | head -4 >&2; echo "<stdin>:1:1: error: no" >&2
        exit 1""",
    "truncates": 'real "$@" | head -c -20',
    "blocks": "exec sleep 600",
    "drops a module": """real "$@" | sed '/"builtin.module"() ({$/,$ { /^"/!d; }'
        echo '}) : () -> ()'""",
    "drops its status": "sh -c 'kill -SEGV $$' | cat",
}

# What a worker does with a request, whose items are `programs`.
WORKER_FAULTS = {
    "declines": 'reply({"programs": [{"stage": "compile", "error": "no"} for _ in programs]})',
    "truncates": 'print(\'{"programs": [{"runs": ["i64\', end=\'\', flush=True); sys.exit(0)',
    "blocks": "time.sleep(600)",
    "drops a program": 'reply({"programs": [{"runs": []} for _ in programs[1:]]})',
    "drops its runs": 'reply({"programs": [{"runs": []} for _ in programs]})',
    "drops its status": "sys.exit(0)",
}
WORKER = """#!{python}
import json, sys, time
def reply(message):
    print(json.dumps(message), flush=True)
while {is_slow} and time.process_time() < 0.25:
    pass  # as the import of a framework does
reply({{"version": "0"}})
while line := sys.stdin.readline().strip():
    programs = json.loads(line)["programs"]
    {fault}
"""

FILTER_FAULTS = {
    "declines": "false",
    "truncates": "head -c -3",
    "blocks": "sleep 600",
    "drops the program": "true",
    "drops its status": "sh -c 'kill -SEGV $$' | cat",
}


class BrokenToolTest(CommandTest):
    def script(self, name, text):
        path = self.write(name.replace(" ", "-"), text)
        path.chmod(0o755)
        return path

    def is_cut_off(self, fault, words):
        return False

    def run_all(self, name, tools, passes, more_commands=()):
        """`tools` has the options for each fault. Most of the time goes by in waiting."""
        found = f"{name}-found.db"
        first = tools["drops its status"]
        self.passfuzz(
            "fuzz",
            *first,
            "--passes",
            passes,
            *CAMPAIGN,
            "--time",
            "2s",
            "--db",
            found,
            status=1,
        )
        commands = [
            ("fuzz", "--passes", passes, *CAMPAIGN, "--db", "NEW"),
            ("gate", "--passes", passes, *CAMPAIGN, "--db", "NEW"),
            ("gate", "--replay-only", "--strict", "--db", "FOUND"),
            ("check", "case.pir", "--passes", passes),
            ("repro", "1", "--db", "FOUND"),
            *more_commands,
        ]
        runs = [(fault, words) for fault in tools for words in commands]

        def run(index):
            fault, words = runs[index]
            if "FOUND" in words:
                shutil.copy(self.folder / found, self.folder / f"{name}-{index}.db")
            words = [f"{name}-{index}.db" if word in ("NEW", "FOUND") else word for word in words]
            options = tools[fault]
            if words[0] == "repro":  # the finding names its target
                options = options[2:] if options[0] == "--target" else options
            if self.is_cut_off(fault, words):
                words[words.index("--count") + 1] = 1
                words += ["--time", "8s"]
            return self.passfuzz(*words, *options, status=None, timeout=900)

        with ThreadPoolExecutor(len(commands) + 2) as pool:
            results = list(pool.map(run, range(len(runs))))
        return list(zip(runs, results, strict=True))

    def assert_none_succeeds(self, results):
        for (fault, words), done in results:
            with self.subTest(fault=fault, command=done.args[1:]):
                shown = done.stdout + done.stderr
                self.assertIn(done.returncode, (2,) if "ignores" in fault else (1, 3), shown)
                if fault == "blocks" and "FOUND" not in words and not self.is_cut_off(fault, words):
                    self.assertRegex(shown, "hang|out of time")


class Filters(BrokenToolTest):
    def test_no_command_succeeds(self):
        tools = {fault: ("--exec", f"f={command}") for fault, command in FILTER_FAULTS.items()}
        proof = ("prove", "case.pir", "--passes", "f{timeout=0.2}", "--db", "NEW")
        self.write("case.pir", PROGRAM)
        self.assert_none_succeeds(self.run_all("filter", tools, "f{timeout=0.2}", [proof]))

    def test_a_filter_that_does_nothing_has_not_been_tested(self):
        for command in ("fuzz", "gate"):
            self.passfuzz(command, "--exec", "f=cat", "--passes", "f", *CAMPAIGN, status=3)


@unittest.skipUnless(OPT, "mlir-opt-19 is missing; set PASSFUZZ_MLIR_OPT")
class Mlir(BrokenToolTest):
    def wrapper(self, name, action):
        text = f"""#!/bin/sh
case "$1" in --pass-pipeline=*cse*) ;; *) exec {shlex.quote(OPT)} "$@" ;; esac
text=$(cat)
real() {{ printf '%s\\n' "$text" | {shlex.quote(OPT)} "$@"; }}
case "$text" in *return*) ;; *) real "$@"; exit ;; esac
{action}
"""
        return ("--target", "mlir", "--tool", self.script(name, text))

    def test_no_command_succeeds(self):
        self.write("case.mlir", MLIR_PROGRAM)
        tools = {fault: self.wrapper(fault, action) for fault, action in MLIR_FAULTS.items()}
        deaf = f'#!/bin/sh\ncase "$1" in --pass-*) shift ;; esac\nexec {shlex.quote(OPT)} "$@"\n'
        tools["ignores the pipeline"] = ("--target", "mlir", "--tool", self.script("deaf", deaf))
        more = [("check", "case.mlir"), ("prove", "case.mlir", "--db", "NEW")]
        self.write("case.pir", PROGRAM)
        self.assert_none_succeeds(self.run_all("mlir", tools, "cse", more))

    def test_a_wrapper_that_loses_the_status_changes_no_verdict(self):
        piped = self.script("piped", f'#!/bin/sh\n{shlex.quote(OPT)} "$@" | cat\n')
        self.write("case.pir", PROGRAM)
        self.write("case.mlir", MLIR_PROGRAM)
        for passes, status, said in [
            ("cse", 0, "0 failing"),
            ("test-pass-crash", 1, "crash in test-pass-crash"),
            ("test-pass-create-invalid-ir", 1, "invalid-ir in"),
        ]:
            for case in ("case.pir", "case.mlir"):
                words = ("check", case, "--target", "mlir", "--tool", piped)
                done = self.passfuzz(*words, "--passes", f"func.func({passes})", status=status)
                self.assertIn(said, done.stdout)


class Workers(BrokenToolTest):
    def is_cut_off(self, fault, words):
        """Each step of triage waits for a new worker. On a busy machine, the hang may come late."""
        return fault == "blocks" and "--count" in words

    def test_no_command_succeeds(self):
        self.write("case.pir", PROGRAM)
        targets = {"torchscript": "cse", "torch-compile": "aot_eager", "xla": "algsimp"}
        scripts = {
            fault: self.script(
                fault, WORKER.format(python=sys.executable, is_slow=fault == "blocks", fault=action)
            )
            for fault, action in WORKER_FAULTS.items()
        }

        def run(target):
            tools = {fault: ("--target", target, "--tool", path) for fault, path in scripts.items()}
            return self.run_all(target, tools, targets[target])

        with ThreadPoolExecutor(len(targets)) as pool:
            for results in list(pool.map(run, targets)):
                self.assert_none_succeeds(results)


class FrameworksThatIgnoreTheirPasses(FrameworkTest):
    def assert_refused(self, variable, value):
        self.write("case.pir", PROGRAM)
        environment = {**os.environ, variable: value}
        done = self.on_target("check", "case.pir", env=environment, status=2)
        self.assertIn(variable, done.stderr)

    @needs_torch
    def test_torchscript(self):
        self.target, self.python = "torchscript", TORCH
        tool = self.altered_python("import torch; torch._C._jit_pass_cse = lambda graph: None")
        done = self.on_target("gate", "--passes", "cse", *CAMPAIGN, tool=tool, status=3)
        self.assertIn("cse changed no program", done.stdout + done.stderr)

    @needs_torch
    def test_torch_compile(self):
        self.target, self.python = "torch-compile", TORCH
        self.assert_refused("TORCHDYNAMO_DISABLE", "1")
        self.assert_refused("TORCHDYNAMO_SUPPRESS_ERRORS", "1")

    @needs_xla
    def test_xla(self):
        self.target, self.python = "xla", XLA
        self.assert_refused("XLA_FLAGS", "--xla_disable_all_hlo_passes")
