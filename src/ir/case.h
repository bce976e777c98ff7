// A case, the contents of a .pir file: a program, with its pipeline and inputs.
#ifndef IR_CASE_H
#define IR_CASE_H

#include "src/ir/datum_text.h"
#include "src/ir/ir.h"

// A case in the basic language is written as version 1, which every release reads.
enum { BASIC_FORMAT_VERSION = 1, CASE_FORMAT_VERSION = 2 };

typedef VEC(Input) InputVec;

typedef struct Case {
  Module *module;
  const char *target; // the name of the target whose passes these are; NULL for the built-in one
  const char *passes; // NULL if the case names no pipeline; "" is the empty one
  InputVec inputs;
  uint32_t origin; // a target's number for the user's file that it was read from, or 0
  // The text in the target's own language that the program was read from, and that the target gets
  // in its place; or NULL.
  const char *source;
} Case;

// Parses, infers omitted types and verifies. All of the case lives in `arena`, and none of it
// points into the source. Leaves nothing in `scratch`.
bool case_parse(Arena *arena, Arena *scratch, const Source *source, Case *result, Diag *diag);
// Reads a file, or standard input for "-", and parses it.
bool case_read(Arena *arena, Arena *scratch, const char *path, Case *result, Diag *diag);
// Adds one input for each line of `source` that is not blank.
bool inputs_parse(TypeTable *types, const Signature *signature, const Source *source,
                  InputVec *inputs, Diag *diag);
// Reads the `passfuzz 1` line at the start of a text, if it is there.
void case_parse_version(Scanner *s);
Signature main_signature(Module *m);

void case_print(Text *out, const Case *c);
const char *case_string(Arena *arena, const Case *c);
// A copy that shares no memory with the original.
Case case_copy(Arena *arena, const Case *c);

#endif
