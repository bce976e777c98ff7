// The stack verifier. Along every path through a routine, nothing reads or pops a value that the
// routine does not hold; all paths to a block agree on the height of every stack; and a return or
// tail call leaves exactly the results or the callee's formals.
#ifndef LOWER_STACK_VERIFY_H
#define LOWER_STACK_VERIFY_H

#include "src/lower/stack_form.h"

typedef struct StackFlaw {
  const char *rule; // a fixed text; NULL if there is no flaw
  BlockId block;
  uint32_t instr; // within the block; its count stands for the exit
  VarId var;      // may be 0
} StackFlaw;

// What a program does with one variable. Routines are ranked so that a caller is above its callees,
// and those that can reach each other are level. Ranks start at 1.
typedef struct VarUsage {
  uint32_t write_count;
  uint32_t lowest_writer;  // the lowest rank of a routine that pushes or updates it, if any does
  uint32_t highest_holder; // the highest rank of a routine that holds it during a call; or 0
  bool is_read, written_by_const, outlives_block;
  bool nests;               // one activation of a routine holds two values of it
  bool held_over_recursion; // held during a call that may come back to the caller's routine
} VarUsage;

// Gives the usage of each variable, in `scratch`, or NULL if there is a flaw. The types of ops and
// exits must be right already. Heights are compared by a 64-bit hash, which keeps the time linear;
// for a program from outside, `salt` should be one that its author cannot choose.
const VarUsage *stack_verify(const StackProgram *p, Arena *scratch, uint64_t salt, StackFlaw *flaw);

#endif
