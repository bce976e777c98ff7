#include "harness/gen/models/library.h"

const LibraryFunction library_functions[LIBRARY_COUNT] = {
#define X(id, elems, pattern) {ELEMS_##elems, pattern},
    LIBRARY_TABLE(X)
#undef X
};

static double number_of(const Module *m, ValueId constant) {
  Elem elem = value_type(m, constant)->elem;
  uint64_t cell = ir_op(m, value_op(m, constant))->attrs.cell;
  return elem_is_float(elem) ? cell_to_double(elem, cell) : (double)(int64_t)cell;
}

LibraryId library_find(const Module *m, ValueId value, PatternMatch *match) {
  LibraryId id = 0;
  for (; id < LIBRARY_COUNT; id++)
    if (pattern_match(m, library_functions[id].pattern, value, match) &&
        elem_in(value_type(m, match->at.x)->elem, library_functions[id].elems) &&
        (!match->at.j || number_of(m, match->at.j) <= number_of(m, match->at.k)))
      break;
  return id;
}

bool resampling_is_possible(const Resampling *r) {
  // PyTorch has another kernel for larger images, which need not pick the same elements.
  enum { MOST_NEAREST_SIDE = 64 };
  const Shape *shape = &r->type->shape;
  uint32_t from = shape->dims[r->axis], to = r->length;
  bool is_image = shape->rank >= 3 && shape->rank <= 5 && r->axis >= 2 &&
                  elem_is_float(r->type->elem) && elem_bits(r->type->elem) > 8;
  if (!r->type->cell_count || !to)
    return false;
  switch (r->kind) {
  case RESAMPLE_NEAREST:
    return is_image && r->amount <= MOST_QUARTERS && to == from * r->amount / 4 &&
           max_u64(to, max_u64(shape->dims[2], shape->dims[shape->rank - 1])) <= MOST_NEAREST_SIDE;
  case RESAMPLE_INTERLEAVE:
  case RESAMPLE_TILE:
    return to > from && to % from == 0;
  case RESAMPLE_ROLL:
    return to == from && r->amount && r->amount < from;
  case RESAMPLE_STRIDE:
    return r->amount > 1 && to == (from + r->amount - 1) / r->amount;
  default:
    return is_image && to > from && r->amount <= to - from &&
           (r->kind == RESAMPLE_REPLICATE || (r->amount < from && to - from - r->amount < from));
  }
}

uint32_t resampling_source(const Resampling *r, uint32_t place) {
  uint32_t from = r->type->shape.dims[r->axis];
  int64_t inner = (int64_t)place - r->amount, last = from - 1;
  switch (r->kind) {
  case RESAMPLE_NEAREST:
    // On images of two axes, the factor plays no part in keeping or doubling a size.
    if (r->type->shape.rank == 4 && (r->length == from || r->length == 2 * from))
      return place / (r->length / from);
    return 4 * place / r->amount;
  case RESAMPLE_INTERLEAVE:
    return place / (r->length / from);
  case RESAMPLE_TILE:
    return place % from;
  case RESAMPLE_ROLL:
    return (place + from - r->amount) % from;
  case RESAMPLE_REPLICATE:
    return (uint32_t)(inner < 0 ? 0 : inner > last ? last : inner);
  case RESAMPLE_REFLECT:
    return (uint32_t)(inner < 0 ? -inner : inner > last ? 2 * last - inner : inner);
  default:
    return place * r->amount;
  }
}

static bool gives(const Resampling *r, const uint64_t *indices) {
  if (!resampling_is_possible(r))
    return false;
  for (uint32_t place = 0; place < r->length; place++)
    if (indices[place] != resampling_source(r, place))
      return false;
  return true;
}

bool resampling_find(const Module *m, const Op *gather, Resampling *found) {
  const Op *indices = value_op_if(m, gather->operands[1], OP_CONST);
  const Type *places = value_type(m, gather->operands[1]);
  *found = (Resampling){.type = value_type(m, gather->operands[0]),
                        .axis = (uint32_t)gather->attrs.axis,
                        .length = places->cell_count};
  if (!indices || places->shape.rank != 1 || !found->type->cell_count)
    return false;
  // From the top, so that a factor with a fraction is preferred to a whole one.
  uint32_t most = (uint32_t)max_u64(found->type->shape.dims[found->axis], MOST_QUARTERS);
  for (found->kind = 0; found->kind < RESAMPLE_KIND_COUNT; found->kind++)
    for (found->amount = most + 1; found->amount--;)
      if (gives(found, const_cells(indices)))
        return true;
  return false;
}
