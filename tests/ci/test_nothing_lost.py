"""Campaigns that are killed at random moments, or whose disk is full."""

import os
import random
import re
import time

from campaigns import FAULTY, CampaignTest
from databases import query

from support import PASSFUZZ

FUZZ = ("fuzz", *FAULTY, "--pool", "twice-wrong,invalid,crash,cse,copy", "--exec", "copy=cat")
BROKEN_ROWS = """
    SELECT id FROM findings
    WHERE hits != (SELECT total(count) FROM hits WHERE finding = id)
       OR NOT EXISTS (SELECT 1 FROM cases WHERE finding = id AND original LIKE '%func @main%')
"""


class NothingLostTest(CampaignTest):
    def assert_sound(self, database, log):
        """Every finding that the log announces is there, whole. Returns how many those are."""
        self.passfuzz("findings", "--db", database)
        if not database.stat().st_size:
            self.assertNotIn("finding ", log)
            return 0
        self.assertEqual(query(database, "PRAGMA integrity_check"), [("ok",)])
        self.assertEqual(query(database, "PRAGMA foreign_key_check"), [])
        self.assertEqual(query(database, BROKEN_ROWS), [])
        announced = re.findall(r"^\w+ finding (\d+): (\S+) in ([\w-]+)", log, re.MULTILINE)
        rows = query(database, "SELECT CAST(id AS TEXT), kind, pass FROM findings")
        self.assertLessEqual(set(announced), set(rows))
        return len(announced)

    def test_kill_9_at_100_random_moments(self):
        moments = random.Random(1)
        announced = 0
        for round_ in range(100):
            database = self.folder / f"{round_ // 5}.db"
            process = self.start(*FUZZ, "--db", database, "--seed", round_, "--jobs", 2)
            self.wait_until(database.exists, "the database was there")
            log = ""
            while round_ % 2 and " finding " not in log:  # half of them die after an announcement
                log += process.stderr.readline() or self.fail(f"it ended by itself: {log}")
            time.sleep(moments.uniform(0, 0.3) ** 2 * 2)
            process.kill()
            log += process.communicate()[1]
            self.assert_no_stray_process()
            announced += self.assert_sound(database, log)
        self.assertGreaterEqual(announced, 50)

    def test_a_full_disk(self):
        """The disk is a small tmpfs that only the campaign's own mount namespace has."""
        unshare = ("unshare", "--mount", *(() if os.geteuid() == 0 else ("--map-root-user",)))
        (self.folder / "disk").mkdir()
        mount = "mount -t tmpfs -o size={}k tmpfs disk"
        if self.command(*unshare, "sh", "-c", mount.format(64), status=None).returncode:
            self.skipTest("this user cannot mount a tmpfs in a namespace")
        for kibibytes in (16, 96, 112, 128):
            script = f'{mount.format(kibibytes)} && "$@"; status=$?; cp disk/* .; exit $status'
            database = f"{kibibytes}.db"
            options = ("--db", f"disk/{database}", "--seed", 1, "--size", 400, "--time", "5m")
            done = self.command(
                *unshare, "sh", "-c", script, "-", PASSFUZZ, *FUZZ, *options, status=2
            )
            self.assertIn("disk is full", done.stderr)
            self.assert_no_stray_process()
            self.assert_sound(self.folder / database, done.stderr)
            self.find("wrong", "--db", database)
