"""The default campaign against Binaryen's fuzzer on one core; two jobs against one; memory."""

import json
import os
import random
import re
import shutil
import sqlite3
from contextlib import closing

from timing import PASSFUZZ, figure, skipped, timed

PROGRAMS = 20_000
SMALL_INPUTS, SMALL_BYTES = 200, 300
LARGE_BYTES = (160_000, 320_000, 640_000, 1_280_000)


def fuzz(database, *options):
    done = timed(PASSFUZZ, "fuzz", "--db", database, "--json", *options)
    return json.loads(done.stdout), done.seconds


def wasm_opt(path, *options):
    """Generates a module from the bytes of a file, and does the rest with it."""
    environment = {**os.environ, "BINARYEN_CORES": "1"}
    return timed("wasm-opt", path, "-ttf", *options, env=environment)


def random_file(folder, size, seed):
    path = folder / "bytes"
    path.write_bytes(random.Random(seed).randbytes(size))
    return path


def binaryen_tests_per_second(folder):
    seconds = sum(
        wasm_opt(random_file(folder, SMALL_BYTES, seed), "--fuzz-exec", "-O2").seconds
        for seed in range(SMALL_INPUTS)
    )
    return SMALL_INPUTS / seconds


def binaryen_best_nodes_per_second(folder):
    rates = []
    for size in LARGE_BYTES:
        path = random_file(folder, size, size)
        nodes = int(re.search(r"\[total\]\s*: (\d+)", wasm_opt(path, "--metrics").stdout)[1])
        rates.append(nodes / wasm_opt(path, "--fuzz-exec", "-O2").seconds)
    return max(rates)


def one_core(folder):
    summary, seconds = fuzz(folder / "one.db", "--count", PROGRAMS, "--jobs", 1)
    programs = summary["programs"]
    figure("programs per CPU-second", programs / seconds)
    figure("ops in a program", summary["ops"] / programs, least=100)
    figure("inputs of a program", summary["inputs"] / programs, least=4)
    figure("passes on a program", summary["passes_run"] / programs, least=3)
    figure("inputs judged", 100 * summary["inputs_judged"] / summary["inputs"], "%", least=95)
    if not shutil.which("wasm-opt"):
        return skipped("wasm-opt (binaryen) is not installed")
    tests, nodes = binaryen_tests_per_second(folder), binaryen_best_nodes_per_second(folder)
    figure("Binaryen: tests per CPU-second on small inputs", tests)
    figure("Binaryen: nodes per CPU-second at its best", nodes)
    figure("our programs against Binaryen's tests", programs / seconds / tests, "x", least=60)
    figure("our ops against Binaryen's nodes", summary["ops"] / seconds / nodes, "x", least=3)


def two_jobs(folder):
    """Wall time is the point here, so this figure needs two idle cores."""
    if len(os.sched_getaffinity(0)) < 2:
        return skipped("two jobs need two cores")
    one, two = (fuzz(folder / "jobs.db", "--time", "4s", "--jobs", jobs)[0] for jobs in (1, 2))
    figure("programs of two jobs against one", two["programs"] / one["programs"], "x", least=1.8)


def memory(folder):
    summary, _ = fuzz(folder / "memory.db", "--time", "10s", "--jobs", 1)
    with closing(sqlite3.connect(folder / "memory.db")) as db:
        sizes = [
            size for (size,) in db.execute("SELECT worker_bytes FROM samples ORDER BY seconds")
        ]
    figure("a worker's memory", summary["peak_worker_bytes"] / 2**20, "MiB", most=64)
    figure("its growth over the second half", (sizes[-1] - sizes[len(sizes) // 2]) / 2**20, "MiB")


def run(folder):
    one_core(folder)
    two_jobs(folder)
    memory(folder)
