// Computing at compile time, with the VM's kernels.
#ifndef PASSES_CONST_PROP_EVALUATE_H
#define PASSES_CONST_PROP_EVALUATE_H

#include "src/ir/ir.h"

// The cells of a scalar or tensor, or NULL if they are not known.
typedef const uint64_t *Cells;

typedef struct Evaluator {
  Arena *arena;
  const Module *module;
  // What the values of the loop being run hold, by ValueId; NULL for all others.
  VEC(Cells) assumed;
} Evaluator;

Cells evaluate_value(const Evaluator *e, ValueId value);
// The result of an op without effects whose operands are all known, unless it is large.
Cells evaluate_op(const Evaluator *e, const Op *op);

// Tells whether the number of iterations of a `for` is known.
bool evaluate_trip_count(const Evaluator *e, const Op *loop, uint64_t *trips);

typedef struct LoopRun {
  bool ended;     // within a few iterations, whatever the unknown values are
  uint32_t trips; // of the body
  Cells *results;
} LoopRun;

// Runs a loop on what is known. Ops with regions or effects give unknown values.
LoopRun evaluate_loop(Evaluator *e, const Op *loop);

#endif
