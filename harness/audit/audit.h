// The audit checks the analyses of a program against the oracle's runs of it.
#ifndef AUDIT_AUDIT_H
#define AUDIT_AUDIT_H

#include "harness/check/failure.h"
#include "oracle/oracle.h"

typedef struct Audit Audit;
Audit *audit_new(Arena *arena, const Module *m);
// The observer for the next run.
const Observer *audit_observer(Audit *audit);
// After each run: tells whether an analysis missed something, and fills `failure` if so.
bool audit_found_miss(Audit *audit, Failure *failure);
// The same for a link that the alias analysis lacks, whether or not a run has shown it.
bool audit_found_missing_link(Audit *audit, Failure *failure);

#endif
