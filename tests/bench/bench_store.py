"""Databases of 10,000 and 100,000 findings, and a merge of 100 shards."""

import sys
import time

from timing import FAULTY, PASSFUZZ, ROOT, figure, growth, timed

sys.path.append(str(ROOT / "tests/cli"))
from databases import write_many_findings  # noqa: E402

FINDINGS = 100_000
SHARDS, FINDINGS_IN_A_SHARD = 100, 1_000


def large_database(folder):
    databases = [folder / "smaller.db", folder / "large.db"]
    for path, count in zip(databases, (FINDINGS // 10, FINDINGS), strict=True):
        write_many_findings(path, range(count))
    page = folder / "report.html"
    for words, most in (
        (("findings",), 100),
        (("findings", "--pass", "none"), 100),
        (("findings", "--limit", "0"), None),
        (("findings", "--json"), None),
        (("show", "5000"), None),
        (("repro", "5000", *FAULTY), None),
        (("report", "--output", page), 5000),
    ):
        title = " ".join(word for word in words if word not in (page, *FAULTY))
        runs = [timed(PASSFUZZ, *words, "--db", db, runs=3, status=(0, 1)) for db in databases]
        figure(title, 1000 * runs[1].seconds, "ms", most=most)
        growth(title, *runs)
    figure("the report's size", page.stat().st_size / 2**20, "MiB")
    growth("merge", *(timed(PASSFUZZ, "merge", db, "--db", f"{db}.copy") for db in databases))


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
