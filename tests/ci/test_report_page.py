"""The HTML report, used in headless Chromium."""

import html
import json
import os
import re
import shutil

from campaigns import MARKUP, CampaignTest
from databases import VERSION_1, query, write_many_findings

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = "--disable-background-networking --disable-component-update --disable-sync --disable-quic"
# It follows the page's own script, and leaves the result of its steps in the page.
DRIVER = """<script>{
  const all = (selector) => [...document.querySelectorAll(selector)];
  const texts = (selector) => all(selector).map((node) => node.textContent);
  const column = (place, number) => texts(`#${place} tr:not(.details) > td:nth-child(${number})`);
  const press = (place, label) =>
    all(`#${place} button`).find((b) => b.textContent === label).click();
  const choose = (id, value) => {
    document.getElementById(id).value = value;
    for (const type of ["input", "change"])
      document.getElementById(id).dispatchEvent(new Event(type, { bubbles: true }));
  };
  let result;
  try { result = (() => { STEPS })(); } catch (error) { result = String(error); }
  const report = document.createElement("output");
  report.textContent = JSON.stringify(result);
  document.documentElement.replaceChildren(report);
}</script>"""


class ReportPageTest(CampaignTest):
    def setUp(self):
        super().setUp()
        if not CHROMIUM:
            self.skipTest("chromium is not installed")
        self.database = shutil.copy(VERSION_1, self.folder / "passfuzz.db")

    def browse(self, steps):
        page = self.folder / "report.html"
        self.passfuzz("report", "--output", page)
        with open(page, "a") as file:
            file.write(DRIVER.replace("STEPS", steps))
        options = ["--headless", "--disable-gpu", "--no-first-run", *OFFLINE.split()]
        options += ["--no-sandbox"] * (os.geteuid() == 0)
        options += [f"--user-data-dir={self.folder}/profile", "--enable-logging=stderr"]
        done = self.command(CHROMIUM, *options, "--dump-dom", page.as_uri())
        self.assertNotIn(":CONSOLE", done.stderr)
        return json.loads(html.unescape(re.search("<output>(.*)</output>", done.stdout)[1]))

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
            for (const row of all("tr.opens")) row.click();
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

    def test_an_empty_database(self):
        self.database.write_bytes(b"")
        self.assertEqual(self.browse('return texts("#findings")'), ["No findings."])
