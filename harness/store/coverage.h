// What a campaign has reached of another compiler's code. The caller holds the transaction.
#ifndef STORE_COVERAGE_H
#define STORE_COVERAGE_H

#include "harness/coverage/coverage.h"
#include "harness/store/campaigns.h"

void store_save_coverage(Store *store, int64_t campaign, Coverage *coverage,
                         const Progress *progress);

#endif
