#include "src/ir/hazard.h"
#include "src/ir/typing_site.h"

static const char needs_static[] = "its result's sizes must be static";

static Typing gives_compound(const Site *s, TypeId type) {
  NEED(ir_type(s->m, type)->part_count <= MAX_TYPE_PARTS,
       "its type is past the limit of 4096 parts");
  return gives(type);
}

static bool cells_are_canonical(const Type *type, const uint64_t *cells) {
  uint32_t bits = elem_bits(type->elem);
  for (uint32_t i = 0; i < type->cell_count && bits < 64; i++)
    if (elem_is_int(type->elem) ? cells[i] != cell_from_int(type->elem, (int64_t)cells[i])
                                : cells[i] >> bits != 0)
      return false;
  return true;
}

static Typing type_const(const Site *s) {
  NEED(s->declared, NEEDS_TYPE);
  NEED(s->wanted->kind <= TYPE_TENSOR, "its result must be a scalar or tensor");
  NEED(!s->wanted->dynamic_count, needs_static);
  NEED((s->wanted->kind == TYPE_TENSOR) == (s->attrs->cells != NULL) &&
           cells_are_canonical(s->wanted, s->attrs->cells ? s->attrs->cells : &s->attrs->cell),
       "its value does not fit its type");
  return gives(s->declared);
}

static Typing type_elementwise(const Site *s) {
  OpRule rule = s->info->rule;
  uint32_t first_value = rule == RULE_SELECT;
  Elem elem = type_at(s, first_value)->elem;
  TypeKind kind = TYPE_SCALAR;
  Shape shape = {0};
  for (uint32_t i = 0; i < s->count; i++) {
    const Type *type = type_at(s, i);
    NEED(type_has_cells(type), "its operands must be scalars, tensors or buffers");
    if (i < first_value)
      NEED(type->elem == ELEM_BOOL, "its condition must be bool");
    else
      NEED(type->elem == elem, "its operands must have the same element type");
    if (type->kind == TYPE_SCALAR)
      continue;
    NEED(kind == TYPE_SCALAR || kind == type->kind, "it cannot mix tensors and buffers");
    if (kind == TYPE_SCALAR)
      shape = type->shape;
    else
      NEED(shape_broadcast(&shape, &type->shape, &shape), "its operands' shapes do not broadcast");
    kind = type->kind;
  }
  NEED(elem_in(elem, s->info->elems), WRONG_ELEM);
  if (rule == RULE_CONVERT) {
    NEED(s->declared, NEEDS_TYPE);
    NEED(type_has_cells(s->wanted), "its result must be a scalar, tensor or buffer");
    NEED(s->info != &op_table[OP_BITCAST] || elem_bits(elem) == elem_bits(s->wanted->elem),
         "its result's elements must be as wide as its operand's");
    elem = s->wanted->elem;
  }
  elem = rule == RULE_COMPARE ? ELEM_BOOL : elem;
  return kind == TYPE_SCALAR ? gives(elem) : gives_array(s, kind, elem, &shape);
}

// Whether a block of this shape, taking every steps[axis]-th element, lies inside the array.
static bool block_fits(const Type *array, const Type *block, const uint8_t *steps) {
  if (block->kind != array->kind || block->elem != array->elem ||
      block->shape.rank != array->shape.rank)
    return false;
  for (uint32_t axis = 0; axis < array->shape.rank; axis++) {
    uint64_t step = steps ? steps[axis] : 1;
    uint32_t size = block->shape.dims[axis];
    if (!step || (size && size != DIM_DYNAMIC && (size - 1) * step >= array->shape.dims[axis]))
      return false;
  }
  return true;
}

static Typing type_matmul(const Site *s) {
  const Type *a = s->first, *b = type_at(s, 1);
  NEED(a->kind == b->kind && a->elem == b->elem,
       "its operands must have the same kind and element type");
  NEED(a->shape.rank == 2 && b->shape.rank == 2 && dims_agree(a->shape.dims[1], b->shape.dims[0]),
       "its operands must be MxK and KxN");
  return gives_array(s, a->kind, a->elem, &(Shape){2, {a->shape.dims[0], b->shape.dims[1]}});
}

