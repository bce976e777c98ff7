#include "src/ir/links.h"

// Dietz and Sleator's rule: take the first n ops whose numbers span more than n * n, and space them
// evenly. That costs O(log n) for each insertion, amortized.
void links_make_room(Module *m, OpId previous, OpId next) {
  uint64_t base = ir_op(m, previous)->order, count = 1;
  OpId end = next;
  for (; end && ir_op(m, end)->order - base <= 4 * count * count; count++)
    end = ir_op(m, end)->next;
  uint64_t gap = end ? (ir_op(m, end)->order - base) / count : ORDER_GAP;
  for (OpId op = next; op != end; op = ir_op(m, op)->next)
    m->ops.at[op]->order = base += gap;
}

RegionId links_new_region(Module *m, OpId owner, FuncId func) {
  Region *region = ARENA_ARRAY(m->arena, Region, 1);
  *region = (Region){.owner = owner, .func = func};
  VEC_PUSH(m->arena, &m->regions, region);
  return m->regions.count - 1;
}

void links_append(Module *m, uint32_t **ids, uint32_t *count, uint32_t id) {
  if (*count == links_capacity(*count)) {
    uint32_t *grown = ARENA_ARRAY(m->arena, uint32_t, links_capacity(*count + 1));
    if (*count)
      memcpy(grown, *ids, *count * sizeof *grown);
    *ids = grown;
  }
  (*ids)[(*count)++] = id;
  m->edit_count++;
}
