// What the ops on tensors and those on buffers share. A view rearranges slots just as a tensor op
// rearranges elements.
#ifndef SMT_ARRAYS_H
#define SMT_ARRAYS_H

#include "oracle/smt/machine.h"

// A place where a block may lie, given its run-time offsets.
typedef struct Placement {
  uint32_t offset;
  TermId when;
} Placement;

// A block of the op's first operand. Exactly one of its placements holds.
typedef struct Block {
  Shape shape;
  uint32_t strides[MAX_RANK];
  VEC(Placement) placements;
  TermId starts[MAX_RANK]; // along each axis of the operand, clamped
} Block;

// The elements of an operand: for a buffer, what it holds now.
const Sym *site_contents(const Site *s, uint32_t operand);
// The result's shape, with the sizes that the op's last operands give.
bool site_shape(const Site *s, Shape *shape);
// An operand broadcast to a shape.
const Sym *site_stretched(const Site *s, uint32_t operand, const Shape *shape);
// Fails unless the condition on shapes holds.
static inline bool site_needs(const Site *s, bool fits) {
  return machine_undefined_if(s->mc, fits ? TERM_FALSE : TERM_TRUE);
}

// Places a block of this shape at the offsets from operand `first` on. One of rank 0 is an element.
bool block_place(const Site *s, const Shape *shape, uint32_t first, Block *block);
// Places the block that view_index takes.
bool block_place_on_axis(const Site *s, Block *block);
const Sym *block_take(const Site *s, const Block *block);

const Sym *array_transposed(Terms *t, const Sym *array, const uint8_t *perm);
// An element-wise op on arrays of one shape.
const Sym *array_computed(const Site *s, OpKind kind, Elem to, const Sym *const *arrays,
                          uint32_t count);

#endif
