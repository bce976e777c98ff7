// Errors, as text that a function leaves for its caller.
#ifndef SUPPORT_DIAG_H
#define SUPPORT_DIAG_H

#include "src/support/base.h"

typedef struct Diag {
  char message[2048];
} Diag;

// A text that errors can point into. chars[length] is 0.
typedef struct Source {
  const char *name;
  const char *chars;
  size_t length;
} Source;

// Both return false, for `return diag_fail(...)`. The arguments may include the old message.
bool diag_fail(Diag *diag, const char *format, ...) PRINTF_LIKE(2, 3);
// Gives "name:line:column: cause", the source line, and a mark under the column.
bool diag_fail_at(Diag *diag, const Source *source, size_t offset, const char *format, ...)
    PRINTF_LIKE(4, 5);

// Finds the known name that is nearest to a misspelled one: offer each, then use the hint.
typedef struct Speller {
  const char *word;
  size_t length;
  const char *best;
  size_t best_distance;
  char hint[96];
} Speller;

Speller speller_for(const char *word, size_t length);
void speller_offer(Speller *speller, const char *name);
// "; did you mean 'name'?", or "" if no name was near.
const char *speller_hint(Speller *speller);

#endif
