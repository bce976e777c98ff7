"""`findings`, `show`, `repro` and `merge`, and which databases they accept."""

import json
import re
import resource
import shutil
import signal
import sqlite3
from contextlib import closing

from campaigns import FAULTY, FIXED, MARKUP, CampaignTest, processes_in
from databases import VERSION_1, dump, query, write_many_findings

from support import PASSFUZZ, ROOT


class ShowTest(CampaignTest):
    def test_it_shows_the_diff_the_outcomes_and_a_command_that_works(self):
        self.find("wrong")
        shown = self.passfuzz("show", 1).stdout
        self.assertIn("wrong-result in wrong (swap-sub)", shown)
        self.assertRegex(shown, r"\n  -.* = sub (%\w+), (%\w+) .*\n  \+.* = sub \2, \1 ")
        expected, actual, mark = re.search(
            r"\nexpected  (.*)\nactual    (.*)\n {10}( *)\^ first difference", shown
        ).groups()
        self.assertEqual(expected[: len(mark)], actual[: len(mark)])
        self.assertNotEqual(expected[len(mark) :].split()[0], actual[len(mark) :].split()[0])
        command = shown.splitlines()[-1].replace("passfuzz", str(PASSFUZZ), 1)
        self.assertIn("still fails", self.command("sh", "-c", command, status=1).stdout)

    def test_a_case_that_is_written_out_is_a_regression_test(self):
        self.find("wrong")
        for option in ("--case", "--original"):
            self.passfuzz("show", 1, option, "--output", "case.pir")
            self.passfuzz("check", "case.pir", *FAULTY, status=1)
            self.passfuzz("check", "case.pir", *FIXED)

    def test_an_analysis_has_no_diff(self):
        self.find("wrong")
        query(self.folder / "passfuzz.db", "UPDATE findings SET kind = 'unsound-analysis'")
        self.assertNotIn("before (-)", self.passfuzz("show", 1).stdout)

    def test_a_crash_has_its_stack(self):
        self.find("crash")
        self.assertIn("crash_on_max", self.passfuzz_json("show", 1)["detail"])

    def test_a_fault_of_passfuzz_is_called_that(self):
        self.find("crash")
        query(self.folder / "passfuzz.db", "UPDATE findings SET ours = 1, pass = 'oracle'")
        self.assertIn("passfuzz's own oracle", self.passfuzz("findings").stdout)
        self.assertIn("not of the compiler under test", self.passfuzz("show", 1).stdout)

    def test_a_missing_finding_or_database_is_named(self):
        self.assertIn("no such database", self.refusal("show", 1))
        self.assertFalse((self.folder / "passfuzz.db").exists())
        self.find("wrong")
        for name in ("2", "one", "1 OR 1"):
            self.assertIn(f"no finding '{name}'", self.refusal("show", name))

    def test_the_list_has_filters_and_a_limit(self):
        write_many_findings(self.folder / "passfuzz.db", range(300))
        self.assertIn("and 100 more", self.passfuzz("findings").stdout)
        rows = json.loads(self.passfuzz("findings", "--json").stdout)
        self.assertEqual(len(rows), 300)
        listed = self.passfuzz("findings", "--pass", rows[0]["pass"], "--json").stdout
        self.assertEqual([row["id"] for row in json.loads(listed)], list(range(1, 300, 50)))
        self.assertEqual(self.passfuzz("findings", "--kind", "hang").stdout, "no findings\n")
        self.assertIn("--status takes", self.refusal("findings", "--status", "new"))


