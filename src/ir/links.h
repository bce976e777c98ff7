// The lists that tie ops to regions and uses to values. For src/ir alone.
#ifndef IR_LINKS_H
#define IR_LINKS_H

#include "src/ir/build.h"

#define ORDER_GAP (1ULL << 32)

// Spreads the order numbers from `next` on, so that one more fits after `previous` (which may be
// 0).
void links_make_room(Module *m, OpId previous, OpId next);

static inline void link_op(const Builder *at, OpId id) {
  Module *m = at->module;
  Op *op = m->ops.at[id];
  Region *region = m->regions.at[at->region];
  OpId previous = at->before ? ir_op(m, at->before)->previous : region->last;
  // Op 0 stands for "none" and has order 0.
  if (!at->before) {
    op->order = ir_op(m, previous)->order + ORDER_GAP;
  } else {
    if (UNLIKELY(ir_op(m, at->before)->order - ir_op(m, previous)->order < 2))
      links_make_room(m, previous, at->before);
    uint64_t low = ir_op(m, previous)->order;
    op->order = low + (ir_op(m, at->before)->order - low) / 2;
  }
  op->parent = at->region;
  op->previous = previous;
  op->next = at->before;
  *(previous ? &m->ops.at[previous]->next : &region->first) = id;
  *(at->before ? &m->ops.at[at->before]->previous : &region->last) = id;
}

static inline void unlink_op(Module *m, OpId id) {
  const Op *op = ir_op(m, id);
  Region *region = m->regions.at[op->parent];
  *(op->previous ? &m->ops.at[op->previous]->next : &region->first) = op->next;
  *(op->next ? &m->ops.at[op->next]->previous : &region->last) = op->previous;
}

// Use 0 stands for "none"; writes to its links are harmless and save branches.
static inline void link_use(Module *m, UseId use, OpId op, ValueId value) {
  Value *v = &m->values.at[value];
  m->uses.at[use] = (Use){op, 0, v->first_use};
  m->uses.at[v->first_use].previous = use;
  v->first_use = use;
  v->use_count++;
}

static inline void unlink_use(Module *m, UseId use, ValueId value) {
  Value *v = &m->values.at[value];
  Use u = m->uses.at[use];
  *(u.previous ? &m->uses.at[u.previous].next : &v->first_use) = u.next;
  m->uses.at[u.next].previous = u.previous;
  v->use_count--;
}

static inline UseId new_uses(Module *m, uint32_t count) {
  VEC_RESERVE(m->arena, &m->uses, count);
  m->uses.count += count;
  return m->uses.count - count;
}

static inline ValueId new_value(Module *m, TypeId type, OpId op, RegionId region, uint32_t index) {
  VEC_PUSH(m->arena, &m->values, (Value){.type = type, .op = op, .region = region, .index = index});
  return m->values.count - 1;
}

RegionId links_new_region(Module *m, OpId owner, FuncId func);

// Arrays of results, regions and parameters have room up to the next power of two, so they need no
// field for their capacity.
static inline uint32_t links_capacity(uint32_t count) {
  return count <= 1 ? count : 2U << (31 - __builtin_clz(count - 1));
}
void links_append(Module *m, uint32_t **ids, uint32_t *count, uint32_t id);

#endif
