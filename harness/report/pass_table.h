// What each pass of a campaign did, and which did nothing.
#ifndef REPORT_PASS_TABLE_H
#define REPORT_PASS_TABLE_H

#include "harness/store/store.h"
#include "src/support/text.h"

// Adds the keys `passes`, `settings` and `never_fired`.
void pass_table_load(Store *store, int64_t campaign, json_t *summary);
void pass_table_print(Text *out, const json_t *summary);
void pass_table_print_never_fired(Text *out, const json_t *summary);

#endif
