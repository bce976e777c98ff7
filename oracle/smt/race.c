// Two iterations of a parallel loop race if both use one element, and either writes it.
#include "oracle/smt/machine.h"

typedef struct Touches {
  TermId used, written;
} Touches;

typedef struct SlotUses {
  uint32_t iteration;      // the last that used the slot
  Touches earlier, so_far; // by the iterations before that one; by that one too
} SlotUses;

void race_note(Machine *mc, uint32_t slot, bool writes, TermId when) {
  Terms *t = mc->terms;
  for (ParallelLoop *loop = mc->parallel; loop; loop = loop->outer) {
    uint64_t *entry = map_slot(mc->arena, &loop->uses, slot);
    if (!*entry)
      *entry = (uintptr_t)arena_copy(
          mc->arena, &(SlotUses){0, {TERM_FALSE, TERM_FALSE}, {TERM_FALSE, TERM_FALSE}},
          sizeof(SlotUses));
    SlotUses *uses = (SlotUses *)(uintptr_t)*entry;
    if (uses->iteration != loop->iteration)
      uses->earlier = uses->so_far;
    uses->iteration = loop->iteration;
    machine_undefined_if(mc,
                         term_and(t, when, writes ? uses->earlier.used : uses->earlier.written));
    TermId here = term_and(t, mc->path, when);
    uses->so_far.used = term_or(t, uses->so_far.used, here);
    if (writes)
      uses->so_far.written = term_or(t, uses->so_far.written, here);
  }
}
