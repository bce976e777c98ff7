// The differences that a finding shows.
#ifndef REPORT_DIFF_H
#define REPORT_DIFF_H

#include "src/support/text.h"

#include <jansson.h>

// The lines of both texts, each after ' ', '-' or '+'. A line that starts with '@' stands for a
// long stretch that did not change. Works in the arena of `out`.
void diff_lines(Text *out, const char *before, const char *after);
// That of a finding's program, from its details; NULL if it has no transformed program.
const char *finding_diff(Arena *arena, const json_t *finding);

// Where the first word or number that differs starts.
size_t diff_first_offset(const char *a, const char *b);

#endif
