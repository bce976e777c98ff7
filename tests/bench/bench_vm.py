"""The VM against the oracle and LuaJIT's interpreter, and lowering at scale.

Ratios to the oracle compare the engines' own time, as `run --timing` reports it. The ratio to
LuaJIT compares whole processes.
"""

import shutil
from collections.abc import Callable
from pathlib import Path

from timing import PASSFUZZ, ROOT, figure, skipped, timed

PROGRAMS = ROOT / "corpus/programs"
LANES = 1024
RUNS = 7

# For each program: the input of lane i, and one long input for a single lane.
INPUTS: dict[str, tuple[Callable[[int], str], str]] = {
    "fibonacci": (lambda i: f"{5 + i % 11}", "27"),
    "is_even": (lambda i: f"{i}", "1000000"),
    "pea_nuts": (lambda i: f"{i % 4}, {i}.0", "13, 0.5"),
    "counter": (lambda i: f"{i % 500}, {i}", "500000, 3"),
    "tree_sum": (lambda i: f"{i % 8}", "16"),
    "prefix_sums": (lambda i: f"[[{i}, 2], [3, 4], [5, 6]], [7, 8]", ""),
}

LUA = """
local function fibonacci(n)
  if n > 1 then return fibonacci(n - 1) + fibonacci(n - 2) end
  return 1
end
for line in io.lines(arg[1]) do io.write(fibonacci(tonumber(line)), "\\n") end
"""


def write_lines(path: Path, lines: list[str]) -> Path:
    path.write_text("".join(f"{line}\n" for line in lines))
    return path


def stage_seconds(*words: object) -> tuple[dict[str, float], str]:
    """The least time of each stage of `run`, and its output."""
    runs = [timed(PASSFUZZ, "run", *words, "--timing") for _ in range(RUNS)]
    times = [dict(line.split() for line in done.stderr.splitlines()) for done in runs]
    return {stage: min(float(one[stage]) for one in times) for stage in times[0]}, runs[0].stdout


def speed_over_oracle(program: Path, inputs: Path) -> float:
    words = (program, "--inputs", inputs, "--engine")
    oracle, expected = stage_seconds(*words, "oracle")
    vm, actual = stage_seconds(*words, "vm")
    if actual != expected:
        raise RuntimeError(f"the VM and the oracle disagree on {program.name}")
    return sum(oracle.values()) / sum(vm.values())


def against_oracle(folder: Path) -> None:
    for name, (lane_input, long_input) in INPUTS.items():
        program = PROGRAMS / f"{name}.pir"
        batch = write_lines(folder / "batch", [lane_input(i) for i in range(LANES)])
        figure(
            f"{name}, {LANES} lanes, against the oracle", speed_over_oracle(program, batch), "x", 10
        )
        if long_input:
            single = write_lines(folder / "single", [long_input])
            figure(
                f"{name}, one lane, against the oracle", speed_over_oracle(program, single), "x", 1
            )


def scattered(folder: Path) -> None:
    """The same work in an order that sorting cannot undo, so that no neighbours stay in step."""
    text = (PROGRAMS / "fibonacci.pir").read_text().replace("@main", "@fibonacci")
    wrapper = "func @main(%i: i64, %n: i64) {\n%r = call @fibonacci(%n)\nreturn %r\n}"
    kept = [line for line in text.splitlines() if not line.startswith("input")]
    program = write_lines(folder / "scattered.pir", [*kept, wrapper])
    batch = write_lines(folder / "batch", [f"{i}, {5 + i % 11}" for i in range(LANES)])
    figure(
        "fibonacci, no lanes in step, against the oracle", speed_over_oracle(program, batch), "x"
    )


def against_luajit(folder: Path) -> None:
    if not shutil.which("luajit"):
        skipped("luajit is not installed")
        return
    script = write_lines(folder / "fibonacci.lua", [LUA])
    for lanes in (LANES, 16 * LANES):
        inputs = write_lines(folder / "batch", [INPUTS["fibonacci"][0](i) for i in range(lanes)])
        words = ("run", PROGRAMS / "fibonacci.pir", "--engine", "vm", "--inputs", inputs)
        ours = timed(PASSFUZZ, *words, runs=RUNS)
        peer = timed("luajit", "-joff", script, inputs, runs=RUNS)
        if ours.stdout != peer.stdout:
            raise RuntimeError("the VM and LuaJIT disagree")
        figure(f"fibonacci, {lanes} lanes, whole process", ours.seconds * 1e3, "ms")
        figure("  against luajit -joff", peer.seconds / ours.seconds, "x", least=3)


def constant_stack() -> None:
    words = ("run", PROGRAMS / "is_even.pir", "--engine", "vm")
    growth = timed(PASSFUZZ, *words, 10_000_000).peak_mib - timed(PASSFUZZ, *words, 10).peak_mib
    figure("is_even(10,000,000), memory beyond is_even(10)", growth, "MiB", most=1)


def lowering_at_scale(folder: Path) -> None:
    def seconds_per_op(size: int) -> float:
        text = timed(PASSFUZZ, "gen", "--seed", 1, "--size", size).stdout
        case = write_lines(folder / "large.pir", [text])
        ops = sum(" = " in line for line in text.splitlines())
        return stage_seconds(case, "--engine", "vm")[0]["prepare"] / ops

    small, large = seconds_per_op(10_000), seconds_per_op(100_000)
    figure("lowering and verifying at --size 100000, for each op", large * 1e9, "ns")
    figure("  time for ten times the ops", 10 * large / small, "x", most=15)


def run(folder: Path) -> None:
    against_luajit(folder)
    against_oracle(folder)
    scattered(folder)
    constant_stack()
    lowering_at_scale(folder)
