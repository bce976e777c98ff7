// A plain interpreter of the stack form, on the oracle's meaning of each op. It shares no code with
// the VM, so it tells a fault in lowering from one in the VM.
#ifndef BACKEND_REFERENCE_H
#define BACKEND_REFERENCE_H

#include "src/lower/stack_form.h"

// Runs a verified program on one input, giving each variable no more than its storage promises.
// Returns false, with an unfinished outcome, if it reads a value that this storage has lost.
bool reference_run(Arena *arena, const StackProgram *p, const Input *input, uint64_t fuel,
                   Outcome *outcome);

#endif
