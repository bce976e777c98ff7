"""Passes and analyses at 10,000 and 100,000 ops; parse, cse and print against mlir-opt."""

import re
import shutil
from pathlib import Path

from timing import BUILD, PASSFUZZ, Timed, figure, skipped, timed

SMALL, LARGE = 10_000, 100_000
MLIR_OPT = "mlir-opt-19"

# Something for every pass. A # stands for the block's number, and a ^ for the one before.
BLOCK = """\
%zero# = const 0
%one# = const 1
%two# = add %one#, %one#
%a# = add %x^, %two#
%twin# = add %two#, %x^
%dead# = mul %a#, %n
%same# = add %a#, %zero#
%own# = alloc %twin# : buffer<4xi64>
%view# = view_slice %own#, %n steps=[1] : buffer<2xi64>
%before# = load %arg, %n
inplace %view#, %same# combine=add
%after# = load %arg, %n
store %arg, %a#, %one#
%pair# = tuple %own#, %after#
%back# = project %pair# index=0
%seen# = load %back#, %before#
%cell# = ref_new %seen#
%bump# = closure %self#(%by#: i64) {
ref_write %cell#, %by#
}
apply %bump#, %after#
%held# = ref_read %cell#
%less# = lt %held#, %n
%chosen# = if %less# {
%left# = neg %held#
%left2# = xor %left#, %n
yield %left2#
} else {
%right# = abs %held#
%right2# = xor %right#, %n
yield %right2#
}
%sum# = for %zero#, %two#, %one#, %chosen# do(%i#: i64, %acc#: i64) {
%fixed# = mul %n, %a#
%next# = add %acc#, %fixed#
yield %next#
}
%x# = call @helper(%sum#)
%p# = matmul %t^, %w
%q# = matmul %w, %t^
%r# = add %p#, %q#
%s# = mul %r#, %w
%t# = neg %s#
"""
BLOCK_OPS = sum(not line.startswith("}") for line in BLOCK.splitlines()) + 1
MATRIX = "tensor<2x2xi64>"
PARAMETERS = f"(%x0: i64, %t0: {MATRIX}, %n: i64, %arg: buffer<4xi64>, %w: {MATRIX})"
SIGNATURE = f"{PARAMETERS} -> i64, {MATRIX} {{\n"
HELPER = "func @helper(%v: i64) -> i64 {\n%u = not %v\nreturn %u\n}\n"


def block(number: int) -> str:
    return BLOCK.replace("^", str(number - 1)).replace("#", str(number))


def flat(size: int) -> str:
    count = size // BLOCK_OPS
    body = "".join(block(i) for i in range(1, count + 1))
    return f"func @main{SIGNATURE}{body}return %x{count}, %t{count}\n}}\n{HELPER}"


def nested(size: int) -> str:
    """Branches and loops in turn, one level for each 53 ops, so nearly 1,900 at the large size."""
    count = size // 53
    padding = 53 - BLOCK_OPS - 3
    opening, closing = [], []
    for i in range(1, count + 1):
        head = block(i) + "".join(f"print %x{i - 1}\n" for _ in range(padding))
        head += f"%y{i}, %z{i} = "
        inner = f"%y{i + 1}, %z{i + 1}" if i < count else f"%x{i}, %t{i}"
        if i % 2:
            opening.append(f"{head}if %less{i} : i64, {MATRIX} {{\n")
            closing.append(f"yield {inner}\n}} else {{\nyield %x{i}, %t{i}\n}}\n")
        else:
            opening.append(
                f"{head}for %zero{i}, %n, %one{i}, %x{i}, %t{i} : i64, {MATRIX} "
                f"do(%j{i}: i64, %k{i}: i64, %l{i}: {MATRIX}) {{\n"
            )
            closing.append(f"yield {inner}\n}}\n")
    body = "".join(opening + closing[::-1])
    return f"func @main{SIGNATURE}{body}return %y1, %z1\n}}\n{HELPER}"


def functions(size: int) -> str:
    """A ring of functions, each of which calls the next."""
    count = size // (BLOCK_OPS + 2)
    names = ["main"] + [f"f{i}" for i in range(1, count)]
    return HELPER + "".join(
        f"func @{name}{SIGNATURE}{block(1)}"
        f"%y, %z = call @{callee}(%x1, %t1, %n, %arg, %w)\nreturn %y, %z\n}}\n"
        for name, callee in zip(names, names[1:] + names[:1], strict=True)
    )


