"""The StableHLO ops that generated programs reach, over the styles that a campaign draws."""

import re
from pathlib import Path

from timing import PASSFUZZ, figure, timed

STYLES = ("barriers", "static-ops", "window-ops", "rare-ops")
PROGRAMS = 1500


def run(folder: Path) -> None:
    names = set()
    for seed in range(PROGRAMS):
        passes = ("--passes", f"default,{STYLES[seed % len(STYLES)]}")
        case = folder / "case.pir"
        case.write_text(timed(PASSFUZZ, "gen", "--target", "xla", "--seed", seed, *passes).stdout)
        script = timed(PASSFUZZ, "export", case, "--target", "xla", status=(0, 2)).stdout
        names.update(re.findall(r"stablehlo\.([\w-]+)\b(?!<)", script))
    figure(f"ops in {PROGRAMS:,} programs", len(names), least=85)
