// The rules of the ops on sizes, lifetimes and addresses.
#include "src/ir/typing_site.h"

static Typing gives_index(const Site *s) {
  return gives(s->declared == ELEM_INDEX ? ELEM_INDEX : ELEM_I64);
}

static Typing type_on_storage(const Site *s) {
  NEED(s->info->family == FAMILY_BUFFER ? s->first->kind == TYPE_BUFFER : type_is_array(s->first),
       s->info->family == FAMILY_BUFFER ? "its operand must be a buffer"
                                        : "its operand must be a tensor or buffer");
  switch (s->info->rule) {
  case RULE_DIM:
    NEED(s->attrs->axis < s->first->shape.rank, BAD_AXIS);
    return gives_index(s);
  case RULE_CAST:
    NEED(s->declared, NEEDS_TYPE);
    NEED(shapes_agree(&s->first->shape, &s->wanted->shape),
         "its result must have sizes that its operand can have");
    return gives_array(s, s->first->kind, s->first->elem, &s->wanted->shape);
  case RULE_ADDRESS:
    return gives_index(s);
  default:
    return gives(0);
  }
}

static Typing type_new_buffer(const Site *s) {
  NEED(s->declared, NEEDS_TYPE);
  NEED(s->wanted->kind == TYPE_BUFFER, "its result must be a buffer");
  if (s->info->rule == RULE_VIEW_AT)
    return need_indices(s, 0, 1 + s->wanted->shape.rank, gives(s->declared));
  NEED(s->info->rule != RULE_GLOBAL ||
           (s->first->kind <= TYPE_TENSOR && s->first->elem == s->wanted->elem &&
            !s->wanted->dynamic_count && shape_broadcasts_to(&s->first->shape, &s->wanted->shape)),
       "its operand must be a scalar or tensor that broadcasts to its result, whose sizes are "
       "static");
  return gives(s->declared);
}

Typing type_on_memory(const Site *s) {
  switch (s->info->rule) {
  case RULE_POISON:
    NEED(s->declared, NEEDS_TYPE);
    NEED(s->wanted->kind <= TYPE_TENSOR, "its result must be a scalar or tensor");
    return gives(s->declared);
  case RULE_RESERVE:
  case RULE_GLOBAL:
  case RULE_VIEW_AT:
    return type_new_buffer(s);
  case RULE_LOAD_AT:
    NEED(elem_is_index(id_at(s, 0)), "its address must be i64 or index");
    NEED(s->declared, NEEDS_TYPE);
    NEED(s->wanted->kind == TYPE_SCALAR, "its result must be a scalar");
    return gives(s->declared);
  case RULE_STORE_AT:
    NEED(elem_is_index(id_at(s, 0)), "its address must be i64 or index");
    NEED(type_id_is_scalar(id_at(s, 1)), "it writes a scalar");
    return gives(0);
  default:
    return type_on_storage(s);
  }
}
