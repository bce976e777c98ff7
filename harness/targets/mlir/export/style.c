// The note by which a program chooses among spellings. It is part of the program, so a stored case
// keeps its text, and the reducer drops the note if the bug does not need it.
#include "harness/targets/mlir/export/parts.h"

#include "src/support/rng.h"

enum { MOST_OPS_BEFORE_NOTE = 8 };

const Op *mlir_style_note(const Module *m) {
  FuncId main_func = module_main(m);
  OpId id = main_func ? ir_region(m, ir_func(m, main_func)->body)->first : 0;
  for (uint32_t i = 0; id && i <= MOST_OPS_BEFORE_NOTE; i++, id = ir_op(m, id)->next)
    if (ir_op(m, id)->kind == OP_COPY && ir_op(m, id)->attrs.layout > SPELL_VECTORS)
      return ir_op(m, id);
  return NULL;
}

uint64_t mlir_style(const Module *m) {
  const Op *note = mlir_style_note(m);
  return note ? note->attrs.layout : 0;
}

bool mlir_only_notes_style(const Writer *w, const Op *op) {
  if (!w->note || value_use_count(w->m, w->note->results[0]))
    return false;
  return op == w->note || (op->kind == OP_CONST && op->results[0] == w->note->operands[0] &&
                           value_use_count(w->m, op->results[0]) == 1);
}

uint32_t mlir_choice_for(const Writer *w, const char *topic, uint64_t salt, uint32_t count) {
  if (!(w->style & SPELL_VARIANTS))
    return 0;
  Rng rng = rng_seeded(
      hash_add(hash_add(hash_bytes(topic, strlen(topic)), salt), w->style & SPELL_VARIANTS));
  return rng_below(&rng, count);
}