static Typing type_transpose(const Site *s) {
  Shape shape = {.rank = s->first->shape.rank};
  uint32_t seen = 0;
  for (uint32_t axis = 0; axis < shape.rank; axis++) {
    uint32_t from = s->attrs->perm[axis];
    NEED(from < shape.rank && !(seen >> from & 1), "its perm must name each axis once");
    seen |= 1U << from;
    shape.dims[axis] = s->first->shape.dims[from];
  }
  return gives_array(s, s->first->kind, s->first->elem, &shape);
}

static bool joins_with(const Type *a, const Type *b, uint64_t axis) {
  Shape shape = b->shape;
  shape.dims[axis] = a->shape.dims[axis];
  return a->kind == b->kind && a->elem == b->elem && shapes_agree(&a->shape, &shape);
}

static Typing type_concat(const Site *s) {
  uint64_t axis = s->attrs->axis;
  Shape shape = s->first->shape;
  for (uint32_t i = 1; i < s->count; i++) {
    const Type *part = type_at(s, i);
    NEED(joins_with(s->first, part, axis), "its operands may differ only along the axis");
    uint32_t so_far = shape.dims[axis], added = part->shape.dims[axis];
    for (uint32_t other = 0; s->first->dynamic_count && other < shape.rank; other++)
      shape.dims[other] = (uint32_t)min_u64(shape.dims[other], part->shape.dims[other]);
    shape.dims[axis] = so_far == DIM_DYNAMIC || added == DIM_DYNAMIC
                           ? DIM_DYNAMIC
                           : (uint32_t)min_u64(so_far + added, MAX_ARRAY_CELLS + 1);
  }
  return gives_array(s, s->first->kind, s->first->elem, &shape);
}

static Typing type_write_all(const Site *s) {
  const Type *source = type_at(s, 1);
  NEED(type_has_cells(source) && source->elem == s->first->elem &&
           shape_broadcasts_to(&source->shape, &s->first->shape),
       "its source must have the buffer's element type and broadcast to its shape");
  NEED(!(s->info->attrs & ATTR_COMBINE) || combines(s->attrs->combine, source->elem, 0),
       "its combine must be a binary op that takes this element type");
  return gives(0);
}

// The rules whose first operand is an array.
static Typing type_on_array(const Site *s) {
  const Type *array = s->first;
  OpRule rule = s->info->rule;
  uint32_t rank = array->shape.rank;
  bool is_indexed = rule == RULE_EXTRACT || rule == RULE_INSERT || rule == RULE_EXTRACT_SLICE ||
                    rule == RULE_INSERT_SLICE;
  if (rule == RULE_TO_BUFFER || (s->info->family == FAMILY_ARRAY && is_indexed))
    NEED(array->kind == TYPE_TENSOR, "its first operand must be a tensor");
  else if (s->info->family == FAMILY_BUFFER)
    NEED(array->kind == TYPE_BUFFER, "its first operand must be a buffer");
  NEED(type_is_array(array), "its first operand must be a tensor or buffer");
  NEED(elem_in(array->elem, s->info->elems), WRONG_ELEM);
  NEED(!(s->info->attrs & ATTR_AXIS) || s->attrs->axis < rank, BAD_AXIS);
  switch (rule) {
  case RULE_MATMUL:
    return type_matmul(s);
  case RULE_REDUCE:
    NEED(combines(s->attrs->combine, array->elem, TRAIT_COMBINER), BAD_COMBINER);
    return gives_without_axis(s, array->elem);
  case RULE_RESHAPE:
    NEED(s->declared, NEEDS_TYPE);
    NEED((s->wanted->cell_count == array->cell_count || s->wanted->dynamic_count ||
          array->dynamic_count) &&
             type_is_array(s->wanted),
         "its result must be an array with the same number of elements");
    return gives_array(s, array->kind, array->elem, &s->wanted->shape);
  case RULE_TRANSPOSE:
    return type_transpose(s);
  case RULE_CONCAT:
    return type_concat(s);
  case RULE_EXTRACT:
    return need_indices(s, 1, rank, gives(array->elem));
  case RULE_INSERT:
    NEED(s->count >= 2 && id_at(s, 1) == array->elem,
         "it needs a scalar of the array's element type");
    return need_indices(s, 2, rank, gives(array->kind == TYPE_TENSOR ? id_at(s, 0) : 0));
  case RULE_EXTRACT_SLICE:
  case RULE_VIEW_SLICE:
    NEED(s->declared, NEEDS_TYPE);
    NEED(block_fits(array, s->wanted, rule == RULE_VIEW_SLICE ? s->attrs->steps : NULL),
         "its result must be a block of the same rank that fits in the operand");
    return need_indices(s, 1, rank, gives(s->declared));
  case RULE_INSERT_SLICE:
    NEED(s->count >= 2 && block_fits(array, type_at(s, 1), NULL),
         "it needs a block of the same rank that fits in the tensor");
    return need_indices(s, 2, rank, gives(id_at(s, 0)));
  case RULE_VIEW_INDEX: {
    Shape shape = shape_without_axis(&array->shape, (uint32_t)s->attrs->axis);
    return need_indices(s, 1, 1, gives_array(s, TYPE_BUFFER, array->elem, &shape));
  }
  case RULE_WRITE_ALL:
    return type_write_all(s);
  case RULE_FILL:
    NEED(id_at(s, 1) == array->elem, "it needs a scalar of the array's element type");
    return gives(0);
  case RULE_TO_TENSOR:
    return gives_array(s, TYPE_TENSOR, array->elem, &array->shape);
  case RULE_TO_BUFFER:
    return gives_array(s, TYPE_BUFFER, array->elem, &array->shape);
  default:
    return gives(id_at(s, 0));
  }
}