class ReproTest(CampaignTest):
    def status(self):
        return query(self.folder / "passfuzz.db", "SELECT status FROM findings")[0][0]

    def test_it_records_fixed_and_regressed(self):
        self.find("wrong")
        for plugin, exit_status, words, status in (
            (FAULTY, 1, "still fails", "open"),
            (FIXED, 0, "is fixed", "fixed"),
            (FAULTY, 1, "has regressed", "regressed"),
            (FIXED, 0, "is fixed", "fixed"),
        ):
            self.assertIn(words, self.passfuzz("repro", 1, *plugin, status=exit_status).stdout)
            self.assertEqual(self.status(), status)
        finding = self.find("wrong")
        self.assertEqual((finding["id"], finding["status"]), (1, "regressed"))

    def test_a_fix_of_the_reduced_case_alone_is_no_fix(self):
        self.find("wrong")
        harmless = "passes wrong\ninput 1\n\nfunc @main(%x: i64) -> i64 {\n  return %x\n}\n"
        query(self.folder / "passfuzz.db", "UPDATE cases SET reduced = ?", harmless)
        self.assertIn("original case", self.passfuzz("repro", 1, *FAULTY, status=1).stdout)
        self.assertEqual(self.status(), "open")

    def test_it_finishes_a_reduction(self):
        finding = self.find("wrong")
        query(self.folder / "passfuzz.db", "UPDATE cases SET reduced = NULL, reproduced = NULL")
        unfinished = "UPDATE findings SET triage = 'raw', pass = 'pipeline', fingerprint = '0'"
        query(self.folder / "passfuzz.db", unfinished)
        self.assertIn("[not reduced]", self.passfuzz("findings").stdout)
        now = self.passfuzz_json("repro", 1, "--reduce", *FAULTY, status=1)
        for key in ("id", "triage", "pass", "fingerprint"):
            self.assertEqual(now[key], finding[key])

    def test_no_command_is_taken_from_the_database(self):
        noisy = "printf '\\033[2J\\377' >&2; cat noise >&2; touch filtered; kill -SEGV $$"
        self.write("noise", MARKUP)
        database = f"a {MARKUP.replace('/', '')}.db"
        options = ("--exec", f"noisy={noisy}", "--db", database, "--count", 1, "--size", 3)
        self.find("noisy", *options, plugin=())
        (self.folder / "filtered").unlink()
        message = self.refusal("repro", 1, "--db", database)
        shown = self.passfuzz("show", 1, "--db", database).stdout
        self.passfuzz("gate", "--replay-only", "--db", database, status=3)
        self.assertFalse((self.folder / "filtered").exists())
        self.assertIn("never taken from the database", message)
        self.assertIn("\\x1b[2J\\xff" + MARKUP, shown)

        command = shown.splitlines()[-1].replace("passfuzz", str(PASSFUZZ), 1)
        self.command("sh", "-c", command, status=1)
        self.assertTrue((self.folder / "filtered").exists())
        self.assertFalse((self.folder / "ran").exists())


