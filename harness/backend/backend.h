// The check of lowering and the VM, and its blame.
#ifndef BACKEND_BACKEND_H
#define BACKEND_BACKEND_H

#include "harness/check/check.h"
#include "src/lower/lower.h"
#include "src/lower/stack_text.h"
#include "src/vm/vm.h"

#define CULPRIT_VM "vm"
#define CULPRIT_STACK_TEXT "stack-text"

// Lowers the trial's program, verifies the stack form, runs the judged inputs as lanes of the VM,
// and compares them.
void backend_check(Trial *trial);
// Names the stage that is guilty of a failure that backend_check found in `c`, whose pipeline is
// empty. It runs inside a watched child.
void backend_blame(Checker *checker, const Case *c, Failure *failure);

// The fuel after which a lowered program is a hang, given the fuel that the oracle may use. The
// factor allows for the moves that lowering adds.
static inline uint64_t backend_fuel(uint64_t oracle_fuel) {
  return 4 * oracle_fuel;
}

// Lowers under the checker's watch, into its arena.
StackProgram *backend_lower(Checker *checker, const Module *m, uint32_t stages, StackFlaw *flaw);
void backend_describe_flaw(Arena *arena, const StackProgram *p, const StackFlaw *flaw,
                           const char *culprit, Failure *failure);
// Prints the program and parses that, under the checker's watch. NULL if the text is refused.
const StackProgram *backend_read_back(Checker *checker, const StackProgram *p, Diag *diag);
// The lanes of the VM share a constant, so no run of one input need show that this is wrong.
bool backend_constant_changes(Arena *arena, const StackProgram *p);

#endif
