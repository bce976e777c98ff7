"""A guided campaign on MLIR beside a blind one, and beside an earlier release of passfuzz.

PASSFUZZ_BENCH_SECONDS is the time of each campaign, 600 unless it is set. PASSFUZZ_EARLIER is the
program of the earlier release. The databases of campaigns that have run already can be given:

    bench_guidance.py GUIDED.db [BLIND.db [EARLIER.db]]
"""

import os
import shutil
import sqlite3
import sys
from contextlib import closing

from timing import PASSFUZZ, figure, skipped, timed

SECONDS = float(os.environ.get("PASSFUZZ_BENCH_SECONDS", "600"))
EARLY_SECONDS = 0.4 * SECONDS
EARLIER = os.environ.get("PASSFUZZ_EARLIER")
OPT = shutil.which(os.environ.get("PASSFUZZ_MLIR_21_OPT", "mlir-opt-21"))
LEAST_ENTERED = {"pattern": 750, "folder": 280, "pass": 130}


def number(database, sql, *values):
    with closing(sqlite3.connect(f"file:{database}?mode=ro", uri=True)) as db:
        return db.execute(sql, values).fetchone()[0] or 0


def sampled(database, column, seconds):
    """At the first campaign's last sample within this CPU time."""
    sql = f"SELECT max({column}) FROM samples WHERE campaign = 1 AND cpu_seconds <= ?"
    return number(database, sql, seconds)


def entered(database, kind, seconds):
    sql = """SELECT count(*) FROM reached JOIN landmarks ON id = landmark
             WHERE campaign = 1 AND kind = ? AND cpu_seconds <= ?"""
    return number(database, sql, kind, seconds)


def bugs(database, seconds):
    """The findings of one listed bug count once. One that is not listed counts only if it is
    reduced, since it could turn out to be another's duplicate."""
    sql = """SELECT count(DISTINCT coalesce(known, id)) FROM findings
             WHERE NOT ours AND (known NOTNULL OR triage = 'reduced')
               AND first_seen <= (SELECT started + ? FROM campaigns WHERE id = 1)"""
    return number(database, sql, sampled(database, "seconds", seconds))


def report(guided, blind=None, earlier=None):
    campaigns = {"guided": guided, "blind": blind} if blind else {"guided": guided}
    for name, database in campaigns.items():
        for seconds in (EARLY_SECONDS, SECONDS):
            title = f"{name}, in {seconds:g} CPU-seconds"
            figure(f"{title}: programs", sampled(database, "programs", seconds))
            figure("  blocks", sampled(database, "blocks", seconds))
            figure("  distinct bugs", bugs(database, seconds))
            for kind, least in LEAST_ENTERED.items():
                has_target = (name, seconds) == ("guided", EARLY_SECONDS)
                if count := entered(database, kind, seconds):
                    figure(f"  entered: {kind}", count, least=least if has_target else None)
    if blind:
        seconds = min(SECONDS, *(sampled(db, "cpu_seconds", SECONDS) for db in (guided, blind)))
        ratio = sampled(guided, "blocks", seconds) / sampled(blind, "blocks", seconds)
        figure(f"guided over blind, in {seconds:.0f} CPU-seconds: blocks", ratio, "x", least=1.5)
        figure("  distinct bugs", bugs(guided, seconds) / max(bugs(blind, seconds), 1), "x")
    if earlier:
        # Its findings are not grouped by cause, so it has at most so many bugs.
        findings = number(earlier, "SELECT count(*) FROM findings WHERE NOT ours")
        figure("the earlier release: findings", findings)
        figure("guided bugs over those", bugs(guided, SECONDS) / max(findings, 1), "x", least=2)


def campaign(program, database, *options):
    words = ("--target", "mlir", "--tool", OPT, "--jobs", 1, "--time", f"{SECONDS:g}s")
    timed(program, "fuzz", *words, "--db", database, *options, status=(0, 1))
    return database


def run(folder):
    if not OPT:
        skipped("MLIR 21 is missing; set PASSFUZZ_MLIR_21_OPT")
        return
    guided = campaign(PASSFUZZ, folder / "guided.db")
    blind = campaign(PASSFUZZ, folder / "blind.db", "--coverage", "measure")
    report(guided, blind, EARLIER and campaign(EARLIER, folder / "earlier.db"))
    if not EARLIER:
        skipped("no earlier release to compare with; set PASSFUZZ_EARLIER")


if __name__ == "__main__":
    report(*sys.argv[1:])
