// From a failing case to a finding that a person can act on. These functions survive crashes and
// hangs of the code under test, and leave the case that they are given alone.
#ifndef TRIAGE_TRIAGE_H
#define TRIAGE_TRIAGE_H

#include "harness/reduce/reduce.h"
#include "harness/triage/identity.h"

// Names the guilty pass, rewrite or stage, in a few tests. identity_fingerprint then tells which
// bug this probably is, so that a known one need not be reduced again.
void triage_blame(Checker *checker, const Case *c, Failure *failure);
// The same, where the failure took several runs to show.
void triage_blame_after(Checker *checker, const Case *c, Rate so_far, Failure *failure);
// The same as triage_blame, with evidence from the run that the failure then describes.
void triage_explain(Checker *checker, const Case *c, Arena *arena, Failure *failure,
                    Evidence *evidence);

// Gives a blamed failure the identity that it would have in a campaign. That may take a reduction.
void triage_identify(Checker *checker, const Case *c, Failure *failure);
// The same for a case that has been reduced.
void triage_identify_reduced(Checker *checker, const Case *c, Failure *failure);
// The same for a case that a user gives, whose own text is reduced if it has one. For a new failure
// of another compiler it returns the traits, from which an entry of the known bugs is made; else
// NULL.
const char *triage_identify_users_case(Checker *checker, const Case *c, Arena *arena,
                                       Failure *failure);

typedef struct Reduction {
  Case reduced;
  uint32_t ops;
  Failure failure; // blamed again on the reduced case; its fingerprint is the finding's identity
  Evidence evidence;
  bool reproduced; // if not, `reduced` and `failure` are as they were given
  uint64_t tries;
} Reduction;

#define NOTE_CUT_SHORT "The reduction was cut short; `repro --reduce` takes it further."

// Reduces a blamed failure. The result lives in `arena`.
void triage_reduce(Checker *checker, const Case *c, const Failure *failure,
                   const ReduceLimits *limits, Arena *arena, Reduction *reduction);

#endif
