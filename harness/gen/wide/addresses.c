// Views, loads and stores at an address. Each stays inside one contiguous buffer and is aligned,
// and nothing else uses the address, since compilers place memory as they like.
#include "harness/gen/wide/wide.h"

static ValueId contiguous_buffer(Gen *g) {
  ValueId buffer = gen_find_kind(g, TYPE_BUFFER);
  if (!buffer || !gen_fact(g, buffer)->contiguous) {
    TypeId type = gen_cells_type(g, KINDS_BUFFER, ELEMS_ALL);
    buffer = type ? gen_make_buffer(g, type) : 0;
  }
  return gen_allows_on(g, OP_ADDRESS, buffer) && gen_type_of(g, buffer)->cell_count ? buffer : 0;
}

// From `least` to `most` elements of that type past the buffer's first.
static ValueId address_in(Gen *g, ValueId buffer, Elem elem, uint32_t least, uint32_t most) {
  if (!gen_allows(g, OP_ADD, TYPE_SCALAR, g->index) ||
      !gen_allows(g, OP_MUL, TYPE_SCALAR, g->index))
    return 0;
  ValueId place = gen_int_between(g, g->index, (int32_t)least, (int32_t)most);
  const Op *constant = value_op_if(g->m, place, OP_CONST);
  int32_t bytes = (int32_t)elem_bytes(elem);
  ValueId offset = constant ? gen_small(g, g->index, (int32_t)constant->attrs.cell * bytes)
                            : gen_binary(g, OP_MUL, place, gen_small(g, g->index, bytes));
  bool is_whole = gen_fact(g, buffer)->fresh && gen_allows_on(g, OP_ORIGIN, buffer);
  OpKind kind = is_whole && gen_one_in(g, 2) ? OP_ORIGIN : OP_ADDRESS;
  ValueId start = gen_make_private(g, gen_hidden(g, kind, g->index, &buffer, 1, NULL, RANGE_ANY));
  if (constant && !constant->attrs.cell)
    return start;
  return gen_make_private(
      g, gen_hidden(g, OP_ADD, g->index, (ValueId[]){start, offset}, 2, NULL, RANGE_ANY));
}

// Its axes lie in any order and either direction, and no two of its elements are one.
static ValueId view_within(Gen *g, ValueId buffer, Elem elem, uint32_t room) {
  uint32_t step = room > 2 && gen_one_in(g, 4) ? 2 : 1, most = (room + step - 1) / step;
  uint32_t count = gen_one_in(g, 2) ? most : 1 + gen_below(g, most);
  Shape shape = gen_shape_of_count(g, count);
  uint8_t order[MAX_RANK] = {0, 1, 2, 3, 4, 5, 6, 7};
  if (gen_one_in(g, 3))
    gen_draw_perm(g, order, shape.rank);
  int32_t strides[MAX_RANK];
  uint32_t first = 0;
  for (uint32_t i = shape.rank, stride = step; i-- > 0; stride *= shape.dims[order[i]]) {
    bool is_reversed = gen_one_in(g, 10) && gen_has(g, FEATURE_REVERSED_VIEWS);
    strides[order[i]] = is_reversed ? -(int32_t)stride : (int32_t)stride;
    first += is_reversed ? (shape.dims[order[i]] - 1) * stride : 0;
  }
  Values operands = {0};
  values_add(&operands, address_in(g, buffer, elem, first, first + room - 1 - (count - 1) * step));
  if (!operands.count)
    return 0;
  for (uint32_t axis = 0; axis < shape.rank; axis++)
    values_add(&operands, gen_small(g, g->index, strides[axis]));
  ValueId view = gen_emit(g, OP_VIEW_AT, type_shaped(&g->m->types, TYPE_BUFFER, elem, shape),
                          operands.at, operands.count, NULL, gen_range(g, buffer));
  gen_fact(g, view)->base = gen_fact(g, buffer)->base;
  return view;
}

// Any bytes are a value of these.
static ElemSet elems_of_any_bytes(Gen *g) {
  ElemSet found = ELEMS_NONE;
  // The bytes of a NaN are unknown, so floats are the exception.
  ElemSet rest =
      g->usable[TYPE_BUFFER] & ~g->bounds.bounded & (gen_one_in(g, 4) ? ELEMS_NUMBER : ELEMS_INT);
  for (; rest; rest &= rest - 1)
    if (elem_bits(elems_first(rest)) == 8 * elem_bytes(elems_first(rest)) &&
        gen_allows(g, OP_VIEW_AT, TYPE_BUFFER, elems_first(rest)))
      found |= ELEM_SET(elems_first(rest));
  return found;
}

static void view_bytes(Gen *g) {
  ElemSet elems = elems_of_any_bytes(g);
  if (!elem_in(ELEM_I8, elems) || !gen_allows(g, OP_ALLOC, TYPE_BUFFER, ELEM_I8) ||
      !gen_allows(g, OP_ADDRESS, TYPE_BUFFER, ELEM_I8))
    return;
  uint32_t size = 8 * gen_between(g, 1, 3);
  ValueId filling = gen_value(g, ELEM_I8);
  ValueId bytes =
      gen_emit(g, OP_ALLOC, type_shaped(&g->m->types, TYPE_BUFFER, ELEM_I8, (Shape){1, {size}}),
               &filling, 1, NULL, RANGE_ANY);
  for (uint32_t views = gen_between(g, 1, 2); views; views--) {
    Elem elem = gen_elem_among(g, elems);
    ValueId view = view_within(g, bytes, elem, size / elem_bytes(elem));
    if (view)
      gen_write_to(g, view);
  }
}

void gen_view_at_rule(Gen *g, OpKind kind) {
  if (gen_has(g, FEATURE_BYTE_VIEWS) && gen_one_in(g, 3)) {
    view_bytes(g);
    return;
  }
  ValueId buffer = contiguous_buffer(g);
  if (!gen_allows_on(g, kind, buffer))
    return;
  const Type *type = gen_type_of(g, buffer);
  ValueId view = view_within(g, buffer, type->elem, type->cell_count);
  if (view && gen_one_in(g, 2))
    gen_write_to(g, gen_one_in(g, 3) ? buffer : view);
}

void gen_pointer_rule(Gen *g, OpKind kind) {
  ValueId buffer = contiguous_buffer(g);
  if (!gen_allows_on(g, kind, buffer))
    return;
  const Type *type = gen_type_of(g, buffer);
  ValueId address = address_in(g, buffer, type->elem, 0, type->cell_count - 1);
  if (kind == OP_LOAD_AT) {
    gen_emit(g, kind, type->elem, &address, 1, NULL, gen_range(g, buffer));
    return;
  }
  gen_effect(g, kind, (ValueId[]){address, gen_tame_value(g, type->elem)}, 2, NULL);
  gen_fact(g, gen_fact(g, buffer)->base)->used = false;
}
