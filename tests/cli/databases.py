"""Reading databases, and making large ones, for tests and benchmarks."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

VERSION_1 = Path(__file__).resolve().parent.parent / "fixtures/version-1.db"


def query(path, sql, *values):
    with closing(sqlite3.connect(path, timeout=60)) as db, db:
        return db.execute(sql, values).fetchall()


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return list(db.iterdump())


def write_many_findings(path, numbers):
    """A database with a copy of the fixture's first finding for each number, which is its
    fingerprint. The campaigns are new ones."""
    shutil.copy(VERSION_1, path)
    with closing(sqlite3.connect(path)) as db:
        db.executescript(f"""
            PRAGMA synchronous = OFF;
            BEGIN;
            CREATE TEMP TABLE model AS
              SELECT * FROM findings JOIN cases ON finding = id ORDER BY id LIMIT 1;
            CREATE TEMP TABLE numbers AS WITH RECURSIVE counter(n) AS
              (SELECT {numbers.start} UNION ALL SELECT n + 1 FROM counter LIMIT {len(numbers)})
              SELECT n FROM counter;
            DELETE FROM findings; DELETE FROM cases; DELETE FROM hits; DELETE FROM aliases;
            UPDATE campaigns SET uuid = hex(randomblob(16));
            INSERT INTO findings SELECT n + 1, target, printf('%016x', n), kind,
              pass || '-' || (n % 50), rewrite, signature || ' ' || n, ours, triage, status,
              n % 1000 + 1, ops, first_seen, last_tested FROM numbers, model;
            INSERT INTO cases SELECT n + 1, campaign, seed, original_ops, reproduced, detail,
              input, expected, actual, note, reduced, untransformed, transformed, original
              FROM numbers, model;
            INSERT INTO hits SELECT n + 1, campaign, n % 1000 + 1 FROM numbers, model;
            COMMIT;
        """)
