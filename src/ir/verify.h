// The verifier. A program that passes it has exactly one behaviour.
#ifndef IR_VERIFY_H
#define IR_VERIFY_H

#include "src/ir/ir.h"
#include "src/support/diag.h"

// Where and why a program is invalid.
typedef struct Flaw {
  FuncId func;
  OpId op;          // 0 if the flaw is in the function as a whole
  const char *rule; // the rule that is broken, as a fixed text
} Flaw;

// Leaves nothing in `scratch`, which must not be the module's arena. May intern types.
bool module_verify(Module *m, Arena *scratch, Flaw *flaw);
// "in @f, `%3 = add %1, %2 : i64`: rule", for a program that has no text to point into.
void flaw_describe(const Module *m, const Flaw *flaw, Arena *scratch, Diag *diag);

#endif
