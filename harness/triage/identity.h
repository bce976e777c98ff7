// What a finding is. One bug is one finding and two bugs are two, which no hash of a reduced case
// gives. So failures are grouped by what cures them: the pass, and within it the rewrite or
// pattern. Where a pass names none, what it did to the reduced case stands in. Code that several
// rewrites of the built-in compiler share counts once (cause.h). A known upstream bug is one
// finding under all its symptoms.
//
// Targets only describe: the symptom in `signature`, and the cure in `culprit` and `rewrite`.
#ifndef TRIAGE_IDENTITY_H
#define TRIAGE_IDENTITY_H

#include "harness/check/check.h"

// Stored with each finding. It grows whenever the same failure may get another fingerprint.
enum { IDENTITY_SCHEME = 2 };

// Equal for failures that are the same bug, and stable from run to run.
uint64_t identity_fingerprint(const Failure *failure);
// The fingerprint of scheme 1, which users' databases and known-findings files hold.
uint64_t identity_former_fingerprint(const Failure *failure);
// Whether other bugs may look the same as this blamed failure until its case is reduced.
bool identity_needs_reduction(const Target *target, const Failure *blamed);
// Whether the failure may only be where an earlier mistake of its culprit shows.
bool identity_may_be_late(const Target *target, const Failure *failure);
// For blame: `kind` is that of the op that the guilty rewrite was about, or OP_KIND_COUNT.
void identity_note_rewritten_op(Failure *failure, OpKind kind);
// Fills `change`, `known` and a missing signature of a blamed failure. `after` is the guilty pass's
// output for a reduced case, or NULL.
void identity_complete(Checker *checker, const Case *c, bool reduced, const char *after,
                       Failure *failure);

// A case that is only half reduced says no more than blame did, so it keeps that identity.
void identity_keep_presumed(const Target *target, const Failure *blamed, Failure *half_reduced);
// The lines of traits.h, for a reduced case.
const char *identity_traits(Checker *checker, const Case *c, const char *after,
                            const Failure *failure, Arena *arena);

// What the guilty pass is given, in the form of its output; NULL if that cannot be had.
const char *program_before_culprit(Checker *checker, const Case *c, const char *culprit,
                                   Arena *arena);
// What runs before the guilty pass; where passes have no order, all that runs but it.
const char *passes_before_culprit(const Target *target, const Case *c, const char *culprit,
                                  Arena *arena);

#endif
