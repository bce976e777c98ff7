// What the typing rules share. For src/ir alone.
#ifndef IR_TYPING_SITE_H
#define IR_TYPING_SITE_H

#include "src/ir/typing.h"

// One op under examination.
typedef struct Site {
  Module *m;
  const OpInfo *info;
  const ValueId *operands;
  uint32_t count; // without the sizes of the result
  const Attrs *attrs;
  TypeId declared;
  const Type *first;  // the type of operand 0, if there is one
  const Type *wanted; // the declared type
} Site;

#define NEED(condition, message)                                                                   \
  do {                                                                                             \
    if (UNLIKELY(!(condition)))                                                                    \
      return (Typing){message, 0};                                                                 \
  } while (0)

#define WRONG_ELEM "it does not take this element type"
#define NEEDS_TYPE "its result type cannot be inferred, so it must be written"
#define BAD_AXIS "its axis must be below the rank"
#define BAD_COMBINER                                                                               \
  "its combine must be add, mul, min, max, umin, umax, minnum, maxnum, and, or or xor, and take "  \
  "this element type"

static inline Typing gives(TypeId type) {
  return (Typing){NULL, type};
}
static inline TypeId id_at(const Site *s, uint32_t i) {
  return value_type_id(s->m, s->operands[i]);
}
static inline const Type *type_at(const Site *s, uint32_t i) {
  return value_type(s->m, s->operands[i]);
}

static inline Typing gives_array(const Site *s, TypeKind kind, Elem elem, const Shape *shape) {
  // The declared type is nearly always the answer, and then needs no look-up.
  if (s->wanted->kind == kind && s->wanted->elem == elem && shapes_equal(&s->wanted->shape, shape))
    return gives(s->declared);
  NEED(!shape_is_too_large(shape), "its result is past the limit of 16777216 elements");
  return gives(type_shaped(&s->m->types, kind, elem, *shape));
}

// The first operand without the op's axis; a scalar if it has no other.
static inline Typing gives_without_axis(const Site *s, Elem elem) {
  Shape shape = shape_without_axis(&s->first->shape, (uint32_t)s->attrs->axis);
  return shape.rank ? gives_array(s, s->first->kind, elem, &shape) : gives(elem);
}

static inline bool combines(OpKind combine, Elem elem, uint32_t traits) {
  return combine < OP_KIND_COUNT && op_table[combine].rule == RULE_BINARY &&
         (op_table[combine].traits & traits) == traits && elem_in(elem, op_table[combine].elems);
}

static inline Typing need_indices(const Site *s, uint32_t from, uint32_t count, Typing then) {
  NEED(s->count == from + count, "it needs one index for each axis");
  for (uint32_t i = from; i < s->count; i++)
    NEED(elem_is_index(id_at(s, i)), "its indices must be i64 or index");
  return then;
}

Typing type_on_memory(const Site *s); // typing_memory.c
Typing type_composite(const Site *s); // typing_composite.c

#endif
