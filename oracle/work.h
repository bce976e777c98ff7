// One op on scalars and arrays at work, and the parts of the oracle that run such ops.
#ifndef ORACLE_WORK_H
#define ORACLE_WORK_H

#include "oracle/arrays.h"

typedef struct Work {
  Run *run;
  const Instruction *in;
  Slot *frame;
  const Type *type; // of the result, with the sizes that it has this time
  uint32_t count;   // of the operands, without the result's sizes
} Work;

static inline Slot *work_operand(const Work *w, uint32_t i) {
  return &w->frame[w->in->operands[i].slot];
}
static inline Datum *work_array(const Work *w, uint32_t i) {
  return work_operand(w, i)->datum;
}
static inline Elem work_elem(const Work *w, uint32_t i) {
  return w->in->operands[i].scalar ? w->in->operands[i].scalar : work_array(w, i)->elem;
}
static inline uint64_t work_known(const Work *w, uint32_t i) {
  return run_known(w->run, *work_operand(w, i));
}
static inline void work_give(const Work *w, Slot result) {
  w->frame[w->in->result] = result;
}

// Makes the op's result, and gives its elements to fill.
static inline Row work_result(const Work *w) {
  const Type *type = w->type;
  Slot *slot = &w->frame[w->in->result];
  slot->mark = MARK_NONE;
  if (type->kind == TYPE_SCALAR)
    return (Row){&slot->cell, w->run->memory ? &slot->mark : NULL};
  slot->datum = array_new(w->run, type);
  return (Row){slot->datum->cells, slot->datum->marks};
}

// sizes.c. Fills in the result's dynamic sizes, and ends the run if the operands' do not fit.
void work_resolve_sizes(Work *w, Type *resolved);

// The elements of an operand, stretched to a shape of `count` elements, in row-major order. They go
// to the spare row `which` unless they lie so.
static inline Row work_stretched(const Work *w, uint32_t i, const Shape *shape, uint32_t count,
                                 uint32_t which) {
  if (!w->in->operands[i].scalar)
    return array_read_stretched(w->run, w->in, work_array(w, i), shape, count, which);
  if (count == 1)
    return row_of_slot(work_operand(w, i));
  Row room = run_spare(w->run, which, count);
  row_fill(room, *work_operand(w, i), count);
  return room;
}

typedef void WorkFunction(const Work *w);

// array_ops.c
WorkFunction work_transpose, work_copy, work_broadcast, work_concat, work_concat_list, work_insert,
    work_extract_slice, work_from_elements, work_poison, work_dim, work_stride, work_cast,
    work_load, work_store, work_view_slice, work_view_index, work_view_transpose, work_view_reshape,
    work_write_all;
// memory_ops.c
WorkFunction work_reserve, work_global, work_free, work_protect, work_address, work_view_at,
    work_access_at;
// computing_ops.c
WorkFunction work_arithmetic, work_select, work_convert, work_fma, work_matmul, work_reduce;

// A unary, binary or comparing op on `count` elements. `out` is neither operand.
void run_compute(Run *run, OpKind kind, Flags flags, Elem elem, Row out, Row x, Row y,
                 uint32_t count);

#endif
