"""A database of 100,000 findings, and a merge of 100 shards."""

import sys
import time

from timing import PASSFUZZ, ROOT, figure, timed

sys.path.append(str(ROOT / "tests/cli"))
from databases import write_many_findings  # noqa: E402

FINDINGS = 100_000
SHARDS, FINDINGS_IN_A_SHARD = 100, 1_000


def large_database(folder):
    database = folder / "large.db"
    write_many_findings(database, range(FINDINGS))

    def seconds(*words, runs=3):
        return timed(PASSFUZZ, *words, "--db", database, runs=runs).seconds

    figure("findings", 1000 * seconds("findings"), "ms", most=100)
    figure("findings, with a filter", 1000 * seconds("findings", "--pass", "none"), "ms", most=100)
    figure("findings --limit 0, which lists all", 1000 * seconds("findings", "--limit", 0), "ms")
    figure("show", 1000 * seconds("show", FINDINGS // 2), "ms")
    page = folder / "report.html"
    figure("report", seconds("report", "--output", page, runs=1), "s", most=5)
    figure("its size", page.stat().st_size / 2**20, "MiB")


def shards(folder):
    paths = [folder / f"shard-{index}.db" for index in range(SHARDS)]
    for index, path in enumerate(paths):  # each shares half of its findings with the one before
        first = index * FINDINGS_IN_A_SHARD // 2
        write_many_findings(path, range(first, first + FINDINGS_IN_A_SHARD))
    started = time.monotonic()
    merged = timed(PASSFUZZ, "merge", *paths, "--db", folder / "all.db")
    figure(f"merge of {SHARDS} shards of {FINDINGS_IN_A_SHARD:,} findings", merged.seconds, "s")
    figure("the same in wall time, with the disk", time.monotonic() - started, "s", most=10)


def run(folder):
    large_database(folder)
    shards(folder)
