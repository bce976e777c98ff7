"""Users' FX passes and models: time to a finding, false alarms, ops reached, and a large model."""

import json
import os
import re
import statistics

from bench_frameworks import TORCH, interpreter
from timing import PASSFUZZ, ROOT, figure, skipped, timed

PLUGINS = ROOT / "tests/plugins"
MOST_PROGRAMS = int(os.environ.get("PASSFUZZ_BENCH_PROGRAMS", "5000"))


def passes_of(plugin):
    names = re.findall(r"^def (\w+)\(gm\)", (PLUGINS / plugin).read_text(), re.M)
    return [name.replace("_", "-") for name in names if name != "laid_out_as_before"]


def fuzz(folder, python, plugin, passes, *words, count=MOST_PROGRAMS):
    database = folder / "fx.db"
    done = timed(
        *(PASSFUZZ, "fuzz", "--target", "fx", "--tool", python, "--plugin", PLUGINS / plugin),
        *("--passes", passes, "--count", count, "--seed", 1, "--jobs", 1, "--db", database),
        *("--json", *words),
        status=(0, 1, 3),
        env=os.environ | {"CENSUS": str(folder / "census")},
    )
    database.unlink()
    return done.seconds, json.loads(done.stdout.splitlines()[-1])


def wrong_passes(folder, python):
    times, found = [], 0
    for name in passes_of("fx_wrong.py"):
        seconds, summary = fuzz(folder, python, "fx_wrong.py", name, "--stop-after", 1)
        sizes = [finding["ops"] for finding in summary["findings"] if finding["pass"] == name]
        figure(f"{name}: {summary['programs']} programs, reduced to {sizes} ops", seconds, "s")
        times.append(seconds)
        found += bool(sizes)
    figure("wrong passes that were found, blamed and reduced", found, least=19)
    figure("  the median, from the start of the command", statistics.median(times), "s", most=5)


def sound_passes(folder, python):
    seconds, summary = fuzz(folder, python, "fx_sound.py", ",".join(passes_of("fx_sound.py")))
    programs, findings = summary["programs"], len(summary["findings"])
    figure(f"findings of ten sound passes in a row, in {programs:,} programs", findings, most=0)
    figure("  the rate", programs / seconds, "programs/s", least=40)


def core_ops(folder, python):
    for style in ("operators", "library-ops,sizes"):
        passes = f"{style},census,decompose,census"
        fuzz(folder, python, "fx_census.py", passes, count=MOST_PROGRAMS // 5)
    ops = set((folder / "census").read_text().split())
    figure("core ATen ops, before or after decomposing", len({op.split(".")[1] for op in ops}))
    figure("  their overloads", len(ops))


def large_model(python):
    model = ("--model", ROOT / "tests/models/transformer.py", "--passes", "post-grad")
    wide = os.environ | {"MODEL_WIDTH": "296"}
    done = timed(PASSFUZZ, "check", "--target", "fx", "--tool", python, *model, env=wide)
    figure("check of a transformer block with a million parameters", done.seconds, "s", most=60)


def run(folder):
    python = interpreter(*TORCH)
    if not python:
        skipped("it needs PyTorch; set PASSFUZZ_TORCH_PYTHON")
        return
    wrong_passes(folder, python)
    sound_passes(folder, python)
    core_ops(folder, python)
    large_model(python)
