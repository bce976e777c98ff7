"""The seeded faults stay in step with the sources."""

import re
import sys

from support import ROOT, CommandTest

sys.path.append(str(ROOT / "tests/faults"))
from seeding import SeedingError, all_faults, apply_patch, read_fault  # noqa: E402


class FaultPatchTest(CommandTest):
    def test_every_patch_applies(self):
        faults = all_faults()
        self.assertGreaterEqual(len(faults), 50)
        for fault in faults:
            with self.subTest(fault.name):
                apply_patch(fault, ROOT, "--dry-run")

    def test_every_hunk_has_one_place(self):
        """With two, an edit of the source could move the fault to where it does no harm."""
        for fault in all_faults():
            parts = fault.path.read_text().split("\n--- a/")[1:]
            for name, part in zip(fault.files, parts, strict=True):
                source = "\n" + (ROOT / name).read_text()
                for hunk in re.split(r"(?m)^@@.*\n", part)[1:]:
                    lines = (line[1:] for line in hunk.splitlines() if line.startswith((" ", "-")))
                    self.assertEqual(source.count("\n".join(["", *lines, ""])), 1, fault.name)

    def test_a_stale_patch_is_refused(self):
        text = all_faults(["cse-merges-draws"])[0].path.read_text()
        stale = read_fault(self.write("stale.patch", text.replace("\n-  ", "\n-  gone ")))
        with self.assertRaisesRegex(SeedingError, "FAILED"):
            apply_patch(stale, ROOT, "--dry-run")

    def test_a_patch_needs_its_header(self):
        with self.assertRaisesRegex(SeedingError, "lacks culprit and source"):
            read_fault(self.write("bare.patch", "what: something\n\n+++ b/src/x.c\n"))
