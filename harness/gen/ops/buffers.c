// Making buffers, and writing to and reading from whatever is mutable.
#include "harness/gen/rules.h"

ValueId gen_transfer(Gen *g, OpKind kind, ValueId array) {
  const Type *type = gen_type_of(g, array);
  TypeKind to = kind == OP_TO_TENSOR ? TYPE_TENSOR : TYPE_BUFFER;
  if (!gen_allows_on(g, kind, array) || !gen_allows(g, kind, to, type->elem))
    return 0;
  array = to == TYPE_BUFFER ? gen_tame(g, array) : array;
  return gen_rearrange(g, kind, 0, &array, 1, NULL);
}

void gen_transfer_rule(Gen *g, OpKind kind) {
  ValueId array = gen_subject(g, kind, kind == OP_TO_TENSOR ? KINDS_BUFFER : KINDS_TENSOR);
  if (array)
    gen_transfer(g, kind, array);
}

ValueId gen_make_buffer(Gen *g, TypeId id) {
  const Type *type = ir_type(g->m, id);
  bool from_tensor = gen_can_make(g, TYPE_TENSOR, type->elem) &&
                     gen_allows(g, OP_TO_BUFFER, TYPE_BUFFER, type->elem);
  // Distinct elements show a wrong offset or stride.
  if (from_tensor && (!gen_allows(g, OP_ALLOC, TYPE_BUFFER, type->elem) || gen_one_in(g, 2))) {
    ValueId tensor =
        gen_tame_value(g, type_shaped(&g->m->types, TYPE_TENSOR, type->elem, type->shape));
    return gen_rearrange(g, OP_TO_BUFFER, id, &tensor, 1, NULL);
  }
  ValueId filling = gen_tame_value(g, type->elem);
  return gen_rearrange(g, OP_ALLOC, id, &filling, 1, NULL);
}

void gen_alloc_rule(Gen *g, OpKind kind) {
  (void)kind;
  TypeId type = gen_cells_type(g, KINDS_BUFFER, ELEMS_ALL);
  if (type)
    gen_make_buffer(g, type);
}

// A fresh buffer cannot be one that existed before it.
static bool known_apart(const Gen *g, ValueId a, ValueId b) {
  a = gen_fact(g, a)->base;
  b = gen_fact(g, b)->base;
  return a != b && gen_fact(g, a > b ? a : b)->fresh;
}

static ValueId snapshot(Gen *g, ValueId buffer) {
  ValueId copy = gen_one_in(g, 2) ? gen_transfer(g, OP_TO_TENSOR, buffer) : 0;
  if (!copy && gen_allows_on(g, OP_COPY, buffer))
    copy = gen_rearrange(g, OP_COPY, 0, &buffer, 1, NULL);
  return copy ? copy : gen_transfer(g, OP_TO_TENSOR, buffer);
}

// Keeps a buffer of a bounded type tame, or gives 0. Small sums in a wide type may drift a little
// past the tame range, which stays far from the limit: a clamp after each would hide lost writes.
static ValueId guard_update(Gen *g, OpKind combine, Elem elem, ValueId x) {
  switch (combine) {
  case OP_SUB:
    return g->bounds.tame[elem].low ? gen_confine(g, x, 0, 3) : 0;
  case OP_ADD:
    return gen_confine(g, x, 0, elem_bits(elem) > 16 ? 7 : 3);
  case OP_MUL:
    return gen_confine(g, x, 0, 1);
  case OP_MIN:
  case OP_MAX:
  case OP_AND:
  case OP_OR:
  case OP_XOR:
    return gen_tame(g, x);
  case OP_DIV:
  case OP_REM:
  case OP_SHR:
    return elem_is_int(elem) ? gen_confine(g, x, 1, 4) : 0;
  default:
    return 0;
  }
}

bool gen_write_all(Gen *g, OpKind kind, OpKind combine, ValueId buffer, ValueId x) {
  if (!x || !gen_allows_on(g, kind, buffer))
    return false;
  const Type *type = gen_type_of(g, buffer);
  if (kind != OP_FILL && !gen_has(g, FEATURE_BROADCASTING) && !gen_type_of(g, x)->shape.rank)
    return false;
  bool bounded = gen_is_bounded(g, type->elem), narrow = bounded && elem_bits(type->elem) <= 16;
  if (kind != OP_INPLACE) {
    combine = 0;
    x = gen_tame(g, x);
  } else if (!gen_allows(g, combine, TYPE_SCALAR, type->elem)) {
    return false;
  } else {
    x = bounded ? guard_update(g, combine, type->elem, x) : gen_guard_right(g, combine, x);
  }
  if (x && gen_type_of(g, x)->kind == TYPE_BUFFER && gen_avoids(g, HAZARD_OVERLAPPING_WRITE) &&
      !known_apart(g, buffer, x))
    x = snapshot(g, x);
  if (!gen_effect(g, kind, (ValueId[]){buffer, x}, 2, &(Attrs){.combine = combine}))
    return false;
  if (narrow && (combine == OP_ADD || combine == OP_SUB)) {
    Range tame = g->bounds.tame[type->elem];
    ValueId end = gen_small_beside(g, buffer, combine == OP_ADD ? tame.high : tame.low);
    gen_write_all(g, kind, combine == OP_ADD ? OP_MIN : OP_MAX, buffer, end);
  }
  return true;
}

