// The large constants that instrumented code has compared with so far.
#ifndef ENGINES_COMPARED_H
#define ENGINES_COMPARED_H

#include "harness/gen/profile.h"

void compared_give_hints(Profile *profile);

// The linker sends the compiler's hooks of comparisons to these; see engines.mk. libFuzzer's own
// hooks would take half of the time.
void compared_note_32(uint32_t constant);
void compared_note_64(uint64_t constant);
void compared_ignore(void);

#endif