class MergeTest(CampaignTest):
    def findings(self, name="all.db"):
        sql = "SELECT pass, hits, ops, status FROM findings ORDER BY pass"
        return query(self.folder / name, sql)

    def merge(self, *sources):
        return self.passfuzz_json("merge", *sources, "--db", "all.db")

    def test_duplicates_fold_and_merging_twice_changes_nothing(self):
        first = self.find("wrong", "--db", "a.db")
        crash = self.find("crash", "--db", "b.db")
        second = self.find("wrong", "--db", "b.db", seed=2)
        query(self.folder / "a.db", "UPDATE findings SET ops = 99")
        sources = [(self.folder / name).read_bytes() for name in ("a.db", "b.db")]
        self.assertEqual(self.merge("a.db", "b.db")["programs"], 240)
        self.assertEqual(
            self.findings(),
            [
                ("crash", crash["hits"], crash["ops"], "open"),
                ("wrong", first["hits"] + second["hits"], second["ops"], "open"),
            ],
        )
        self.assertEqual(
            self.passfuzz("show", 1, "--case", "--db", "all.db").stdout,
            self.passfuzz("show", second["id"], "--case", "--db", "b.db").stdout,
        )
        merged = dump(self.folder / "all.db")
        shutil.copy(self.folder / "all.db", self.folder / "copy.db")
        self.assertEqual(self.merge("b.db", "a.db", "all.db", "copy.db")["new_campaigns"], 0)
        self.assertEqual(dump(self.folder / "all.db"), merged)
        self.assertEqual([(self.folder / name).read_bytes() for name in ("a.db", "b.db")], sources)

    def test_a_later_copy_of_a_campaign_replaces_an_earlier_one(self):
        finding = self.find("wrong", "--db", "late.db")
        early = shutil.copy(self.folder / "late.db", self.folder / "early.db")
        query(early, "UPDATE campaigns SET updates = 1, programs = 2")
        query(early, "UPDATE findings SET triage = 'raw', fingerprint = '0', hits = 1")
        query(early, "UPDATE hits SET count = 1")
        self.assertEqual(self.merge("early.db", "late.db", "early.db")["programs"], 80)
        self.assertEqual(self.findings(), [("wrong", finding["hits"], finding["ops"], "open")])

    def test_an_unreduced_duplicate_folds_by_its_alias_in_either_order(self):
        finding = self.find("wrong", "--db", "reduced.db")
        self.find("wrong", "--db", "blamed.db")
        query(self.folder / "reduced.db", "INSERT INTO aliases VALUES ('early', 'builtin', 1)")
        unfinished = "UPDATE findings SET triage = 'blamed', fingerprint = 'early', ops = 50"
        query(self.folder / "blamed.db", unfinished)
        for sources in (("reduced.db", "blamed.db"), ("blamed.db", "reduced.db")):
            self.merge(*sources, *sources)
            whole = ("wrong", 2 * finding["hits"], finding["ops"], "open")
            self.assertEqual(self.findings(), [whole])
            (self.folder / "all.db").unlink()

    def test_the_later_verdict_stands(self):
        self.find("wrong", "--db", "old.db")
        self.merge("old.db")
        self.passfuzz("repro", 1, *FIXED, "--db", "all.db")
        self.merge("old.db")
        self.assertEqual(self.findings()[0][3], "fixed")
        self.find("wrong", "--db", "new.db")
        self.merge("new.db")
        self.assertEqual(self.findings()[0][3], "regressed")

    def test_one_bad_source_stops_all(self):
        self.write("bad.db", "text" * 100)
        self.assertIn("bad.db", self.refusal("merge", VERSION_1, "bad.db", "--db", "all.db"))
        self.assertFalse((self.folder / "all.db").exists())


