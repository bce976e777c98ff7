"""The VM against the oracle and LuaJIT's interpreter, and the growth of `lower` and `run`.

A ratio to the oracle compares the engines' own time, as `run --timing` reports it, unless it says
"whole process". The two sides of a ratio take turns, and each gives its fastest run.
"""

import shutil
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

from bench_commands import functions, generated, nesting
from timing import BUILD, PASSFUZZ, ROOT, Timed, figure, growth, skipped, timed

PROGRAMS = ROOT / "corpus/programs"
FIBONACCI = PROGRAMS / "fibonacci.pir"
LANES = 1024
ROUNDS = 15

# For each program: the input of lane i, and one long input for a single lane.
Inputs = dict[str, tuple[Callable[[int], str], str]]
CORPUS: Inputs = {
    "fibonacci": (lambda i: f"{5 + i % 11}", "27"),
    "is_even": (lambda i: f"{i}", "1000000"),
    "pea_nuts": (lambda i: f"{i % 4}, {i}.0", "13, 0.5"),
    "counter": (lambda i: f"{i % 500}, {i}", "500000, 3"),
    "tree_sum": (lambda i: f"{i % 8}", "16"),
    "prefix_sums": (lambda i: f"[[{i}, 2], [3, 4], [5, 6]], [7, 8]", ""),
}
# Those in tests/bench/programs. In the first four, neighbouring lanes soon part.
OTHERS: Inputs = {
    "collatz": (lambda i: f"{1000 + i * 7919}", ""),
    "search_tree": (lambda i: f"{i}, {20 + i % 20}", "1, 20000"),
    "insertion_sort": (lambda i: f"{i}, 1", "1, 2000"),
    "map_fold": (lambda i: f"{i}, {50 + i % 50}", "1, 200000"),
    "power_iteration": (lambda i: f"{i}.5, 20", "0.5, 50000"),
    "stencil": (lambda i: f"{i}, 20", "3, 50000"),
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


def in_turns(rounds: int, *commands: tuple[object, ...]) -> list[list[Timed]]:
    """All the runs of each command. They must print the same."""
    runs = [[timed(*command) for command in commands] for _ in range(rounds)]
    if len({done.stdout for done in runs[0]}) > 1:
        raise RuntimeError(f"these disagree: {commands}")
    return [list(column) for column in zip(*runs, strict=True)]


def process_seconds(runs: list[Timed]) -> float:
    return min(done.seconds for done in runs)


def engine_seconds(runs: list[Timed]) -> float:
    return min(sum(map(float, done.stderr.split()[1::2])) for done in runs)


def over_oracle(folder: Path, program: Path, lines: list[str], rounds: int) -> tuple[float, float]:
    """The VM's speed over the oracle's: of the engines, and of the whole processes."""
    inputs = write_lines(folder / "inputs", lines)
    words = (PASSFUZZ, "run", program, "--inputs", inputs, "--timing", "--engine")
    oracle, vm = in_turns(rounds, (*words, "oracle"), (*words, "vm"))
    return (
        engine_seconds(oracle) / engine_seconds(vm),
        process_seconds(oracle) / process_seconds(vm),
    )


def against_oracle(folder: Path, home: Path, inputs: Inputs, least: int | None) -> None:
    for name, (lane_input, long_input) in inputs.items():
        program = home / f"{name}.pir"
        lines = [lane_input(i) for i in range(LANES)]
        engine, process = over_oracle(folder, program, lines, ROUNDS)
        figure(f"{name}, {LANES:,} lanes, against the oracle", engine, "x", least)
        figure("  whole process", process, "x", least)
        process = over_oracle(folder, program, lines * 10, ROUNDS // 3)[1]
        figure(f"  whole process, {10 * LANES:,} lanes", process, "x")
        if long_input:
            figure("  one lane", over_oracle(folder, program, [long_input], ROUNDS)[0], "x", 1)


def scattered(folder: Path) -> None:
    """The same work in an order that sorting cannot undo, so that no neighbours stay in step."""
    text = FIBONACCI.read_text().replace("@main", "@fibonacci")
    wrapper = "func @main(%i: i64, %n: i64) {\n%r = call @fibonacci(%n)\nreturn %r\n}"
    kept = [line for line in text.splitlines() if not line.startswith("input")]
    program = write_lines(folder / "scattered.pir", [*kept, wrapper])
    lines = [f"{i}, {5 + i % 11}" for i in range(LANES)]
    engine = over_oracle(folder, program, lines, ROUNDS)[0]
    figure("fibonacci, no lanes in step, against the oracle", engine, "x")


def on_generated_programs() -> None:
    for lanes, programs in ((1, 5000), (4, 5000), (32, 2000), (LANES, 300)):
        done = timed(BUILD / "time_vm", programs, lanes, runs=3)
        oracle, lowering, vm = map(float, done.stdout.split())
        title = f"generated, lanes {lanes:,}: lowering {lowering:.1f} us, VM {vm:.1f} us"
        figure(f"{title}; against the oracle", oracle / (lowering + vm), "x")


def against_luajit(folder: Path) -> None:
    if not shutil.which("luajit"):
        skipped("luajit is not installed")
        return
    script = write_lines(folder / "fibonacci.lua", [LUA])
    for lanes in (LANES, 16 * LANES):
        inputs = write_lines(folder / "inputs", [CORPUS["fibonacci"][0](i) for i in range(lanes)])
        ours, peer = map(
            process_seconds,
            in_turns(
                ROUNDS,
                (PASSFUZZ, "run", FIBONACCI, "--engine", "vm", "--inputs", inputs),
                ("luajit", "-joff", script, inputs),
            ),
        )
        figure(f"fibonacci, {lanes:,} lanes, whole process", ours * 1e3, "ms")
        figure("  against luajit -joff", peer / ours, "x", least=3)


def constant_stack() -> None:
    words = ("run", PROGRAMS / "is_even.pir", "--engine", "vm")
    more = timed(PASSFUZZ, *words, 10_000_000).peak_mib - timed(PASSFUZZ, *words, 10).peak_mib
    figure("is_even(10,000,000), memory beyond is_even(10)", more, "MiB", most=1)


def time_growth(title: str, commands: list[tuple[object, ...]], sizes: list[int]) -> None:
    runs = [timed(PASSFUZZ, *command, runs=5) for command in commands]
    for (smaller, larger), (small, large) in zip(pairwise(runs), pairwise(sizes), strict=True):
        growth(f"{title}, from {small:,}", smaller, larger, large / small)


def at_scale(folder: Path) -> None:
    cases = {"ops": generated(folder, "builtin")}
    for shape, sizes in ((nesting, [19, 190, 1_900]), (functions, [200, 2_000, 20_000])):
        paths = [write_lines(folder / f"{shape.__name__}-{n}.pir", [shape(n)]) for n in sizes]
        cases[shape.__name__] = paths, sizes
    for what, (paths, sizes) in cases.items():
        time_growth(f"lower, {what}", [("lower", path) for path in paths], sizes)
        time_growth(f"run, {what}", [("run", path, "--engine", "vm") for path in paths], sizes)
    sizes = [LANES // 10, LANES, 10 * LANES, 100 * LANES]
    for name in ("tree_sum", "prefix_sums"):
        words = ("run", PROGRAMS / f"{name}.pir", "--engine", "vm", "--inputs")
        files = [write_lines(folder / f"{n}", list(map(CORPUS[name][0], range(n)))) for n in sizes]
        time_growth(f"run, lanes of {name}", [(*words, file) for file in files], sizes)


def run(folder: Path) -> None:
    against_luajit(folder)
    against_oracle(folder, PROGRAMS, CORPUS, 10)
    against_oracle(folder, ROOT / "tests/bench/programs", OTHERS, None)
    scattered(folder)
    on_generated_programs()
    constant_stack()
    at_scale(folder)
