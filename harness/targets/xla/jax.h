// Writes programs as JAX functions, for `jax.vmap` to batch.
#ifndef XLA_JAX_H
#define XLA_JAX_H

#include "src/ir/ir.h"

// jax_ops.c: the expression for an op on scalars and tensors, whose operands are v1, v2 and so on
// by their ids. NULL if JAX has no spelling for it.
const char *jax_expression(Arena *arena, const Module *m, const Op *op);
// The element types that all of JAX's ops take.
#define JAX_ELEMS (ELEMS_BASIC | ELEM_SET(ELEM_I16) | ELEM_SET(ELEM_F16))

// jax_program.c: Python text whose `batched(inputs)` gives the StableHLO of all these programs over
// all the inputs, and the arguments for it. The programs are ones that xla_program gave. NULL if
// JAX cannot express one.
const char *jax_export(Arena *arena, const Module *const *programs, uint32_t count);

#endif
