// The text of values, inputs and outcomes, as docs/ir.md describes it.
#ifndef IR_DATUM_TEXT_H
#define IR_DATUM_TEXT_H

#include "src/ir/datum.h"

// A number; `poison`; `unknown`; or a bound, such as 1.5+-0.001.
void element_print(Text *out, Elem elem, uint64_t cell, Mark mark);
void array_print(Text *out, const Datum *array);
// Nested brackets, or one number for a scalar.
void cells_print(Text *out, Elem elem, const Shape *shape, const uint64_t *cells);
// Also takes one number for all the cells.
void cells_parse(Scanner *s, Elem elem, const Shape *shape, uint64_t *cells);

// Each of these prints one line, without its newline.
void input_print(Text *out, const Input *input); // its arguments
void outcome_print(Text *out, const Outcome *outcome);
// The results or the trap alone.
void outcome_print_end(Text *out, const Outcome *outcome);

static inline const char *input_string(Arena *arena, const Input *input) {
  Text text = {.arena = arena};
  input_print(&text, input);
  return text_string(&text);
}

static inline const char *outcome_string(Arena *arena, const Outcome *outcome) {
  Text text = {.arena = arena};
  outcome_print(&text, outcome);
  return text_string(&text);
}

typedef struct Signature {
  const TypeId *params, *results;
  uint32_t param_count, result_count;
} Signature;

// Reads "ARGUMENTS [expect OUTCOME]", up to the end of the line, into the types' arena.
Input input_parse(Scanner *s, TypeTable *types, const Signature *signature);

#endif
