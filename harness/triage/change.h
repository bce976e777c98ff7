// What a pass did to a program, in a few words that are the same for most cases of one bug.
#ifndef TRIAGE_CHANGE_H
#define TRIAGE_CHANGE_H

#include "harness/triage/listing.h"

// For each line, whether a change starts there: `other` lacks it, but has all that it uses.
const bool *change_starts(Arena *arena, const Listing *lines, const Listing *other);
// The texts are both in our IR or both in MLIR, as their printers write them. Gives "changes OP",
// "moves an op", "adds OP", or "" if only the names of values differ.
const char *change_between(Arena *arena, const char *before, const char *after);
// The OP of "changes OP", or NULL.
const char *change_lost_op(const char *change);

#endif
