#include "harness/campaign/progress.h"

#include "harness/report/words.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"

Ticker ticker_new(void) {
  const char *terminal = getenv("TERM");
  return (Ticker){.is_live = isatty(STDERR_FILENO) && !(terminal && !strcmp(terminal, "dumb"))};
}

// A line that wrapped could not be overwritten.
static int line_room(void) {
  struct winsize size;
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col - 1 : 79;
}

void ticker_tick(Ticker *ticker, const Tick *tick) {
  double pause = ticker->is_live ? 0.2 : fmin(fmax(ticker->last_seconds / 4, 2), 60);
  if (tick->seconds < ticker->last_seconds + pause)
    return;
  ticker->last_seconds = tick->seconds;
  char line[256];
  unsigned whole = (unsigned)tick->seconds;
  snprintf(line, sizeof line, "%u:%02u:%02u  %s program%s  %s/s  %.1f%% judged  %s finding%s%s",
           whole / 3600, whole / 60 % 60, whole % 60, grouped(tick->programs).chars,
           plural(tick->programs), rate_of(tick->programs, tick->seconds).chars,
           percent_of(tick->inputs_judged, tick->inputs), grouped(tick->findings).chars,
           plural(tick->findings), tick->triaging ? "  (triage)" : "");
  if (ticker->is_live)
    fprintf(stderr, CLEAR_LINE "%.*s", line_room(), line);
  else
    fprintf(stderr, "%s\n", line);
  ticker->has_line = ticker->is_live;
}

void ticker_clear(Ticker *ticker) {
  if (ticker->has_line)
    fputs(CLEAR_LINE, stderr);
  ticker->has_line = false;
}
