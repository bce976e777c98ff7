// Progress on standard error: one live line on a terminal, and ever rarer plain lines in a log.
#ifndef CAMPAIGN_PROGRESS_H
#define CAMPAIGN_PROGRESS_H

#include "src/support/base.h"

typedef struct Ticker {
  bool is_live, has_line;
  double last_seconds;
} Ticker;

typedef struct Tick {
  double seconds;
  uint64_t programs, inputs, inputs_judged, findings;
  uint32_t triaging; // workers
} Tick;

Ticker ticker_new(void);
// Shows the progress if it is time to.
void ticker_tick(Ticker *ticker, const Tick *tick);
// Takes the live line away, to make room for other output.
void ticker_clear(Ticker *ticker);

#endif
