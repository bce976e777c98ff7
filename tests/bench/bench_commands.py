"""Start-up, and every command on ten times the ops, nesting, functions and inputs."""

import json
import re
from itertools import pairwise

from timing import FAULTY, PASSFUZZ, ROOT, figure, growth, timed

PASSES = ("--passes", "inline,simplify,const-prop,cse,licm,dce")
MEMORY = ("--db", ":memory:")
COMMANDS = {
    "opt": ("opt", *PASSES),
    "check": ("check", *PASSES),
    "check, a plugin": ("check", *FAULTY, "--passes", "rarely-wrong"),
    "check, a filter": ("check", "--exec", "strip=sed /^$/d", "--passes", "strip"),
    "run": ("run",),
    "run --engine vm": ("run", "--engine", "vm"),
    "lower": ("lower",),
    "analyze": ("analyze",),
    "gate --replay-only": ("gate", "--replay-only", *MEMORY),
    "import": ("import", *PASSES, "--db", "import.db"),
    "prove": ("prove", "--passes", "cse,dce", "--timeout", "1s", *MEMORY),
    "reduce --test": ("reduce", "--test", "grep -q ' xor '"),
}
EXPORTED = ("mlir", "torchscript", "torch-compile", "xla")
MAIN = "func @main(%x0: i64, %n: i64) -> i64 {\n"


def step(i):
    """From %x(i - 1) to %xi, with work for cse and dce."""
    twice = "".join(f"%{name}{i} = add %x{i - 1}, %n\n" for name in "ab")
    return f"{twice}%dead{i} = neg %b{i}\n%x{i} = xor %a{i}, %x0\n"


def nesting(levels):
    opening = (
        f"{step(i)}%c{i} = ne %x{i}, %n\n%y{i} = if %c{i} {{\n" for i in range(1, levels + 1)
    )
    closing = (f"yield %y{i + 1}\n}} else {{\nyield %x{i}\n}}\n" for i in range(levels, 0, -1))
    core = f"%y{levels + 1} = neg %x{levels}\n"
    return f"input 1, 5\n{MAIN}{''.join(opening)}{core}{''.join(closing)}return %y1\n}}\n"


def functions(count):
    calls = "".join(f"%x{i + 1} = call @f{i}(%x{i}, %n)\n" for i in range(count))
    bodies = (f"{MAIN.replace('main', f'f{i}')}{step(1)}return %x1\n}}\n" for i in range(count))
    return f"input 1, 5\n{MAIN}{calls}return %x{count}\n}}\n{''.join(bodies)}"


def inputs(count):
    lines = "".join(f"input {i}, {i * 7 % 13}\n" for i in range(count))
    return f"{lines}{MAIN}{''.join(map(step, range(1, 26)))}return %x25\n}}\n"


def time_growth(title, words, paths, sizes):
    options = {"runs": 3, "status": (0, 3), "cwd": paths[0].parent}
    runs = [timed(PASSFUZZ, words[0], path, *words[1:], **options) for path in paths]
    for (smaller, larger), (small, large) in zip(pairwise(runs), pairwise(sizes), strict=True):
        growth(f"{title}, from {small:,}", smaller, larger, large / small)


def generated(folder, target):
    """Gives the files and their true sizes."""
    paths, sizes = [], []
    for size in (100, 1_000, 10_000, 100_000):
        paths.append(folder / f"{target}-{size}.pir")
        for seed in range(100):
            text = timed(PASSFUZZ, "gen", "--seed", seed, "--size", size, "--target", target).stdout
            if " xor " in text:
                break
        paths[-1].write_text(text)
        sizes.append(len(re.findall(r"^ +(?!yield|return|\})\S", text, re.M)))
    return paths, sizes


def on_generated_programs(folder):
    made = [timed(PASSFUZZ, "gen", "--size", 10**power, runs=3) for power in range(2, 6)]
    for power, (smaller, larger) in enumerate(pairwise(made), 2):
        growth(f"gen, ops, from {10**power:,}", smaller, larger)
    paths, sizes = generated(folder, "builtin")
    for title, words in COMMANDS.items():
        time_growth(f"{title}, ops", words, paths, sizes)
    for target in EXPORTED:
        words = ("export", "--target", target)
        time_growth(f"export to {target}, ops", words, *generated(folder, target))


def on_shapes(folder):
    for shape, most in ((nesting, 1_900), (functions, 20_000), (inputs, 100_000)):
        sizes = [most // 100, most // 10, most]
        paths = [folder / f"{shape.__name__}-{size}.pir" for size in sizes]
        for path, size in zip(paths, sizes, strict=True):
            path.write_text(shape(size))
        targets = EXPORTED[:1] if shape is nesting else EXPORTED  # the others take only 48 levels
        exports = {f"export to {target}": ("export", "--target", target) for target in targets}
        for title, words in (COMMANDS | exports).items():
            time_growth(f"{title}, {shape.__name__}", words, paths, sizes)


def campaigns():
    def rate(key, *options):
        done = timed(PASSFUZZ, "fuzz", "--jobs", 1, "--json", *MEMORY, *options)
        return json.loads(done.stdout)[key] / done.seconds

    for size in (10, 100, 1_000, 10_000):
        ops = rate("ops", "--size", size, "--count", 1_000_000 // max(size, 100))
        figure(f"fuzz --size {size}, ops per CPU-second", ops)
    mutants = rate("programs", "--corpus", ROOT / "corpus/seeds", "--count", 5000)
    figure("fuzz --corpus, mutants per CPU-second", mutants)


def run(folder):
    start = timed(PASSFUZZ, "run", ROOT / "corpus/programs/fibonacci.pir", 5, runs=20)
    figure("`run` on a small file", start.seconds * 1e3, "ms", most=5)
    campaigns()
    on_generated_programs(folder)
    on_shapes(folder)
