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
  run_spend(w->run, type->cell_count);
  slot->datum = array_new(w->run, type->kind, type->elem, &type->shape, type->cell_count);
  return (Row){slot->datum->cells, slot->datum->marks};
}

// sizes.c. Fills in the result's dynamic sizes, and ends the run if the operands' do not fit.
void work_resolve_sizes(Work *w, Type *resolved);
// Ends the run if an array cannot have this shape.
uint32_t run_count_cells(Run *run, const Shape *shape);

// array_ops.c. The elements of an operand, stretched to a shape of `count` elements, in row-major
// order. They go to the spare row `which` unless they lie so.
Row work_stretched(const Work *w, uint32_t i, const Shape *shape, uint32_t count, uint32_t which);
// Tells whether the run goes on.
bool work_move(const Work *w);

// computing_ops.c
void work_elementwise(const Work *w);
void work_matmul(const Work *w);
void work_reduce(const Work *w);
// A unary, binary or comparing op on `count` elements. `out` is neither operand.
void run_compute(Run *run, OpKind kind, Flags flags, Elem elem, Row out, Row x, Row y,
                 uint32_t count);

// memory_ops.c
void work_on_memory(const Work *w);

#endif
