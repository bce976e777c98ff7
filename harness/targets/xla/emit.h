// Writes StableHLO. A scalar is a tensor of rank 0. Tuples are values, but branches, loops and
// @main take and give their leaves, as StableHLO requires.
#ifndef XLA_EMIT_H
#define XLA_EMIT_H

#include "src/ir/ir.h"

typedef struct HloValue {
  const char *name, *type;
} HloValue;

typedef VEC(HloValue) HloValues;

typedef struct HloEmitter {
  const Module *m;
  Arena *arena;
  Text *out;
  HloValue *values; // by ValueId
  uint32_t program; // its number in the module
  uint32_t name_count, depth;
  bool too_large;
} HloEmitter;

#define HLO_VALUES(...)                                                                            \
  (const HloValue[]){__VA_ARGS__}, (uint32_t)COUNT_OF(((const HloValue[]){__VA_ARGS__}))

// emit.c
const char *hlo_tensor_type(HloEmitter *e, const Shape *shape, const char *elem);
const char *hlo_type(HloEmitter *e, TypeId id);
HloValue hlo_fresh(HloEmitter *e, const char *type);
// Starts a line.
Text *hlo_line(HloEmitter *e);
const char *hlo_names(HloEmitter *e, const HloValue *values, uint32_t count);
const char *hlo_types(HloEmitter *e, const HloValue *values, uint32_t count);
// `%r = stablehlo.HEAD OPERANDS TAIL : (TYPES) -> TYPE`
HloValue hlo_op(HloEmitter *e, const char *type, const char *head, const char *tail,
                const HloValue *operands, uint32_t count);
HloValue hlo_scalar(HloEmitter *e, Elem elem, uint64_t cell);
// Of scalars. `direction` is such as "LT".
HloValue hlo_compare(HloEmitter *e, const char *direction, HloValue a, HloValue b);

// math.c: an op of the element-wise or array family.
HloValue hlo_math(HloEmitter *e, const Op *op);

// program.c: one module whose @main takes the arguments of all these programs, and gives all their
// results. They are ones that subset_accepts took. NULL if it is too large.
const char *hlo_export(Arena *arena, const Module *const *programs, uint32_t count);

#endif
