"""Runs the benchmarks: run.py [WORD...]

Each bench_NAME.py has a one-line docstring and a function run(folder), which gets an empty folder
and reports through timing.py. Given words, it runs those whose name has one of them.
"""

import importlib
import sys
import tempfile
from pathlib import Path

for path in sorted(Path(__file__).parent.glob("bench_*.py")):
    if len(sys.argv) == 1 or any(word in path.stem for word in sys.argv[1:]):
        bench = importlib.import_module(path.stem)
        print(f"{path.stem.removeprefix('bench_')}: {bench.__doc__.splitlines()[0]}", flush=True)
        with tempfile.TemporaryDirectory(prefix="passfuzz-bench-") as folder:
            bench.run(Path(folder))
