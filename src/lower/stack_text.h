// The text of the stack form, as docs/vm.md describes it.
#ifndef LOWER_STACK_TEXT_H
#define LOWER_STACK_TEXT_H

#include "src/ir/case.h"
#include "src/lower/stack_verify.h"

extern const char *const stack_storage_names[STORAGE_COUNT];
extern const char *const stack_exit_names[EXIT_HALT + 1];

void stack_print(Text *out, const StackProgram *p, const InputVec *inputs);
// "in @f, block ^3 pops an empty stack: %x", with the names that stack_print gives.
void stack_flaw_print(Text *out, const StackProgram *p, const StackFlaw *flaw);

// Whether a text is in stack form, and not a case.
bool stack_text_is(const Source *source);

typedef struct StackCase {
  StackProgram *program;
  TypeTable *types; // the program's, for reading more inputs
  InputVec inputs;
} StackCase;

// Parses, checks all types, verifies, and checks or allocates storage, so that whatever it accepts
// is safe to run. The result lives in `arena`. Leaves nothing in `scratch`.
bool stack_parse(Arena *arena, Arena *scratch, const Source *source, StackCase *result, Diag *diag);

#endif
