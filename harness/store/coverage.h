// What a campaign has reached of another compiler's code. The caller holds the transaction.
#ifndef STORE_COVERAGE_H
#define STORE_COVERAGE_H

#include "harness/coverage/coverage.h"
#include "harness/store/store.h"

// The landmarks are thousands of rows, so they wait for the last time.
void store_save_coverage(Store *store, int64_t campaign, const Coverage *coverage, bool is_last);

#endif
