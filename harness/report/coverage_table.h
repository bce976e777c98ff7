// What a campaign has reached of another compiler's code, and of each pass's patterns.
#ifndef REPORT_COVERAGE_TABLE_H
#define REPORT_COVERAGE_TABLE_H

#include "harness/store/store.h"
#include "src/support/text.h"

// The summary's `coverage`; null if the campaign measured none.
json_t *coverage_table_load(Store *store, int64_t campaign);
void coverage_table_print(Text *out, const json_t *coverage);

#endif
