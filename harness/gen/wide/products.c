// Batched products and convolutions.
#include "harness/gen/wide/wide.h"
#include "src/ir/typing.h"

// At times a type that holds every value of this one.
static Elem result_elem(Gen *g, OpKind kind, Elem elem) {
  if (!gen_has(g, FEATURE_MIXED_PRODUCTS) || gen_one_in(g, 2))
    return elem;
  ElemSet wider = ELEMS_NONE;
  for (ElemSet rest = g->usable[TYPE_TENSOR] & ~ELEM_SET(ELEM_INDEX); rest; rest &= rest - 1) {
    Elem other = elems_first(rest);
    if (elem_table[other].class == elem_table[elem].class && elem_bits(other) > elem_bits(elem) &&
        gen_allows(g, kind, TYPE_TENSOR, other))
      wider |= ELEM_SET(other);
  }
  return wider ? gen_elem_among(g, wider) : elem;
}

// Each element of the result is a sum of up to `terms` products.
static void emit_product(Gen *g, OpKind kind, ValueId a, ValueId b, uint32_t terms,
                         const Attrs *attrs) {
  Typing plain = op_result_type(g->m, kind, (ValueId[]){a, b}, 2, attrs, 0);
  if (plain.error || !gen_spend(g, (uint64_t)ir_type(g->m, plain.result)->cell_count * terms))
    return;
  Elem elem = result_elem(g, kind, gen_type_of(g, a)->elem);
  gen_guard_product(g, &a, &b, terms);
  Range product = range_of_binary(OP_MUL, elem, gen_range(g, a), gen_range(g, b));
  Range range = range_of_fold(OP_ADD, elem, range_union(product, (Range){0}), terms);
  gen_emit_if_fit(g, kind, type_with_elem(&g->m->types, plain.result, elem), &(Values){2, {a, b}},
                  attrs, range);
}

// The subject itself if its rank suits, and else another tensor of its element type.
static ValueId subject_of_rank(Gen *g, OpKind kind, uint32_t least_rank, Shape instead) {
  ValueId a = gen_subject(g, kind, KINDS_TENSOR);
  if (!a)
    return 0;
  const Type *type = gen_type_of(g, a);
  if (type->shape.rank >= least_rank && type->cell_count && type->cell_count <= MAX_CELLS)
    return a;
  gen_fact(g, a)->used = false;
  return gen_tensor(g, type->elem, instead);
}

void gen_batch_matmul_rule(Gen *g, OpKind kind) {
  Shape shape = {.rank = 3};
  for (uint32_t axis = 0; axis < shape.rank; axis++)
    shape.dims[axis] = gen_between(g, 1 + (axis > 0), 3);
  ValueId a = subject_of_rank(g, kind, 2 + gen_one_in(g, 2), shape);
  if (!a)
    return;
  shape = gen_type_of(g, a)->shape;
  uint32_t terms = shape.dims[shape.rank - 1];
  shape.dims[shape.rank - 2] = terms;
  shape.dims[shape.rank - 1] = gen_between(g, 1, 3);
  if (shape.rank > 2 && gen_has(g, FEATURE_BROADCASTING) && gen_chance(g, CHANCE_BROADCAST)) {
    shape.dims[0] = 1;
    shape = gen_one_in(g, 2) ? shape_without_axis(&shape, 0) : shape;
  }
  emit_product(g, kind, a, gen_tensor(g, gen_type_of(g, a)->elem, shape), terms, &(Attrs){0});
}

void gen_conv_rule(Gen *g, OpKind kind) {
  Shape shape = {.rank = gen_between(g, 3, 4)};
  shape.dims[0] = 1 + gen_one_in(g, 4);
  shape.dims[1] = gen_between(g, 1, shape.rank == 3 ? 4 : 2);
  for (uint32_t axis = 2; axis < shape.rank; axis++)
    shape.dims[axis] = gen_between(g, 2, shape.rank == 3 ? 6 : 4);
  ValueId a = subject_of_rank(g, kind, 3, shape);
  if (!a || gen_type_of(g, a)->shape.rank > 5) // no library has more than three axes of space
    return;
  const Type *type = gen_type_of(g, a);
  uint32_t channels = type->shape.dims[1];
  uint32_t groups = !gen_one_in(g, 3) ? 1 : channels % 2 == 0 && gen_one_in(g, 3) ? 2 : channels;
  Shape weights = {type->shape.rank, {groups * gen_between(g, 1, 2), channels / groups}};
  Window window = window_default();
  uint32_t terms = weights.dims[1];
  for (uint32_t axis = 2; axis < weights.rank; axis++) {
    weights.dims[axis] = gen_between(g, 1, (int32_t)min_u64(type->shape.dims[axis], 3));
    gen_draw_sliding(g, &window, axis, type->shape.dims[axis], weights.dims[axis]);
    terms *= weights.dims[axis];
  }
  Attrs attrs = gen_window_attrs(g, &window);
  if (shape_cells(&weights) <= MAX_CELLS)
    emit_product(g, kind, a, gen_tensor(g, type->elem, weights), terms, &attrs);
}
