"""`fuzz`: which cases it tests, what it finds, and how it ends."""

import contextlib
import json
import os
import pty
import resource
import signal

from campaigns import FAULTY, CampaignTest
from databases import query


class CasesTest(CampaignTest):
    def seen(self, *options, **more):
        self.fuzz("--passes", "note,dce", "--db", ":memory:", *options, status=0, **more)
        lines = (self.folder / "seen").read_text().split()
        (self.folder / "seen").unlink()
        return sorted(lines)

    def test_the_cases_do_not_depend_on_the_jobs(self):
        cases = self.seen("--count", 101)
        self.assertEqual(len(set(cases)), 101)
        self.assertEqual(self.seen("--count", 101, jobs=3), cases)

    def test_near_seeds_share_no_case(self):
        self.assertFalse(set(self.seen("--count", 50)) & set(self.seen("--count", 50, seed=2)))

    def test_shards_split_the_cases(self):
        shards = [self.seen("--count", 20, "--shard", f"{index}/3") for index in range(4)]
        self.assertEqual(sorted(shards[0] + shards[1] + shards[2]), self.seen("--count", 60))
        self.assertEqual(shards[3], shards[0])

    def test_bad_shards_are_refused(self):
        for shard in ("4/3", "1/0", "1", "-1/2", "1/2x", "/2", "1/99999999999999999999"):
            self.assertIn("--shard takes I/N", self.refusal("fuzz", "--shard", shard))
        self.assertFalse((self.folder / "passfuzz.db").exists())

    def test_the_default_seed_is_fresh_and_any_seed_is_kept(self):
        seeds = {self.passfuzz_json("fuzz", "--count", 1)["seed"] for _ in range(2)}
        self.assertEqual(len(seeds), 2)
        self.assertEqual(
            int(self.passfuzz_json("fuzz", "--count", 1, "--seed", 2**64 - 1)["seed"]), 2**64 - 1
        )

    def test_a_switched_off_op_hides_its_bug(self):
        self.fuzz("--passes", "crash", "--count", 50)
        self.fuzz("--passes", "crash,dce", "--count", 200, "--without", "max", status=0)


