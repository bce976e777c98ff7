"""Every seeded fault still applies, and a seeded campaign finds those that are meant for it."""

import os
import sys
import unittest

from support import ROOT, SANITIZED

sys.path.append(str(ROOT / "tests/faults"))
from seeding import all_faults, in_copies  # noqa: E402

# About 40 CPU-seconds of the default campaign, which stops at its first finding.
MOST_PROGRAMS = 300000
# FAULT.N.pir are cases on which one fault shows in different passes, rewrites or places.
SYMPTOMS = ROOT / "tests/faults/symptoms"


def first_culprit(copy, fault):
    """Leaves out the passes and stages that cannot be guilty, which saves most of the time."""
    passes = {row["name"] for row in copy.passfuzz("passes")}
    pool = ["--pool", fault.culprits[0]] if fault.culprits[0] in passes else []
    with copy.seeded(fault):
        words = ["--seed", "1", "--count", str(MOST_PROGRAMS), "--stop-after", "1", *pool]
        summary = copy.passfuzz("fuzz", "--jobs", "1", "--db", ":memory:", *words)
    return [finding["pass"] for finding in summary["findings"]][:1]


def check_symptoms(copy, faults):
    with copy.seeded(*faults):
        return {
            fault.name: [
                copy.passfuzz("check", str(case))["findings"][0]["fingerprint"]
                for case in SYMPTOMS.glob(f"{fault.name}.*.pir")
            ]
            for fault in faults
        }


@unittest.skipIf(SANITIZED, "the faults are seeded in the plain build")
class FaultTest(unittest.TestCase):
    def test_each_fault_is_found(self):
        faults = [fault for fault in all_faults() if fault.engine == "fuzz"]
        self.assertGreaterEqual(len(faults), 50)
        wrongly_blamed = []
        culprits = in_copies(first_culprit, faults, os.cpu_count())
        for fault, culprit in zip(faults, culprits, strict=True):
            with self.subTest(fault.name):
                self.assertTrue(culprit, "the campaign missed it")
                if culprit[0] not in fault.culprits:
                    wrongly_blamed.append(f"{fault.name}: {culprit[0]}")
        self.assertLessEqual(len(wrongly_blamed), len(faults) // 20, wrongly_blamed)

    def test_faults_that_are_seeded_together_have_one_fingerprint_each(self):
        faults = all_faults({case.name.split(".")[0] for case in SYMPTOMS.iterdir()})
        (found,) = in_copies(check_symptoms, [faults], 1)
        for name, fingerprints in found.items():
            self.assertEqual(len(set(fingerprints)), 1, name)
        self.assertEqual(len({fingerprints[0] for fingerprints in found.values()}), len(faults))
