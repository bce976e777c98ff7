"""The restructuring passes on the shapes that are hardest for each, at 10,000 and 100,000 ops."""

from collections.abc import Callable
from pathlib import Path

from timing import PASSFUZZ, figure, timed

SMALL, LARGE = 10_000, 100_000
MATRIX = "tensor<2x2xf32>"
OPS_PER_LEVEL = 53  # so that the large size stays within the limit on nesting


def main(body: str) -> str:
    return f"func @main(%c: bool, %x0: i64, %n: i64, %t0: {MATRIX}) {{\n{body}\nreturn\n}}\n"


def repeat(count: int, text: str) -> str:
    """In the text, # is the number of the copy and ^ that of the one before."""
    return "".join(text.replace("^", str(i)).replace("#", str(i + 1)) for i in range(count))


def adjacent_ifs(size: int) -> str:
    arms = "{\nprint %x^\nyield %n\n} else {\n%y# = neg %x^\nyield %y#\n}\n"
    return main(repeat(size // 5, f"%x# = if %c {arms}") + f"print %x{size // 5}")


def nested_ifs(size: int) -> str:
    count = size // OPS_PER_LEVEL
    return main(repeat(count, "if %c {\n" + "print %n\n" * 50) + "}\n" * count)


def nested_invariants(size: int) -> str:
    count = size // OPS_PER_LEVEL
    loop = "%y# = for %n, %n, %n, %x^ do(%i#: i64, %x#: i64) {\n" + "print %x#\n" * 51
    ends = "".join(f"yield %y{i}\n}}\n" for i in range(count, 1, -1))
    return main(repeat(count, loop) + f"yield %x{count}\n}}\n" + ends)


def long_tails(size: int) -> str:
    count = size // 2
    arm = repeat(count - 1, "%v# = mul %v^, %n\n") + f"yield %v{count - 1}\n"
    first, second = "%v0 = neg %x0\n" + arm, "%w0 = neg %n\n" + arm.replace("%v", "%w")
    return main(f"%r = if %c {{\n{first}}} else {{\n{second}}}\nprint %r")


def many_arms(size: int) -> str:
    arms = repeat(size // 3, "case ^ {\n%k# = const #\n%v# = mul %k#, %n\nyield %v#\n} ")
    return main(f"%r = switch %n {arms}default {{\n%v = mul %n, %n\nyield %v\n}}\nprint %r")


def many_results(size: int) -> str:
    count = size // 3
    arm = repeat(count, "%v# = xor %v^, %n\n") + "yield " + repeat(count, "%v#, ")[:-2] + "\n"
    first, second = "%v0 = neg %x0\n" + arm, "%w0 = neg %n\n" + arm.replace("%v", "%w")
    results = repeat(count, "%r#, ")[:-2]
    return main(
        f"{results} = if %c {{\n{first}}} else {{\n{second}}}\n" + repeat(count, "print %r#\n")
    )


def chain_of_calls(size: int) -> str:
    count = size // 3
    func = "func @f^(%v: i64) -> i64 {\n%w = neg %v\n%r = call @f#(%w)\nreturn %r\n}\n"
    last = f"func @f{count}(%v: i64) -> i64 {{\nreturn %v\n}}\n"
    return main("%r = call @f0(%n)\nprint %r") + repeat(count, func) + last


def repeated(text: str) -> Callable[[int], str]:
    return lambda size: main(repeat(size // text.count("\n"), text))


SHAPES: list[tuple[str, str, Callable[[int], str]]] = [
    ("simplify cond-motion", "adjacent ifs", adjacent_ifs),
    ("simplify", "nested ifs on one condition", nested_ifs),
    ("simplify unroll", "nested loops that carry one value", nested_invariants),
    ("cond-motion", "two long identical arms", long_tails),
    ("cond-motion simplify", "one switch of many arms", many_arms),
    ("cond-motion simplify tuple-simplify", "one if with many results", many_results),
    ("inline", "a chain of calls", chain_of_calls),
    ("batch-mm", "dependent matmuls", repeated("%t# = matmul %t0, %t^\n")),
    ("batch-mm", "independent matmuls", repeated("%t# = matmul %t0, %t0\nprint %t#\n")),
    ("batch-mm outline", "one long sum", repeated("%p# = matmul %t0, %t0\n%t# = add %t^, %p#\n")),
    ("fuse outline", "a chain with side uses", repeated("%t# = mul %t^, %t0\nprint %t#\n")),
]


def seconds_for(path: Path, name: str) -> float:
    runs = [timed(PASSFUZZ, "opt", path, "--passes", name, "--timing") for _ in range(3)]
    return min(float(dict(map(str.split, run.stderr.splitlines()))[name]) for run in runs)


def run(folder: Path) -> None:
    for passes, title, shape in SHAPES:
        for size in (SMALL, LARGE):
            (folder / f"{size}.pir").write_text(shape(size))
        for name in passes.split():
            small, large = (seconds_for(folder / f"{size}.pir", name) for size in (SMALL, LARGE))
            figure(f"{name}, {title}: {large * 1e3:.1f} ms; growth", large / small, "x", most=15)
