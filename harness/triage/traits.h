// Short statements that hold of a failing case, in one vocabulary for all targets. The list of
// known bugs names in it what each bug needs; docs/known-bugs.md has the forms.
#ifndef TRIAGE_TRAITS_H
#define TRIAGE_TRAITS_H

#include "harness/check/target.h"
#include "src/support/map.h"
#include "src/support/text.h"

// The starts of the traits that only the pass's output, and only a run of the source, can tell.
#define TRAIT_OF_OUTPUT "pass "
#define TRAIT_OF_RUN "run: "
// Both the text and a run can tell this.
#define TRAIT_DEAD_CODE "code that never runs"

// Start them as `Traits traits = {.lines.arena = arena}`.
typedef struct Traits {
  Text lines;
  Map seen;
} Traits;

void traits_add(Traits *traits, const char *format, ...) PRINTF_LIKE(2, 3);
// Of a program in our IR or in MLIR, as its printer writes it.
void traits_add_program(Traits *traits, const char *text);
// Of what a pass made of such a program.
void traits_add_change(Traits *traits, const char *before, const char *after);
// Of the source's run on one input, or on each for NO_INPUT.
void traits_add_run(Traits *traits, const Target *target, const Case *c, uint32_t input);

#endif
