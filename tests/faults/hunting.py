"""One campaign against a seeded fault."""

import tempfile
from dataclasses import dataclass
from typing import Any

from seeding import GUIDED_ENGINES, Copy, Fault


@dataclass
class Hunt:
    """`seconds` and `programs` are those before its first finding."""

    findings: list[dict[str, Any]]
    seconds: float
    programs: int


def hunt(copy: Copy, fault: Fault, engine: str, cpu_seconds: float, *words: str) -> Hunt:
    """No engine has a corpus to start from."""
    with tempfile.TemporaryDirectory(dir=copy.folder) as fresh:
        if engine in GUIDED_ENGINES:
            command = ["engine", engine, f"build/entry-{engine}"]
            command += ["--db", f"{fresh}/found.db", "--corpus", f"{fresh}/corpus"]
        else:
            command = ["fuzz", "--jobs", "1", "--db", ":memory:"]
            command += ["--prove"] if engine == "prove" else []
            command += fault.arguments if engine == fault.engine else ()
        by_the_clock = f"{20 * cpu_seconds}s"
        summary = copy.passfuzz(*command, *words, "--time", by_the_clock, cpu_seconds=cpu_seconds)
    if not summary["findings"]:
        return Hunt([], summary["cpu_seconds"], summary["programs"])
    first = summary["cpu_seconds_to_first_finding"], summary["programs_to_first_finding"]
    return Hunt(summary["findings"], *first)