class SummaryTest(CampaignTest):
    def test_the_counts_agree_everywhere(self):
        summary = self.fuzz("--passes", "cse,dce", "--count", 150, jobs=2, status=0)
        self.assertEqual((summary["programs"], summary["passes_run"]), (150, 300))
        self.assertEqual((summary["ending"], summary["findings"]), ("count", []))
        self.assertIsNone(summary["cpu_seconds_to_first_finding"])
        self.assertEqual(
            summary["inputs"], summary["inputs_judged"] + sum(summary["unjudged"].values())
        )
        database = self.folder / "passfuzz.db"
        self.assertEqual(
            query(database, "SELECT programs, ops, seed FROM campaigns"),
            [(150, summary["ops"], "1")],
        )
        self.assertEqual(
            query(database, "SELECT pass, runs, changes FROM pass_counts"),
            [(row["pass"], 150, row["changes"]) for row in summary["passes"]],
        )
        text = self.passfuzz("fuzz", "--passes", "cse,dce", "--count", 150, "--seed", 1).stdout
        for rewrite, count in summary["passes"][0]["rewrites"].items():
            self.assertIn(f"{rewrite} {count:,}", text)

    def test_cpu_seconds_include_what_workers_start(self):
        busy = "busy=i=0; while [ $i -lt 10000 ]; do i=$((i+1)); done; cat"
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        summary = self.fuzz("--exec", busy, "--passes", "busy,dce", "--count", 20, jobs=2, status=0)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        used = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        self.assertGreater(summary["cpu_seconds"], used / 2)
        self.assertLess(summary["cpu_seconds"], used + 0.02)

    def test_a_terminal_gets_one_live_line(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        environment = {**os.environ, "TERM": "xterm"}
        process = self.start("fuzz", "--time", 0, "--jobs", 1, stderr=theirs, env=environment)
        os.close(theirs)
        shown = b""
        while shown.count(b" judged ") < 2:
            shown += os.read(ours, 4096)
        process.terminate()
        self.assertEqual(process.wait(), 0)
        self.assertEqual(shown.count(b"\n"), 1)
        self.assertGreaterEqual(shown.count(b"\r\x1b[K"), 2)


class FindingsTest(CampaignTest):
    def test_each_fault_gives_its_kind_of_row(self):
        for name, kind in (
            ("wrong", "wrong-result"),
            ("invalid", "invalid-ir"),
            ("crash", "crash"),
        ):
            with self.subTest(name):
                finding = self.find(f"cse,{name},dce", "--db", f"{name}.db")
                self.assertEqual((finding["kind"], finding["pass"]), (kind, name))
                self.assertLessEqual(finding["ops"], 10)
                self.assertEqual(
                    query(self.folder / f"{name}.db", "SELECT kind, triage FROM findings LIMIT 1"),
                    [(kind, "reduced")],
                )

    def test_a_pass_that_loops_is_a_hang(self):
        process = self.start("fuzz", *FAULTY, "--passes", "loop", "--jobs", 1, "--time", 0)
        database = self.folder / "passfuzz.db"

        def rows():
            with contextlib.suppress(Exception):  # there are no tables yet
                return query(database, "SELECT kind, pass FROM findings")

        self.wait_until(lambda: database.exists() and rows(), "the hang was stored")
        process.send_signal(signal.SIGINT)
        process.stderr.readline()
        process.send_signal(signal.SIGTERM)  # a second signal does not wait for the reducer
        self.assertEqual(process.wait(), 1)
        self.assertEqual(rows(), [("hang", "loop")])
        self.assertIn(" = min ", self.passfuzz("show", 1, "--original").stdout)

    def test_a_campaign_goes_on_after_crashes_and_keeps_their_exact_cases(self):
        one, two = (
            self.fuzz("--passes", "crash", "--count", 60, "--db", f"{jobs}.db", jobs=jobs)
            for jobs in (1, 2)
        )
        self.assertEqual((one["programs"], two["programs"]), (60, 60))
        self.assertGreater(one["findings"][0]["hits"], 5)
        self.assertEqual([row["hits"] for row in two["findings"]], [one["findings"][0]["hits"]])
        seed, original = query(self.folder / "2.db", "SELECT seed, original FROM cases")[0]
        generated = self.passfuzz("gen", "--seed", seed, "--passes", "crash", *FAULTY).stdout
        self.assertEqual(original, generated)

    def test_a_frequent_bug_hides_no_rare_one(self):
        for passes, rare in (
            ("wrong,rarely-wrong", "rarely-wrong"),
            ("twice-wrong", "twice-wrong"),
        ):
            with self.subTest(passes):
                summary = self.fuzz("--passes", passes, "--count", 1200, "--db", ":memory:")
                hits = {
                    (row["pass"], row["rewrite"]): row["hits"]
                    for row in summary["findings"]
                    if row["kind"] == "wrong-result"
                }
                self.assertGreater(max(hits.values()), 10 * hits[rare, "swap-shift"])

    def test_a_known_finding_gets_hits_and_no_new_row(self):
        first, again = self.find("wrong"), self.find("wrong")
        self.assertEqual(first, again)
        self.assertEqual(
            query(self.folder / "passfuzz.db", "SELECT hits FROM findings"), [(2 * first["hits"],)]
        )

    def test_stop_after_ends_at_a_reduced_finding(self):
        summary = self.fuzz("--passes", "wrong", "--time", 0, "--stop-after", 1)
        self.assertEqual(summary["ending"], "findings")
        self.assertEqual(summary["findings"][0]["triage"], "reduced")
        self.assertLess(0, summary["cpu_seconds_to_first_finding"])
        self.assertLess(summary["cpu_seconds_to_first_finding"], summary["cpu_seconds"])


class EndingTest(CampaignTest):
    def test_ctrl_c_gives_a_summary_and_no_false_finding(self):
        options = ("--exec", "slow=echo >> runs; sleep 0.05; cat", "--passes", "dce,slow", "--json")
        process = self.start("fuzz", "--time", 0, "--jobs", 2, *options, start_new_session=True)
        runs = self.folder / "runs"
        self.wait_until(lambda: runs.exists() and runs.stat().st_size > 8, "the filter ran")
        os.killpg(process.pid, signal.SIGINT)
        summary = json.loads(process.communicate()[0])
        self.assertEqual((process.returncode, summary["ending"]), (0, "interrupted"))
        self.assertGreater(summary["programs"], 0)
        self.assert_no_stray_process()

    def test_the_time_ends_a_campaign_in_the_middle_of_a_slow_test(self):
        options = ("--exec", "slow=sleep 1000; cat", "--passes", "slow", "--time", "100ms")
        self.assertEqual(self.fuzz(*options, status=3)["ending"], "time")
        self.assert_no_stray_process()
