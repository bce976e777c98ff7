// Makes the output of users' passes and tools fit for JSON, XML and a terminal.
#ifndef STORE_PRINTABLE_H
#define STORE_PRINTABLE_H

#include "src/support/arena.h"

// The text itself if it is UTF-8 with no control characters but tabs and newlines. Otherwise a copy
// with each other byte spelled as \xNN. NULL stays NULL.
const char *printable(Arena *arena, const char *text);

#endif
