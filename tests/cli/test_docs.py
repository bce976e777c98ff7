"""The commands, cases and links in the docs and the help, and the rule on includes."""

import os
import re

from support import BUILD, ROOT, CommandTest

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
TUTORIAL = ROOT / "docs/writing-a-pass.md"  # it has a test of its own
MAY_INCLUDE = {
    "src/support": ("src/support",),
    "src/ir": ("src/ir", "src/support"),
    "src": ("src",),
    "oracle": ("oracle", "src/ir", "src/support"),
}
# Each of these may include itself and those before it.
HARNESS_ORDER = re.findall(
    r"`(\w+)`",
    re.search(r"stand in this order:(.*?)\.", (ROOT / "docs/architecture.md").read_text(), re.S)[1],
)
for place, name in enumerate(HARNESS_ORDER):
    earlier = [f"harness/{folder}/" for folder in HARNESS_ORDER[: place + 1]]
    MAY_INCLUDE[f"harness/{name}"] = ("src", "oracle", *earlier)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


class Docs(CommandTest):
    def shell(self, command):
        environment = {**os.environ, "PATH": f"{BUILD}{os.pathsep}{os.environ['PATH']}"}
        status = 1 if command.endswith("# exits with 1") else 0
        return self.command("bash", "-o", "pipefail", "-c", command, env=environment, status=status)

    def test_the_shown_commands_work_and_print_what_is_shown(self):
        for name in ("corpus", "docs", "harness"):
            (self.folder / name).symlink_to(ROOT / name)
        shown = [
            step
            for page in PAGES
            if page != TUTORIAL
            for block in blocks(page, "console")
            for step in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.M)
        ]
        self.assertGreater(len(shown), 15)
        for command, output in shown:
            with self.subTest(command):
                done = self.shell(command)
                for part in output.split("...\n"):
                    self.assertIn(part, done.stderr + done.stdout)

    def test_the_shown_cases_are_valid(self):
        cases = [block for page in PAGES for block in blocks(page, "pir")]
        self.assertTrue(cases)
        for case in cases:
            self.passfuzz("check", "-", "--passes", "", stdin=case)

    def test_the_op_reference_is_what_the_table_gives(self):
        self.assertEqual((ROOT / "docs/ops.md").read_text(), self.passfuzz("ops").stdout)

    def test_each_command_has_help_with_an_example(self):
        commands = re.findall(r"^  (\w+)  ", self.passfuzz("--help").stdout, re.M)
        self.assertIn("fuzz", commands)
        for name in commands:
            self.assertIn(f"Example:\n  passfuzz {name}", self.passfuzz(name, "--help").stdout)

    def test_links_lead_somewhere_and_the_readme_lists_every_page(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
                with self.subTest(page=page.name, link=f"{path}#{anchor}"):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors(target))
        for page in ROOT.glob("docs/*.md"):
            self.assertIn(f"(docs/{page.name})", (ROOT / "README.md").read_text())

    def test_includes_point_one_way(self):
        folders = [path.name for path in (ROOT / "harness").iterdir() if path.is_dir()]
        self.assertCountEqual(folders, HARNESS_ORDER)
        for folder, allowed in MAY_INCLUDE.items():
            for file in (ROOT / folder).rglob("*.[ch]"):
                for header in re.findall(r'^#include "(.*)"', file.read_text(), re.M):
                    self.assertTrue(
                        header.startswith(allowed) and ".." not in header,
                        f"{file.relative_to(ROOT)} includes {header}",
                    )
