"""Seeded faults, and the copies of the project in which they are built and hunted."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TypeVar

FOLDER = Path(__file__).resolve().parent
ROOT = FOLDER.parent.parent
BUILD = ROOT / os.environ.get("PASSFUZZ_BUILD", "build")
ENGINES = ("fuzz", "prove", "guided")
GUIDED_ENGINES = ("libfuzzer", "afl")

Job = TypeVar("Job")
Result = TypeVar("Result")


class SeedingError(Exception):
    """A patch is malformed, or no longer applies or builds, or a command broke."""


@dataclass(frozen=True)
class Fault:
    path: Path
    what: str
    culprits: tuple[str, ...]
    source: str
    engine: str
    arguments: tuple[str, ...]
    files: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.path.stem


def read_fault(path: Path) -> Fault:
    header, _, diff = path.read_text().partition("\n\n")
    pairs = (line.partition(":") for line in header.splitlines())
    fields = {key: value.strip() for key, _, value in pairs}
    files = tuple(line[6:] for line in diff.splitlines() if line.startswith("+++ b/"))
    missing = [key for key in ("what", "culprit", "source") if not fields.get(key)]
    if missing or not files:
        raise SeedingError(f"{path}: it lacks {' and '.join(missing) or 'a diff'}")
    engine = fields.get("engine", "fuzz")
    if engine not in ENGINES:
        raise SeedingError(f"{path}: the engine must be one of {', '.join(ENGINES)}")
    culprits = tuple(name.strip() for name in fields["culprit"].split("|"))
    arguments = tuple(shlex.split(fields.get("arguments", "")))
    return Fault(path, fields["what"], culprits, fields["source"], engine, arguments, files)


def all_faults(words: Iterable[str] = ()) -> list[Fault]:
    """Those whose name has one of the words, or all of them."""
    wanted = list(words)
    paths = sorted(FOLDER.glob("*.patch"))
    return [read_fault(p) for p in paths if not wanted or any(w in p.stem for w in wanted)]


def tree_cpu_seconds(pid: int) -> float:
    """Of a process and all that it has started."""
    with suppress(OSError):
        process = Path(f"/proc/{pid}")
        ticks = (process / "stat").read_text().rpartition(")")[2].split()[11:15]
        children = (process / f"task/{pid}/children").read_text().split()
        own = sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
        return own + sum(tree_cpu_seconds(int(child)) for child in children)
    return 0


def run(
    command: list[str], folder: Path, statuses: tuple[int, ...] = (0,), cpu_seconds: float = 0
) -> str:
    """Interrupts the command once it has had `cpu_seconds`, if they are given."""
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, cwd=folder, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, text=True
    ) as child:
        while True:
            try:
                output, errors = child.communicate(timeout=0.1 if cpu_seconds else None)
                break
            except subprocess.TimeoutExpired:
                if tree_cpu_seconds(child.pid) > cpu_seconds:
                    child.send_signal(signal.SIGINT)
                    cpu_seconds = 0
    if child.returncode not in statuses:
        log = (output + errors)[-2000:]
        raise SeedingError(f"`{shlex.join(command)}` ended with status {child.returncode}:\n{log}")
    return output


def apply_patch(fault: Fault, folder: Path, *options: str) -> None:
    strict = ["--strip=1", "--force", "--fuzz=0", "--no-backup-if-mismatch", "--reject-file=-"]
    run(["patch", *strict, *options, f"--input={fault.path}"], folder)


class Copy:
    """The sources and their build in a scratch folder. Files keep their times, so that make
    recompiles only what a patch touches."""

    def __init__(self, folder: Path, original: "Copy | None" = None):
        self.folder = folder
        self.original = original
        if original:
            shutil.copytree(original.folder, folder)
            return
        shutil.copytree(ROOT, folder, ignore=self.left_out)
        if BUILD.is_dir():
            shutil.copytree(BUILD, folder / "build", ignore=self.left_out)
        (folder / ".commit").write_text("seeded\n")

    @staticmethod
    def left_out(folder: str, names: list[str]) -> list[str]:
        if Path(folder) == ROOT:
            return [name for name in names if name.startswith((".", "build")) or ".db" in name]
        is_build = Path(folder) == BUILD
        return [n for n in names if is_build and (n == "tests" or (BUILD / n / "flags").exists())]

    def make(self, *words: str, statuses: tuple[int, ...] = (0,)) -> str:
        return run(["make", "BUILD=build", "WERROR=", *words], self.folder, statuses)

    def passfuzz(self, *words: str, cpu_seconds: float = 0) -> Any:
        output = run(["build/passfuzz", *words, "--json"], self.folder, (0, 1, 3), cpu_seconds)
        return json.loads(output.splitlines()[-1])

    @contextmanager
    def seeded(self, *faults: Fault, engines: Iterable[str] = ()) -> Iterator[None]:
        """Builds the program, and the entries of those engines that have one."""
        try:
            for fault in faults:
                apply_patch(fault, self.folder)
            self.make("all", *(f"build/entry-{name}" for name in engines if name in GUIDED_ENGINES))
            yield
        finally:
            self.restore([Path(name) for fault in faults for name in fault.files])

    def restore(self, sources: list[Path]) -> None:
        assert self.original
        pristine = self.original.folder
        objects = [path.relative_to(self.folder) for path in self.folder.rglob("*.o")]
        for name in sources + objects:
            mine, theirs = self.folder / name, pristine / name
            if not theirs.exists():
                mine.unlink()
            elif mine.stat().st_mtime_ns != theirs.stat().st_mtime_ns:
                shutil.copy2(theirs, mine)


def in_copies(
    work: Callable[[Copy, Job], Result],
    jobs: list[Job],
    workers: int,
    engines: Iterable[str] = (),
) -> Iterator[Result]:
    """Does each job in a clean, built copy, several at a time, and gives the results in order."""
    with tempfile.TemporaryDirectory(prefix="passfuzz-faults-") as scratch:
        original = Copy(Path(scratch) / "original")
        original.make()
        for engine in engines:
            if engine in GUIDED_ENGINES:
                original.make("SANITIZE=no", f"{engine}-entry")
        idle: SimpleQueue[Copy] = SimpleQueue()
        for number in range(min(workers, len(jobs))):
            idle.put(Copy(Path(scratch) / str(number), original))

        def in_copy(job: Job) -> Result:
            copy = idle.get()
            try:
                return work(copy, job)
            finally:
                idle.put(copy)

        pool = ThreadPoolExecutor(workers)
        try:
            yield from pool.map(in_copy, jobs)
        finally:
            pool.shutdown(cancel_futures=True)
