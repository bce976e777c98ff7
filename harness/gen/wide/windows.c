// Padding and pooling.
#include "harness/gen/wide/wide.h"

#include <math.h>

Attrs gen_window_attrs(Gen *g, const Window *window) {
  return (Attrs){.window = arena_copy(g->m->arena, window, sizeof *window)};
}

void gen_draw_sliding(Gen *g, Window *window, uint32_t axis, uint32_t dim, uint32_t size) {
  window->stride[axis] = gen_one_in(g, 3) ? gen_between(g, 2, 3) : 1;
  if (gen_one_in(g, 2)) {
    window->low[axis] = gen_between(g, 0, (int32_t)size / 2);
    window->high[axis] = gen_one_in(g, 4) ? gen_between(g, 0, 2) : window->low[axis];
  }
  int32_t room = (int32_t)dim + window->low[axis] + window->high[axis];
  if (2 * (int32_t)size - 1 <= room && gen_one_in(g, 4))
    window->dilation[axis] = 2;
}

void gen_pad_rule(Gen *g, OpKind kind) {
  ValueId operands[] = {gen_subject(g, kind, KINDS_TENSOR), 0};
  if (!operands[0])
    return;
  const Type *type = gen_type_of(g, operands[0]);
  Window window = window_default();
  // Most padding only adds elements, and at the ends.
  bool is_odd = gen_one_in(g, 4);
  for (uint32_t axis = 0, sure = gen_below(g, type->shape.rank); axis < type->shape.rank; axis++) {
    if (axis != sure && !gen_one_in(g, type->shape.rank))
      continue;
    window.low[axis] = gen_between(g, -is_odd, 2);
    window.high[axis] = gen_between(g, -is_odd, 2);
    window.stride[axis] = 1 + (is_odd && gen_one_in(g, 2));
  }
  operands[1] = gen_one_in(g, 2) ? gen_constant(g, type->elem) : gen_value(g, type->elem);
  Range range = gen_joint_range(g, operands, 2);
  Attrs attrs = gen_window_attrs(g, &window);
  if (gen_spend(g, type->cell_count))
    gen_emit_if_fit(g, kind, 0, &(Values){2, {operands[0], operands[1]}}, &attrs, range);
}

// Mostly the neutral element, as frameworks' pools have.
static ValueId start_of_fold(Gen *g, OpKind combine, Elem elem) {
  if (combine == OP_MUL || (combine == OP_ADD && gen_is_bounded(g, elem)))
    return gen_small(g, elem, combine == OP_MUL);
  if (gen_one_in(g, 3))
    return gen_tame_value(g, elem);
  if (combine != OP_MAX)
    return gen_small(g, elem, 0);
  if (gen_is_bounded(g, elem))
    return gen_small(g, elem, g->bounds.tame[elem].low);
  return gen_splat(g, elem,
                   elem_is_float(elem) ? cell_from_double(elem, -INFINITY)
                                       : (uint64_t)(INT64_MIN >> (64 - elem_bits(elem))));
}

void gen_pool_rule(Gen *g, OpKind kind) {
  ValueId a = gen_subject(g, kind, KINDS_TENSOR);
  if (!a || !gen_type_of(g, a)->cell_count)
    return;
  const Type *type = gen_type_of(g, a);
  // Compilers of structured ops have a pool for each extreme.
  static const OpKind usual[] = {OP_ADD, OP_MAX, OP_MIN, OP_UMAX, OP_UMIN};
  OpKind combine = usual[gen_below(g, gen_has(g, FEATURE_STRUCTURED_OPS) ? COUNT_OF(usual) : 2)];
  if (!gen_allows_on(g, combine, a) || gen_one_in(g, 4))
    combine = gen_kind_for(g, RULE_BINARY, TRAIT_COMBINER, a);
  if (combine == OP_KIND_COUNT)
    return;
  Window window = window_default();
  uint32_t count = 1, rank = type->shape.rank;
  for (uint32_t axis = rank - (uint32_t)min_u64(gen_between(g, 1, 2), rank); axis < rank; axis++) {
    window.size[axis] = gen_between(g, 1, (int32_t)min_u64(type->shape.dims[axis], 3));
    gen_draw_sliding(g, &window, axis, type->shape.dims[axis], window.size[axis]);
    count *= window.size[axis];
  }
  a = gen_guard_fold(g, combine, a, count + 1);
  ValueId start = start_of_fold(g, combine, type->elem);
  Range range = range_of_partial_folds(
      combine, type->elem, range_union(gen_range(g, a), gen_range(g, start)), count + 1);
  Attrs attrs = gen_window_attrs(g, &window);
  attrs.combine = combine;
  if (range_fits(&g->bounds, type->elem, range) &&
      gen_spend(g, (uint64_t)type->cell_count * count * rank))
    gen_emit_if_fit(g, kind, 0, &(Values){2, {a, start}}, &attrs, range);
}
