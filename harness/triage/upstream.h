// What is known of the stock compilers: the bugs in corpus/bugs/known.json, and MLIR's own passes.
#ifndef TRIAGE_UPSTREAM_H
#define TRIAGE_UPSTREAM_H

#include "harness/check/target.h"

// The name of the listed bug that fits the blamed failure best, or NULL. `program` is what the
// guilty pass was given, or NULL for the case's own text. An unreduced case holds much that its
// failure does not need, so there the answer is only a presumption.
const char *upstream_find(const Target *target, const Case *c, bool reduced, const char *program,
                          const Failure *failure);
// Whether the answer may depend on `program`.
bool upstream_asks_for_program(const Target *target, const Failure *failure);
// Whether the list has this bug for the target's release.
bool upstream_has_bug(const Target *target, const char *name);
// Whether a stock release of the target's compiler has this pass.
bool upstream_has_pass(const Target *target, Word name);

#endif
