// The report: one HTML file that needs nothing else.
#ifndef REPORT_PAGE_H
#define REPORT_PAGE_H

#include "harness/store/store.h"
#include "src/support/text.h"

void page_write(Store *store, Text *out);

#endif
