"""The rates of libFuzzer and AFL++, without sanitizers."""

import json

from timing import ROOT, figure, timed

SECONDS = 20


def run(folder):
    for engine in ("libfuzzer", "afl"):
        places = (f"DB={folder / engine}.db", f"CORPUS={folder / engine}")
        words = ("SANITIZE=no", f"TIME={SECONDS}", "OPTIONS=--json", *places)
        summary = json.loads(timed("make", engine, *words, cwd=ROOT).stdout.splitlines()[-1])
        rate = summary["programs"] / summary["cpu_seconds"]
        figure(f"{engine}, tests per CPU-second", rate, least=1000)
