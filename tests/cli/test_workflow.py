"""The shell steps of the example workflow, run as GitHub Actions would run them."""

import os
import re
import shutil
import tarfile
import textwrap

from campaigns import FAULTY, CampaignTest
from databases import query

from support import BUILD, PASSFUZZ, ROOT

WORKFLOW = (ROOT / "docs/examples/github/passfuzz.yml").read_text()


class WorkflowTest(CampaignTest):
    def step(self, name, event, status=0, **variables):
        pattern = rf"- name: {name}\n(?:.*\n)*?        run: (?:\|\n((?: {{10}}.*\n)+)|(.*))"
        script = textwrap.dedent("".join(re.search(pattern, WORKFLOW).groups("")))
        environment = {
            **os.environ,
            "GITHUB_EVENT_NAME": event,
            "GITHUB_RUN_ID": "1",
            "GITHUB_STEP_SUMMARY": "summary.md",
            "PASSFUZZ_OPTIONS": "--plugin faulty.so --passes wrong --size 20 --count 80 --seed 1",
            "TIME": "5m",
            **variables,
        }
        self.command("bash", "-e", "-c", script, env=environment, status=status)

    def test_the_program_is_shipped_with_its_workers(self):
        self.write("source/Makefile", "all:\n")
        self.write("source/tests/need-packages", "").chmod(0o755)
        (self.folder / "source/build").symlink_to(BUILD)
        self.step("Build", "schedule", PASSFUZZ_SOURCE="source")
        with tarfile.open(self.folder / "bin.tar") as archive:
            shipped = {name.removeprefix("bin/") for name in archive.getnames()}
        workers = {path.name for path in ROOT.glob("harness/targets/worker/*.py")}
        self.assertLessEqual({"passfuzz", "passfuzz_mlir_runtime.so", *workers}, shipped)

    def test_a_finding_of_the_night_fails_the_night_and_no_pull_request(self):
        shutil.copy(FAULTY[1], self.folder / "faulty.so")
        with tarfile.open(self.folder / "bin.tar", "w") as archive:
            archive.add(PASSFUZZ, "bin/passfuzz")
        for shard in "12":
            self.step("Fuzz", "schedule", SHARD=shard, SHARDS="2")
        self.step("Gate", "schedule", status=1)
        self.assertIn("gate failed", (self.folder / "summary.md").read_text())
        self.step("Report", "schedule")
        self.assertIn("swap-sub", (self.folder / "passfuzz.html").read_text())
        self.step("Gate", "pull_request")
        self.assertIn("1 open", (self.folder / "summary.md").read_text())

        self.assertEqual(len(list(self.folder.glob(".passfuzz/corpus/*.pir"))), 1)
        self.step("Fuzz", "schedule", SHARD="1", SHARDS="2")
        commands = query(self.folder / "result/shard-1.db", "SELECT command FROM campaigns")
        self.assertEqual(["--corpus" in command for (command,) in commands], [False, True])