def stage_times(text: str) -> dict[str, float]:
    return {name: float(value) for name, value in re.findall(r"^(\S+) +([\d.e-]+)$", text, re.M)}


def time_passes(*words: object) -> dict[str, float]:
    return stage_times(timed(BUILD / "time_passes", *words).stdout)


def scaling(folder: Path, names: list[str]) -> None:
    """Each time is the best of three, each in a process of its own that has just read the file."""
    for shape in (flat, nested, functions):
        paths = [folder / f"{shape.__name__}-{size}.pir" for size in (SMALL, LARGE)]
        for path, size in zip(paths, (SMALL, LARGE), strict=True):
            path.write_text(shape(size))
        for name in names:
            small, large = (min(time_passes(path, name)[name] for _ in range(3)) for path in paths)
            what = f"{name}, {shape.__name__}: {large * 1e3:.1f} ms at 100,000 ops; growth"
            figure(what, large / small, "x", most=15)


def small_programs() -> list[str]:
    """Gives the names of the analyses and passes."""
    times = time_passes()
    audit = times.pop("oracle-and-audit") - times.pop("oracle")
    for name, seconds in [*times.items(), ("analyses and audit of 4 runs", audit)]:
        figure(f"{name}, on a generated program", seconds * 1e6, "us")
    return list(times)


def arithmetic(size: int) -> tuple[str, str]:
    """One function in both languages. Every fourth op repeats an earlier one, and none is dead."""
    ours, theirs = [], []
    for i in range(1, size // 4 + 1):
        for name, op, left, right in (
            ("a", "add", f"%x{i - 1}", "%n"),
            ("b", "mul", f"%a{i}", f"%x{i // 2}"),
            ("c", "add", f"%x{i - 1}", "%n"),
            ("x", "xor", f"%b{i}", f"%c{i}"),
        ):
            ours.append(f"  %{name}{i} = {op} {left}, {right} : i64\n")
            theirs.append(f"  %{name}{i} = arith.{op}i {left}, {right} : i64\n")
    head, result = "@main(%x0: i64, %n: i64) -> i64 {\n", f"  return %x{size // 4}"
    return (
        f"func {head}{''.join(ours)}{result}\n}}\n",
        f"func.func {head}{''.join(theirs)}{result} : i64\n}}\n",
    )


def mlir_stage_seconds(run: Timed, stage: str) -> float:
    """MLIR reports wall time, so on a busy machine this takes the stage's share of the CPU time."""
    wall, percent = re.findall(rf"([\d.]+) \( *([\d.]+)%\) +{stage}$", run.stderr, re.M)[0]
    return min(float(wall), run.seconds * float(percent) / 100)


def against_mlir(folder: Path) -> None:
    if not shutil.which(MLIR_OPT):
        skipped(f"{MLIR_OPT} is not installed")
        return
    ours, theirs = folder / "big.pir", folder / "big.mlir"
    for path, text in zip((ours, theirs), arithmetic(LARGE), strict=True):
        path.write_text(text)
    options = ("--cse", "--verify-each=false", "--mlir-disable-threading", "--mlir-timing")
    our_runs = [timed(PASSFUZZ, "opt", ours, "--passes", "cse", "--timing") for _ in range(5)]
    their_runs = [timed(MLIR_OPT, theirs, *options) for _ in range(5)]
    if our_runs[0].stdout.count(" = ") != their_runs[0].stdout.count(" = "):
        raise RuntimeError("the two passes did not remove the same number of ops")
    for stage, their_stage in (("parse", "Parser"), ("cse", "CSE"), ("print", "Output")):
        peer = min(mlir_stage_seconds(run, their_stage) for run in their_runs)
        own = min(stage_times(run.stderr)[stage] for run in our_runs)
        what = f"{stage}: {own * 1e3:.1f} ms; {MLIR_OPT} takes {peer * 1e3:.1f} ms, which is"
        figure(what, peer / own, "x", least=5)


def run(folder: Path) -> None:
    names = small_programs()
    against_mlir(folder)
    scaling(folder, names)
