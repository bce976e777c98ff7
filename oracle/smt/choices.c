// The constants that a term selects among.
#include "oracle/smt/term.h"

#include <stdlib.h>

static int later_first(const void *a, const void *b) {
  return *(const TermId *)a < *(const TermId *)b ? 1 : -1;
}

// Hands the condition of each select down to its arms. Its users are all later than it is.
static Choices find_choices(Terms *t, TermId root) {
  IdVec waiting = {0}, selects = {0}, constants = {0};
  Map when = {0};
  VEC_PUSH(t->arena, &waiting, root);
  while (waiting.count) {
    TermId id = VEC_POP(&waiting);
    if (map_get(&when, id))
      continue;
    *map_slot(t->arena, &when, id) = id == root ? TERM_TRUE : TERM_FALSE;
    VEC_PUSH(t->arena, term_is_const(t, id) ? &constants : &selects, id);
    for (uint32_t arm = 2; !term_is_const(t, id) && arm; arm--)
      VEC_PUSH(t->arena, &waiting, term_at(t, id)->operands[arm]);
  }
  if (selects.count > 1)
    qsort(selects.at, selects.count, sizeof *selects.at, later_first);
  for (uint32_t i = 0; i < selects.count; i++) {
    const Term select = *term_at(t, selects.at[i]);
    for (uint32_t arm = 1; arm < 3; arm++) {
      TermId taken = arm == 1 ? select.operands[0] : term_not(t, select.operands[0]);
      taken = term_and(t, (TermId)map_get(&when, selects.at[i]), taken);
      uint64_t *so_far = map_slot(t->arena, &when, select.operands[arm]);
      *so_far = term_or(t, (TermId)*so_far, taken);
    }
  }
  Choices choices = {0};
  for (uint32_t i = 0; i < constants.count; i++) {
    Choice choice = {term_at(t, constants.at[i])->cell, (TermId)map_get(&when, constants.at[i])};
    if (choice.when != TERM_FALSE)
      VEC_PUSH(t->arena, &choices, choice);
  }
  return choices;
}

Choices term_choices(Terms *t, TermId id) {
  if (term_is_const(t, id))
    return (Choices){
        arena_copy(t->arena, &(Choice){term_at(t, id)->cell, TERM_TRUE}, sizeof(Choice)), 1, 1};
  const Choices *known = (Choices *)(uintptr_t)map_get(&t->choices, id);
  if (known)
    return *known;
  Choices choices = find_choices(t, id);
  *map_slot(t->arena, &t->choices, id) = (uintptr_t)arena_copy(t->arena, &choices, sizeof choices);
  return choices;
}