static bool all_have_type(const Site *s, TypeId type) {
  for (uint32_t i = 0; i < s->count; i++)
    if (id_at(s, i) != type)
      return false;
  return true;
}

// The rules that make an array of the declared type out of something else.
static Typing type_new_array(const Site *s) {
  NEED(s->declared, NEEDS_TYPE);
  const Type *wanted = s->wanted;
  NEED(type_is_array(wanted), "its result must be an array");
  switch (s->info->rule) {
  case RULE_BROADCAST:
    NEED(type_has_cells(s->first) && shape_broadcasts_to(&s->first->shape, &wanted->shape),
         "its operand must broadcast to the result's shape");
    return gives_array(s, s->first->kind == TYPE_BUFFER ? TYPE_BUFFER : TYPE_TENSOR, s->first->elem,
                       &wanted->shape);
  case RULE_CONCAT_LIST: {
    NEED(s->first->kind == TYPE_LIST, "its operand must be a list");
    const Type *item = ir_type(s->m, s->first->members[0]);
    uint64_t axis = s->attrs->axis;
    NEED(axis < wanted->shape.rank, BAD_AXIS);
    NEED(!wanted->dynamic_count && item->cell_count, needs_static);
    NEED(joins_with(item, wanted, axis) && wanted->shape.dims[axis] % item->shape.dims[axis] == 0,
         "its result must be a whole number of the list's items, joined along the axis");
    return gives(s->declared);
  }
  case RULE_FROM_ELEMENTS:
    NEED(!wanted->dynamic_count, needs_static);
    NEED(s->count == wanted->cell_count && all_have_type(s, wanted->elem),
         "it needs one scalar of the element type for each element");
    return gives_array(s, TYPE_TENSOR, wanted->elem, &wanted->shape);
  default:
    NEED(s->first->kind == TYPE_SCALAR, "its operand must be a scalar");
    return gives_array(s, TYPE_BUFFER, s->first->elem, &wanted->shape);
  }
}

static bool operands_are(const Site *s, const TypeId *types, uint32_t count) {
  if (s->count != count)
    return false;
  for (uint32_t i = 0; i < count; i++)
    if (id_at(s, i) != types[i])
      return false;
  return true;
}

static Typing type_on_container(const Site *s) {
  OpRule rule = s->info->rule;
  if (rule == RULE_REF_READ || rule == RULE_REF_WRITE)
    NEED(s->first->kind == TYPE_REF, "its first operand must be a ref");
  else
    NEED(s->first->kind == TYPE_LIST, "its first operand must be a list");
  TypeId item = s->first->members[0];
  if (rule == RULE_LIST_GET || rule == RULE_LIST_SET)
    NEED(id_at(s, 1) == ELEM_I64, "its index must be i64");
  if (!(s->info->traits & TRAIT_WRITES))
    return gives(rule == RULE_LIST_LEN ? ELEM_I64 : item);
  NEED(id_at(s, s->count - 1) == item, "its last operand must have the type that the first holds");
  return gives(0);
}

