// The bugs of the stock compilers that corpus/bugs/known.json lists.
#ifndef TARGETS_LISTED_BUGS_H
#define TARGETS_LISTED_BUGS_H

#include "harness/check/target.h"

#include <jansson.h>

// The target's entries, of all releases; NULL if it has none.
const json_t *listed_bugs(const Target *target);
// From the release that no longer shows a bug on, the same failure is news.
bool listed_bug_is_in_release(const Target *target, const json_t *bug);
// A frequent bug hides what else its pass gets wrong. So for each bug that these passes have, every
// other program goes without what sets it off.
void listed_bugs_steer(const Target *target, const char *passes, uint64_t seed, Profile *profile);

#endif
