"""The HTML report, used in headless Chromium."""

import shutil
import tempfile

from browser import CHROMIUM, Browser
from campaigns import MARKUP, CampaignTest
from databases import VERSION_1, query, write_many_findings

IDS = 'return column("findings", 1)'
STATE = """return [location.hash, column("findings", 1), all("#findings .details").length,
  all("#filters > *").map((control) => control.value), texts("#findings [aria-sort=descending]")]"""


class ReportPageTest(CampaignTest):
    @classmethod
    def setUpClass(cls):
        if CHROMIUM:
            profile = tempfile.TemporaryDirectory(
                prefix="passfuzz-test-", ignore_cleanup_errors=True
            )
            cls.addClassCleanup(profile.cleanup)
            cls.browser = Browser(profile.name)
            cls.addClassCleanup(cls.browser.close)

    def setUp(self):
        super().setUp()
        if not CHROMIUM:
            self.skipTest("chromium is not installed")
        self.database = shutil.copy(VERSION_1, self.folder / "passfuzz.db")

    def browse(self, steps, address="", **options):
        page = self.folder / "report.html"
        self.passfuzz("report", "--output", page)
        self.browser.open(page.as_uri() + address, **options)
        return self.browser.run(steps)

    def add_a_finding_of(self, target, passes):
        """Makes finding 1, and its campaign, those of another compiler."""
        case = f"target {target}\npasses {passes}\ninput 5\n\n"
        case += "func @main(%x: i32) -> i32 {\n  %y = sub %x, %x\n  return %y\n}\n"
        query(self.database, "UPDATE cases SET reduced = ?, input = '5' WHERE finding = 1", case)
        for table in ("findings", "campaigns"):
            query(self.database, f"UPDATE {table} SET target = ? WHERE id = 1", target)

    def test_a_finding_opens_and_the_counts_and_plots_are_there(self):
        query(self.database, "REPLACE INTO unjudged VALUES (1, 'trap', 3), (2, 'trap', 4)")
        seen = self.browse("""
            all("#findings tr.opens")[0].click();
            const seen = { blocks: texts("#findings pre"), changed: texts("del, ins"),
              marks: texts("mark"), passes: column("passes", 2), runs: column("passes", 3),
              rewrites: texts("#passes .tag"), reasons: column("unjudged", 2),
              unjudged: column("unjudged", 3),
              plots: all("svg").map((plot) => plot.querySelectorAll("circle, rect").length > 0),
              broken: all("svg").filter((plot) => /NaN|Infinity/.test(plot.innerHTML)).length };
            choose("scope", "1");
            return { ...seen, passesOfFirst: column("passes", 2) };
        """)
        finding = self.passfuzz_json("show", 1)
        for part in ("reduced", "detail", "expected", "actual", "command"):
            self.assertIn(finding[part], seen["blocks"])
        self.assertEqual([line[0] for line in seen["changed"] if " sub " in line], ["-", "+"])
        self.assertEqual(len(set(seen["marks"])), 2)
        runs = query(self.database, "SELECT pass, sum(runs) FROM pass_counts GROUP BY pass")
        shown = dict(zip(seen["passes"], seen["runs"], strict=True))
        self.assertEqual(shown, {name: f"{count:,}" for name, count in runs})
        self.assertTrue(any(text.startswith("swap-sub ") for text in seen["rewrites"]))
        self.assertEqual((seen["reasons"], seen["unjudged"]), (["trap"], ["7"]))
        self.assertEqual((seen["plots"], seen["broken"]), ([True] * 6, 0))
        self.assertEqual(seen["passesOfFirst"], ["wrong"])

    def test_markup_stays_text(self):
        for table, columns in (
            ("findings", "pass rewrite signature"),
            ("cases", "detail input expected note reduced transformed"),
            ("campaigns", "command git_commit target_version"),
            ("OR REPLACE pass_counts", "pass"),
            ("OR REPLACE rewrite_counts", "pass rewrite"),
        ):
            for column in columns.split():
                query(self.database, f"UPDATE {table} SET {column} = ?", MARKUP)
        seen = self.browse("""
            while (all("[aria-expanded=false]").length) all("[aria-expanded=false]")[0].click();
            return [all("img").length, column("findings", 7)[0], texts("#findings pre")[0]];
        """)
        self.assertEqual(seen, [0, MARKUP, MARKUP])

    def test_100_000_findings_sort_filter_and_open(self):
        write_many_findings(self.database, range(100_000))
        seen = self.browse("""
            const seen = { nodes: all("body *").length };
            press("findings", "Next");
            seen.secondPage = column("findings", 1)[0];
            press("findings", "Hits");
            seen.mostHits = column("findings", 8)[0];
            choose("pass", "wrong-49");
            seen.passes = [...new Set(column("findings", 5))];
            choose("search", "SWAP 99999");
            seen.found = column("findings", 1);
            all("#findings tr.opens")[0].click();
            seen.command = texts("#findings pre").at(-1).split(" --db")[0];
            return seen;
        """)
        self.assertLess(seen.pop("nodes"), 3000)
        self.assertEqual(
            seen,
            {
                "secondPage": "51",
                "mostHits": "1,000",
                "passes": ["wrong-49"],
                "found": ["100000"],
                "command": "passfuzz repro 100000",
            },
        )

    def test_the_address_holds_the_state_through_reload_back_and_forward(self):
        write_many_findings(self.database, range(300))
        states = [self.browse(STATE)]
        for step in (
            'press("findings", "Next")',
            'press("findings", "Hits")',
            'choose("pass", "wrong-7")',
            'for (const text of ["s", "sw", "swap 7"]) choose("search", text)',
            'all("#findings tr.opens")[1].click()',
        ):
            self.browser.run(step)
            states.append(self.browser.run(STATE))
        self.assertEqual(len({str(state[1:]) for state in states}), len(states))
        self.assertEqual(states[-1][2:], [1, ["swap 7", "", "", "wrong-7", ""], ["Hits"]])
        self.browser.reload()
        self.assertEqual(self.browser.run(STATE), states[-1])
        for steps, expected in ((-1, states[-2::-1]), (1, states[1:])):
            for state in expected:
                self.browser.go(steps)
                self.assertEqual(self.browser.run(STATE), state)

    def test_a_link_leads_to_a_finding_on_any_page_and_a_bad_one_does_no_harm(self):
        write_many_findings(self.database, range(300))
        shown = """const row = all("[aria-expanded=true]")[0];
            return [row.firstChild.textContent, Math.round(row.getBoundingClientRect().top)]"""
        self.assertEqual(self.browse(shown, "#finding=222"), ["222", 0])
        _, ids, _, controls, _ = self.browse(STATE, "#kind=<b>&page=x&sort=%00&status=constructor")
        self.assertEqual((ids, controls[1:3]), ([], ["constructor", "<b>"]))
        self.assertEqual(self.browse(IDS, "#page=99")[-1], "300")

    def test_the_reproducer_and_the_command_can_be_copied_and_saved(self):
        for target, passes, name, words in (
            ("mlir", "cse", "finding-1.mlir", "arith.subi"),
            ("torchscript", "", "finding-1.py", "import torch"),
        ):
            self.add_a_finding_of(target, passes)
            reproducer, command = self.browse(
                'return texts("#findings pre").slice(-2)', "#finding=1"
            )
            self.assertIn(words, reproducer)
            save = f"all(\"a[download='{name}']\")[0].click()"
            self.assertEqual(self.browser.download(save, self.folder / name), reproducer)
        self.browser.call(
            "Browser.grantPermissions",
            permissions=["clipboardReadWrite", "clipboardSanitizedWrite"],
        )
        copied = self.browser.run("""const button = all(".details button").at(-1);
            await button.onclick();
            return [button.textContent, await navigator.clipboard.readText()]""")
        self.assertEqual(copied, ["Copied", command])

    def test_an_open_finding_fits_a_narrow_window(self):
        query(self.database, "UPDATE findings SET signature = ?, pass = ?", "s" * 150, "p" * 90)
        query(self.database, "UPDATE cases SET transformed = transformed || ?", "x" * 400)
        for width in (390, 640, 900):
            outside = """return [document.documentElement.scrollWidth <= innerWidth,
                all("#findings pre").length > 4, all("#findings :is(pre, h3, .details button)")
                .filter((node) => node.getBoundingClientRect().right > innerWidth ||
                  node.getBoundingClientRect().left < 0 ||
                  node.scrollWidth > node.clientWidth).length]"""
            self.assertEqual(self.browse(outside, "#finding=1", width=width), [True, True, 0])

    def test_the_counts_and_marks_say_what_needs_a_look(self):
        newest = self.find("rarely-wrong", "--count", 2000, "--stop-after", 1)["id"]
        query(self.database, "UPDATE findings SET status = iif(id = 2, 'regressed', 'open')")
        query(self.database, "UPDATE findings SET runs = 200, failed_runs = 20 WHERE id = 3")
        cut_short = "The reduction was cut short; `repro --reduce` takes it further."
        query(self.database, "UPDATE cases SET note = ? WHERE finding = 1", cut_short)
        self.add_a_finding_of("mlir", "cse")
        overview, marks = self.browse("""return [
            all("#overview tr").map((row) => [...row.children].map((cell) => cell.textContent)),
            all("#findings tr.opens").map((row) =>
              [...row.querySelectorAll(".tag")].map((tag) => tag.textContent))]""")
        self.assertEqual(
            overview,
            [
                ["Target", "Open", "New", "Regressed", "crash", "invalid-ir", "wrong-result"],
                ["builtin", "3", "1", "1", "1", "1", "1"],
                ["mlir", "1", "1", "0", "0", "0", "1"],
            ],
        )
        self.assertEqual(marks, [["new", "reduction cut short"], [], ["flaky 10.0%"], ["new"]])
        self.assertIn("2", self.browse(IDS, "#status=open"))
        follow = """all("#overview a[href*='status=new']")[0].click();
            await new Promise((done) => addEventListener("hashchange", done));"""
        self.assertEqual(self.browser.run(follow + IDS), [str(newest)])

    def test_search_covers_the_details_and_the_id(self):
        write_many_findings(self.database, range(600))
        query(self.database, "UPDATE cases SET detail = ? WHERE finding = 555", 'a "Rare<f32>" one')
        search = 'choose("search", {!r});' + IDS
        self.assertEqual(self.browse(search.format('"rare<F32>"')), ["555"])
        self.assertEqual(self.browser.run(search.format("#12")), ["12"])
        self.assertEqual(self.browser.run(search.format("64"))[0], "64")

    def test_each_chart_is_of_one_target_and_idle_passes_come_first(self):
        self.add_a_finding_of("mlir", "cse")
        self.fuzz("--pool", "cse,dce,licm,inline,unroll,fuse,simplify", "--count", 1, status=0)
        titles, bars, tested = self.browse("""return [texts("figcaption"),
            all("#history figure").map((chart) => chart.querySelectorAll("rect").length),
            column("passes", 6)]""")
        self.assertEqual(
            [title.split(":")[0].split(",")[0] for title in titles],
            (["builtin"] * 3 + ["mlir"] * 3) * 2,
        )
        ((campaigns,),) = query(self.database, "SELECT count(*) FROM campaigns")
        self.assertEqual(bars, [campaigns - 1] * 3 + [1] * 3)
        self.assertEqual((tested[0], tested[-1]), ("never ran", "yes"))

    def test_paging_by_keyboard_keeps_the_focus_to_the_last_page(self):
        write_many_findings(self.database, range(120))
        self.browse('labelled("#findings", "Next").focus()')
        for first in ("51", "101", "101"):
            self.browser.enter()
            seen = self.browser.run(
                'return [column("findings", 1)[0], document.activeElement.textContent]'
            )
            self.assertEqual(seen, [first, "Next"])

    def test_an_empty_database(self):
        self.database.write_bytes(b"")
        self.assertEqual(self.browse('return texts("#findings")'), ["No findings."])
