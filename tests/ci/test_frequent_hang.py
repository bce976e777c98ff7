"""A pass that hangs on many programs must leave time for the others."""

import json
import signal

from campaigns import FAULTY, CampaignTest


class FrequentHangTest(CampaignTest):
    def test_its_pipelines_are_skipped_for_a_while(self):
        options = ("--pool", "loop,cse,dce", "--time", 0, "--jobs", 1, "--seed", 1, "--json")
        campaign = self.start("fuzz", *FAULTY, *options)
        # Without skipping, a thousand programs would take hundreds of hangs.
        for _, line in zip(range(20), campaign.stderr, strict=False):
            if "," in line.partition(" program")[0] and " judged " in line:
                break
        campaign.send_signal(signal.SIGINT)
        summary = json.loads(campaign.communicate()[0])
        (finding,) = summary["findings"]
        self.assertEqual((finding["kind"], finding["pass"]), ("hang", "loop"))
        self.assertGreater(summary["programs"], 50 * finding["hits"])
        self.assertGreater(summary["programs_skipped"], 0)