class DatabaseTest(CampaignTest):
    def setUp(self):
        super().setUp()
        self.database = self.folder / "passfuzz.db"
        shutil.copy(VERSION_1, self.database)

    def assert_refused(self, cause):
        contents = self.database.read_bytes()
        for words in (
            ("fuzz", "--count", 1),
            ("gate", "--count", 1),
            ("findings",),
            ("show", 1),
            ("repro", 1),
            ("report",),
            ("merge", VERSION_1),
            ("merge", "passfuzz.db", "--db", "other.db"),
        ):
            self.assertRegex(self.refusal(*words), f"passfuzz.db: .*{cause}")
        self.assertEqual(self.database.read_bytes(), contents)
        self.assertEqual(list(self.folder.iterdir()), [self.database])

    def test_a_newer_one_is_refused(self):
        query(self.database, "PRAGMA user_version = 3")
        self.assert_refused("newer passfuzz")

    def test_another_programs_is_refused(self):
        self.database.unlink()
        query(self.database, "PRAGMA journal_mode = WAL")
        query(self.database, "CREATE TABLE findings (id)")
        self.assert_refused("another program")

    def test_a_text_file_is_refused(self):
        self.database.write_text("notes\n")
        self.assert_refused("not a passfuzz database")

    def test_a_damaged_one_is_refused(self):
        contents = self.database.read_bytes()
        for damaged in (contents[:20000], contents[:16384] + b"\xff" * 4096 + contents[20480:]):
            self.database.write_bytes(damaged)
            self.assert_refused("damaged")

    def test_an_empty_file_has_no_findings(self):
        self.database.write_bytes(b"")
        self.assertEqual(self.passfuzz("findings").stdout, "no findings\n")
        self.assertEqual(self.database.read_bytes(), b"")

    def test_no_output_overwrites_it(self):
        for words in (("report",), ("show", 1)):
            self.assertIn("would overwrite", self.refusal(*words, "--output", "./passfuzz.db"))
        self.assertEqual(self.database.read_bytes(), VERSION_1.read_bytes())

    def test_ctrl_c_ends_a_wait_for_a_lock(self):
        campaign = self.start("fuzz", "--time", 0, "--jobs", 1, "--size", 20, "--passes", "")
        self.wait_until(lambda: len(processes_in(self.folder)) > 1, "it had a worker")
        with closing(sqlite3.connect(self.database, timeout=60)) as holder:
            holder.execute("BEGIN EXCLUSIVE")
            campaign.send_signal(signal.SIGINT)
            campaign.send_signal(signal.SIGTERM)
            self.assertIn("locked", campaign.communicate(timeout=100)[1])
        self.assertEqual(campaign.returncode, 2)

    def test_version_1_still_works(self):
        rows = json.loads(self.passfuzz("findings", "--json").stdout)
        self.assertEqual({row["kind"] for row in rows}, {"wrong-result", "invalid-ir", "crash"})
        for row in rows:
            self.assertIn("func @main", self.passfuzz("show", row["id"]).stdout)
            self.passfuzz("repro", row["id"], *FAULTY, status=1)
        self.assertIn("swap-sub", self.passfuzz("report").stdout)
        self.assertEqual(self.find("wrong")["id"], 1, "fingerprints must not change")
        self.assertEqual(self.passfuzz_json("merge", VERSION_1)["new_findings"], 0)

    def test_the_manual_has_every_column_and_its_queries_run(self):
        manual = (ROOT / "docs/database.md").read_text()
        self.passfuzz("merge", VERSION_1)  # upgrades it
        columns = query(
            self.database,
            "SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c",
        )
        for name in {name for pair in columns for name in pair}:
            self.assertIn(f"`{name}`", manual)
        for statement in re.findall(r"^SELECT .*;$", manual, re.MULTILINE):
            self.assertTrue(query(self.database, statement), statement)

    def test_a_database_that_cannot_grow_loses_nothing(self):
        self.passfuzz("merge", VERSION_1)  # the upgrade needs room too
        size, before = self.database.stat().st_size, query(self.database, "SELECT * FROM cases")

        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (size + 8192, size + 8192))

        options = ("--passes", "rarely-wrong", "--size", 2000, "--count", 200, "--seed", 1)
        message = self.refusal("fuzz", *FAULTY, *options, preexec_fn=limit)
        self.assertRegex(message, "passfuzz.db: .*(full|I/O error)")
        self.write("saved.pir", re.search(r"// This .*?// End of the case", message, re.DOTALL)[0])
        self.passfuzz("check", "saved.pir", *FAULTY, status=1)
        self.assertEqual(query(self.database, "SELECT * FROM cases"), before)
        self.assert_no_stray_process()

    def test_two_campaigns_and_a_reader_share_a_new_file(self):
        self.database.unlink()
        options = (*FAULTY, "--pool", "wrong,crash", "--count", 100, "--size", 30, "--jobs", 1)
        campaigns = [self.start("fuzz", *options, "--seed", seed, "--json") for seed in (1, 2)]
        self.wait_until(self.database.exists, "a campaign made the database")
        while any(campaign.poll() is None for campaign in campaigns):
            self.passfuzz("report")
        summaries = [json.loads(campaign.stdout.read()) for campaign in campaigns]
        hits = sum(row["hits"] for summary in summaries for row in summary["findings"])
        self.assertEqual(query(self.database, "SELECT sum(programs) FROM campaigns"), [(200,)])
        totals = "SELECT sum(hits), count(*) - count(DISTINCT fingerprint) FROM findings"
        self.assertEqual(query(self.database, totals), [(hits, 0)])
