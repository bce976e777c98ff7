"""Plugins that wait for ever, and use no CPU time."""

from campaigns import UNSTEADY, CampaignTest


class BlockingTest(CampaignTest):
    def test_a_plugin_that_waits_is_a_hang(self):
        self.write("case.pir", "func @main() {\n  return\n}\n")
        checks = {
            name: self.start("check", "case.pir", "--passes", name, *UNSTEADY)
            for name in ("deadlock", "sleep")
        }
        gate = self.start("gate", "--time", "1s", "--jobs", 1, "--passes", "deadlock", *UNSTEADY)
        for name, process in checks.items():
            shown = process.communicate()[0]
            self.assertIn(f"hang in {name}", shown)
            self.assertIn(f"run_{name}", shown)
        self.assertIn("hang in deadlock", gate.communicate()[0])
        self.assertEqual(gate.returncode, 1)
