// Whether one given program refines another, with no compiler between them.
#ifndef CHECK_AGAINST_H
#define CHECK_AGAINST_H

#include "harness/check/check.h"

// Runs both on the case's inputs, under the rules of the checker's target. `other` has the
// signature of the case's program, and `name` is its culprit. Tells whether they differ. The
// evidence lives until the checker's next test.
bool check_against(Checker *checker, const Case *c, const Module *other, const char *name,
                   Failure *failure, Evidence *evidence);

#endif
