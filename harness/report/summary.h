// The summary of one campaign.
#ifndef REPORT_SUMMARY_H
#define REPORT_SUMMARY_H

#include "harness/store/campaigns.h"

// The object that `fuzz --json` prints.
json_t *summary_load(Store *store, int64_t campaign, const CampaignResult *result);
// The totals, and the counts of passes, rewrites and inputs not judged.
void summary_print_counts(Text *out, const json_t *summary);

#endif
