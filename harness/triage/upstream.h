// What is known of the stock compilers: which listed bug a failure is, and MLIR's own passes.
#ifndef TRIAGE_UPSTREAM_H
#define TRIAGE_UPSTREAM_H

#include "harness/check/target.h"

// Whether the blamed failure has the symptom of a listed bug that only its traits can confirm.
bool upstream_asks_for_traits(const Target *target, const Failure *failure);
// The name of the listed bug that fits the blamed failure best, or NULL. All of a reduced case is
// needed, so if it has what sets a bug off, it fails for that. An unreduced case holds much else,
// so there the answer is only a presumption.
const char *upstream_find(const Target *target, const Failure *failure, const char *traits,
                          bool reduced);
// A bit for each corner that a listed wrong result of this pass needs, and that the run touches.
uint64_t upstream_corners(const Target *target, const char *culprit, const Case *c, uint32_t input);
// Whether the list has this bug for the target's release.
bool upstream_has_bug(const Target *target, const char *name);
// Whether a failure that was taken for this bug before its reduction can be no other.
bool upstream_is_certain(const Target *target, const char *name, FailureKind kind,
                         const char *signature, const char *rewrite);
// Whether a stock release of the target's compiler has this pass.
bool upstream_has_pass(const Target *target, Word name);

#endif