static ValueId source_for(Gen *g, ValueId buffer) {
  const Type *type = gen_type_of(g, buffer);
  Shape shape = type->shape;
  if (gen_has(g, FEATURE_BROADCASTING) && gen_one_in(g, 2))
    shape = gen_one_in(g, 3) ? gen_narrower_shape(g, shape) : (Shape){0};
  TypeKind kind =
      gen_can_make(g, TYPE_TENSOR, type->elem) && gen_one_in(g, 2) ? TYPE_TENSOR : TYPE_BUFFER;
  return gen_value(g, type_array(&g->m->types, kind, type->elem, shape));
}

void gen_write_rule(Gen *g, OpKind kind) {
  ValueId buffer = gen_subject(g, kind, KINDS_BUFFER);
  if (!buffer || (kind == OP_COPY_INTO && gen_move_block(g, buffer)))
    return;
  Elem elem = gen_type_of(g, buffer)->elem;
  ValueId x = kind == OP_FILL ? gen_value(g, elem) : source_for(g, buffer);
  OpKind combine = elem == ELEM_BOOL ? OP_XOR : OP_ADD;
  if (kind == OP_INPLACE && !gen_one_in(g, 3)) {
    OpKind drawn = gen_kind_for(g, RULE_BINARY, 0, gen_value(g, elem));
    if (drawn != OP_KIND_COUNT && gen_write_all(g, kind, drawn, buffer, x))
      return;
  }
  gen_write_all(g, kind, combine, buffer, x);
}

// Tries the kinds in turn, from a random one, until one adds an op.
static void apply_one_of(Gen *g, ValueId subject, const OpKind *kinds, uint32_t count) {
  uint32_t emitted = g->emitted, first = gen_below(g, count);
  for (uint32_t i = 0; i < count && g->emitted == emitted; i++) {
    g->focus = subject;
    gen_rule(g, kinds[(first + i) % count]);
  }
}

#define APPLY_ONE_OF(g, subject, ...)                                                              \
  apply_one_of(g, subject, (const OpKind[]){__VA_ARGS__},                                          \
               sizeof((const OpKind[]){__VA_ARGS__}) / sizeof(OpKind))

void gen_write_to(Gen *g, ValueId target) {
  TypeKind kind = gen_type_of(g, target)->kind;
  if (kind == TYPE_BUFFER)
    APPLY_ONE_OF(g, target, OP_INPLACE, OP_STORE, OP_INPLACE, OP_FILL, OP_INPLACE, OP_COPY_INTO);
  else if (kind == TYPE_LIST)
    APPLY_ONE_OF(g, target, OP_LIST_APPEND, OP_LIST_SET);
  else
    APPLY_ONE_OF(g, target, OP_REF_WRITE);
}

void gen_read_from(Gen *g, ValueId source) {
  TypeKind kind = gen_type_of(g, source)->kind;
  if (kind == TYPE_BUFFER)
    APPLY_ONE_OF(g, source, OP_TO_TENSOR, OP_ADD, OP_LOAD, OP_REDUCE, OP_COPY, OP_LOAD, OP_MUL);
  else if (kind == TYPE_LIST)
    APPLY_ONE_OF(g, source, OP_LIST_GET, OP_LIST_GET, OP_LIST_LEN);
  else
    APPLY_ONE_OF(g, source, OP_REF_READ);
}

ValueId gen_view_of(Gen *g, ValueId buffer) {
  uint32_t emitted = g->emitted;
  APPLY_ONE_OF(g, buffer, OP_VIEW_INDEX, OP_VIEW_SLICE, OP_VIEW_TRANSPOSE, OP_VIEW_RESHAPE);
  bool made = g->emitted != emitted && gen_type_of(g, VEC_LAST(&g->pool))->kind == TYPE_BUFFER;
  return made ? VEC_LAST(&g->pool) : buffer;
}