static Typing type_new_data(const Site *s) {
  TypeTable *types = &s->m->types;
  const Type *wanted = s->wanted;
  switch (s->info->rule) {
  case RULE_TUPLE:
    if (wanted->kind == TYPE_TUPLE && operands_are(s, wanted->members, wanted->member_count))
      return gives_compound(s, s->declared);
    return gives_compound(
        s, type_tuple(types, value_types(s->m, s->operands, s->count, s->m->arena), s->count));
  case RULE_LIST:
    NEED(s->count || s->declared, NEEDS_TYPE);
    NEED(s->count || wanted->kind == TYPE_LIST, "its result must be a list");
    NEED(!s->count || all_have_type(s, id_at(s, 0)), "its operands must have the same type");
    return gives_compound(s, s->count ? type_list(types, id_at(s, 0)) : s->declared);
  case RULE_REF_NEW:
    return gives_compound(s, type_ref(types, id_at(s, 0)));
  default: {
    NEED(s->declared, NEEDS_TYPE);
    NEED(s->attrs->constructor < wanted->constructor_count,
         "its result must be a sum type with this constructor");
    const Constructor *constructor = &wanted->constructors[s->attrs->constructor];
    NEED(operands_are(s, constructor->fields, constructor->field_count),
         "its operands must match the constructor's fields");
    return gives(s->declared);
  }
  }
}

static Typing type_other(const Site *s) {
  switch (s->info->rule) {
  case RULE_PROJECT:
    NEED(s->first->kind == TYPE_TUPLE, "its operand must be a tuple");
    NEED(s->attrs->index < s->first->member_count, "its index must name an item of the tuple");
    return gives(s->first->members[s->attrs->index]);
  case RULE_FUNC_REF:
    NEED(func_exists(s->m, s->attrs->callee), "its function does not exist");
    return gives_compound(s, func_type(s->m, (FuncId)s->attrs->callee));
  case RULE_PRINT:
    NEED(type_has_cells(s->first), "its operand must be a scalar, tensor or buffer");
    return gives(0);
  case RULE_RAND:
    NEED(s->declared, NEEDS_TYPE);
    NEED(s->wanted->kind <= TYPE_TENSOR, "its result must be a scalar or tensor");
    NEED(!s->wanted->dynamic_count, needs_static);
    return gives(s->declared);
  case RULE_ASSERT:
    NEED(!(s->info->attrs & ATTR_HAZARD) || s->attrs->hazard < HAZARD_COUNT,
         "it must name a hazard");
    NEED(id_at(s, 0) == ELEM_BOOL, "its condition must be bool");
    return gives(0);
  default:
    NEED(s->first->kind <= TYPE_TENSOR, "its operand must be a scalar or tensor");
    NEED(combines(s->attrs->combine, s->first->elem, TRAIT_COMBINER), BAD_COMBINER);
    return gives(id_at(s, 0));
  }
}

enum { SOME = 8, ANY = 9 }; // at least one operand; any number

