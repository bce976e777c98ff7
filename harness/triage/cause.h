// The code in the built-in compiler that a reduced failure comes from. Blame names the place where
// a mistake shows, and one piece of code may show in many: under several names of a rewrite, in
// several passes, or at any value of a lowered program.
#ifndef TRIAGE_CAUSE_H
#define TRIAGE_CAUSE_H

#include "harness/check/check.h"

// Puts that code into `change`, unless blame has said all that can be told.
void cause_name(Checker *checker, const Case *reduced, Failure *failure);
// Whether `change` alone names the code, whichever pass or rewrite led there.
bool cause_is_named(const Failure *failure);
// Whether the cause of this blamed failure depends on what its reduced case holds.
bool cause_needs_reduction(const Failure *blamed);

// Rewrites that one piece of code decides and makes, under names that tell only what it met.
typedef struct RewriteFamily {
  const char *pass;
  const char *rewrites; // their names, with a space before and after each
  const char *code;     // NULL if each rewrite has its own
  bool takes_any_op;    // it asks about effects, storage and scope, and each question can be wrong
  const char *relative; // a pass that uses the same helper and little else, "" for the VM, or NULL
} RewriteFamily;

// It ends with a row of zeros.
extern const RewriteFamily rewrite_families[];

#endif