static const struct {
  uint8_t operand_count;
  Typing (*check)(const Site *s);
} rules[RULE_COUNT] = {
    [RULE_CONST] = {0, type_const},
    [RULE_UNARY] = {1, type_elementwise},
    [RULE_BINARY] = {2, type_elementwise},
    [RULE_COMPARE] = {2, type_elementwise},
    [RULE_SELECT] = {3, type_elementwise},
    [RULE_CONVERT] = {1, type_elementwise},
    [RULE_MATMUL] = {2, type_on_array},
    [RULE_REDUCE] = {1, type_on_array},
    [RULE_RESHAPE] = {1, type_on_array},
    [RULE_TRANSPOSE] = {1, type_on_array},
    [RULE_BROADCAST] = {1, type_new_array},
    [RULE_CONCAT] = {SOME, type_on_array},
    [RULE_CONCAT_LIST] = {1, type_new_array},
    [RULE_COPY] = {1, type_on_array},
    [RULE_FROM_ELEMENTS] = {ANY, type_new_array},
    [RULE_EXTRACT] = {SOME, type_on_array},
    [RULE_INSERT] = {SOME, type_on_array},
    [RULE_EXTRACT_SLICE] = {SOME, type_on_array},
    [RULE_INSERT_SLICE] = {SOME, type_on_array},
    [RULE_ALLOC] = {1, type_new_array},
    [RULE_VIEW_SLICE] = {SOME, type_on_array},
    [RULE_VIEW_INDEX] = {2, type_on_array},
    [RULE_WRITE_ALL] = {2, type_on_array},
    [RULE_FILL] = {2, type_on_array},
    [RULE_TO_TENSOR] = {1, type_on_array},
    [RULE_TO_BUFFER] = {1, type_on_array},
    [RULE_TUPLE] = {ANY, type_new_data},
    [RULE_PROJECT] = {1, type_other},
    [RULE_LIST] = {ANY, type_new_data},
    [RULE_LIST_APPEND] = {2, type_on_container},
    [RULE_LIST_GET] = {2, type_on_container},
    [RULE_LIST_SET] = {3, type_on_container},
    [RULE_LIST_LEN] = {1, type_on_container},
    [RULE_REF_NEW] = {1, type_new_data},
    [RULE_REF_READ] = {1, type_on_container},
    [RULE_REF_WRITE] = {2, type_on_container},
    [RULE_CONSTRUCT] = {ANY, type_new_data},
    [RULE_FUNC_REF] = {0, type_other},
    [RULE_PRINT] = {1, type_other},
    [RULE_RAND] = {0, type_other},
    [RULE_ASSERT] = {1, type_other},
    [RULE_ALL_REDUCE] = {1, type_other},
    [RULE_TERNARY] = {3, type_elementwise},
    [RULE_POISON] = {0, type_on_memory},
    [RULE_DIM] = {1, type_on_memory},
    [RULE_CAST] = {1, type_on_memory},
    [RULE_RESERVE] = {0, type_on_memory},
    [RULE_GLOBAL] = {1, type_on_memory},
    [RULE_ON_STORAGE] = {1, type_on_memory},
    [RULE_ADDRESS] = {1, type_on_memory},
    [RULE_VIEW_AT] = {SOME, type_on_memory},
    [RULE_LOAD_AT] = {1, type_on_memory},
    [RULE_STORE_AT] = {2, type_on_memory},
    [RULE_ACTIVATION] = {1, type_composite},
    [RULE_ALONG_AXIS] = {1, type_composite},
    [RULE_OVER_AXIS] = {1, type_composite},
    [RULE_NORM] = {2, type_composite},
    [RULE_BATCH_NORM] = {4, type_composite},
    [RULE_IOTA] = {0, type_composite},
    [RULE_PAD] = {2, type_composite},
    [RULE_GATHER] = {2, type_composite},
    [RULE_SCATTER] = {3, type_composite},
    [RULE_BATCH_MATMUL] = {2, type_composite},
    [RULE_CONV] = {2, type_composite},
    [RULE_POOL] = {2, type_composite},
    [RULE_ARG_EXTREME] = {1, type_composite},
};

Typing op_result_type(Module *m, OpKind kind, const ValueId *operands, uint32_t operand_count,
                      const Attrs *attrs, TypeId declared) {
  const OpInfo *info = &op_table[kind];
  NEED(kind_is_plain(kind), NEEDS_TYPE);
  for (uint32_t sizes = ir_type(m, declared)->dynamic_count; sizes && kind_has(kind, TRAIT_SIZED);
       sizes--)
    NEED(operand_count && elem_is_index(value_type_id(m, operands[--operand_count])),
         "its last operands must be one i64 or index for each ? of its result");
  uint32_t wanted = rules[info->rule].operand_count;
  NEED(wanted == ANY || (wanted == SOME ? operand_count > 0 : operand_count == wanted),
       "it has the wrong number of operands");
  Site site = {m,
               info,
               operands,
               operand_count,
               attrs,
               declared,
               value_type(m, operand_count ? operands[0] : 0),
               ir_type(m, declared)};
  return rules[info->rule].check(&site);
}
