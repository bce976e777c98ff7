// The functions of passfuzz.h that read the program and its types.
#include "harness/plugin/host.h"

#include "src/ir/print.h"

_Static_assert((int)PF_BOOL == ELEM_BOOL && (int)PF_F64 == ELEM_F64 && (int)PF_SUM == TYPE_SUM &&
                   (int)PF_BUFFER == TYPE_BUFFER && sizeof((PfAttrs){0}).per_axis == BASIC_MAX_RANK,
               "the public header numbers these as the IR does");

const char *pf_program_text(PfPass *p) {
  return module_string(p->run->scratch, p->m);
}

static void list_ops(PfPass *p, RegionId region, IdVec *ops) {
  FOR_OPS(id, p->m, region) {
    VEC_PUSH(p->run->scratch, ops, id);
    for (uint32_t i = 0; i < ir_op(p->m, id)->region_count; i++)
      list_ops(p, ir_op(p->m, id)->regions[i], ops);
  }
}

bool pf_walk(PfPass *p, bool (*visit)(PfPass *p, PfOp op, void *context), void *context) {
  HOST_NEED(p, visit, "the function is NULL");
  IdVec ops = {0};
  VEC_RESERVE(p->run->scratch, &ops, p->m->op_count);
  FOR_OPEN_BODIES(body, p->m)
    list_ops(p, body, &ops);
  bool any = false;
  for (uint32_t i = 0; i < ops.count; i++)
    if (!op_is_erased(p->m, ops.at[i]))
      any |= visit(p, ops.at[i], context);
  return any;
}

PfFunc pf_next_func(PfPass *p, PfFunc func) {
  if (func)
    HOST_FUNC(p, func);
  return func_after(p->m, func);
}

const char *pf_func_name(PfPass *p, PfFunc func) {
  return HOST_FUNC(p, func)->name;
}

PfRegion pf_func_body(PfPass *p, PfFunc func) {
  return HOST_FUNC(p, func)->opaque ? 0 : ir_func(p->m, func)->body;
}

PfOp pf_first_op(PfPass *p, PfRegion region) {
  return HOST_REGION(p, region)->first;
}

PfOp pf_last_op(PfPass *p, PfRegion region) {
  return HOST_REGION(p, region)->last;
}

PfOp pf_region_owner(PfPass *p, PfRegion region) {
  return HOST_REGION(p, region)->owner;
}

uint32_t pf_param_count(PfPass *p, PfRegion region) {
  return HOST_REGION(p, region)->param_count;
}

PfValue pf_param(PfPass *p, PfRegion region, uint32_t index) {
  const Region *found = HOST_REGION(p, region);
  return found->params[HOST_INDEX(p, index, found->param_count)];
}

PfOp pf_next_op(PfPass *p, PfOp op) {
  return HOST_OP(p, op)->next;
}

PfOp pf_previous_op(PfPass *p, PfOp op) {
  return HOST_OP(p, op)->previous;
}

PfRegion pf_parent_region(PfPass *p, PfOp op) {
  return HOST_OP(p, op)->parent;
}

const char *pf_op_name(PfPass *p, PfOp op) {
  return op_table[HOST_OP(p, op)->kind].name;
}

bool pf_op_is(PfPass *p, PfOp op, const char *name) {
  OpKind kind = host_kind(p, __func__, name);
  return op && HOST_OP(p, op)->kind == kind;
}

uint32_t pf_operand_count(PfPass *p, PfOp op) {
  return HOST_OP(p, op)->operand_count;
}

PfValue pf_operand(PfPass *p, PfOp op, uint32_t index) {
  const Op *found = HOST_OP(p, op);
  return found->operands[HOST_INDEX(p, index, found->operand_count)];
}

uint32_t pf_result_count(PfPass *p, PfOp op) {
  return HOST_OP(p, op)->result_count;
}

PfValue pf_result(PfPass *p, PfOp op, uint32_t index) {
  const Op *found = HOST_OP(p, op);
  return found->results[HOST_INDEX(p, index, found->result_count)];
}

uint32_t pf_region_count(PfPass *p, PfOp op) {
  return HOST_OP(p, op)->region_count;
}

PfRegion pf_region(PfPass *p, PfOp op, uint32_t index) {
  const Op *found = HOST_OP(p, op);
  return found->regions[HOST_INDEX(p, index, found->region_count)];
}

PfAttrs pf_attrs(PfPass *p, PfOp op) {
  const Op *found = HOST_OP(p, op);
  PfAttrs attrs = {.number = found->kind == OP_CONST ? 0 : found->attrs.number};
  memcpy(attrs.per_axis, found->attrs.perm, sizeof attrs.per_axis);
  if (op_table[found->kind].attrs & ATTR_COMBINE)
    attrs.combine = op_table[found->attrs.combine].name;
  return attrs;
}

PfOp pf_defining_op(PfPass *p, PfValue value) {
  return value_op(p->m, HOST_VALUE(p, value));
}

uint32_t pf_use_count(PfPass *p, PfValue value) {
  return value_use_count(p->m, HOST_VALUE(p, value));
}

const PfOp *pf_users(PfPass *p, PfValue value) {
  PfOp *users =
      ARENA_ZEROED(p->run->scratch, PfOp, value_use_count(p->m, HOST_VALUE(p, value)) + 1);
  PfOp *next = users;
  FOR_USES(use, p->m, value)
    *next++ = use_op(p->m, use);
  return users;
}

const uint64_t *pf_const_cells(PfPass *p, PfValue value) {
  const Op *op = value_op_if(p->m, HOST_VALUE(p, value), OP_CONST);
  return op && value_index(p->m, value) == 0 ? const_cells(op) : NULL;
}

// The one cell that fills a constant of floats, or of anything else; or NULL.
static const uint64_t *filling_cell(PfPass *p, PfValue value, bool of_floats) {
  const uint64_t *cells = pf_const_cells(p, value);
  const Type *type = value_type(p->m, value);
  if (!cells || elem_is_float(type->elem) != of_floats)
    return NULL;
  return memcmp(cells, cells + 1, (type->cell_count - 1) * sizeof *cells) == 0 ? cells : NULL;
}

bool pf_as_int(PfPass *p, PfValue value, int64_t *number) {
  const uint64_t *cell = filling_cell(p, HOST_VALUE(p, value), false);
  if (cell && number)
    *number = (int64_t)*cell;
  return cell;
}

bool pf_as_float(PfPass *p, PfValue value, double *number) {
  const uint64_t *cell = filling_cell(p, HOST_VALUE(p, value), true);
  if (cell && number)
    *number = cell_to_double(value_type(p->m, value)->elem, *cell);
  return cell;
}

PfType pf_type_of(PfPass *p, PfValue value) {
  return value_type_id(p->m, HOST_VALUE(p, value));
}

PfTypeInfo pf_type_info(PfPass *p, PfType type) {
  const Type *found = HOST_TYPE(p, type);
  PfTypeInfo info = {.kind = (PfTypeKind)found->kind,
                     .elem = found->elem,
                     .is_float = elem_is_float(found->elem),
                     .rank = found->shape.rank,
                     .members = found->members,
                     .member_count = found->member_count,
                     .param_count = found->param_count};
  memcpy(info.dims, found->shape.dims, sizeof info.dims);
  return info;
}

static TypeId make_array_type(PfPass *p, const char *function, const PfTypeInfo *info) {
  Shape shape = {.rank = (uint32_t)min_u64(info->rank, BASIC_MAX_RANK)};
  memcpy(shape.dims, info->dims, shape.rank * sizeof *shape.dims);
  if (!info->elem || info->elem >= ELEM_BASIC_END)
    host_misuse(p, function, "the element type must be a scalar");
  if (info->rank > BASIC_MAX_RANK || !shape_cells(&shape) || shape_cells(&shape) > MAX_ARRAY_CELLS)
    host_misuse(p, function, "an array has at most 4 axes, and from 1 to 16777216 elements");
  if (info->kind == PF_SCALAR)
    return info->elem;
  return type_array(&p->m->types, (TypeKind)info->kind, (Elem)info->elem, shape);
}

PfType pf_make_type(PfPass *p, const PfTypeInfo *info) {
  HOST_NEED(p, info && (unsigned)info->kind < PF_SUM, "it cannot make this kind of type");
  if (info->kind <= PF_BUFFER)
    return make_array_type(p, __func__, info);
  HOST_NEED(p, info->members || !info->member_count, "the members are NULL");
  uint64_t parts = 1;
  for (uint32_t i = 0; i < info->member_count; i++)
    parts += HOST_TYPE(p, info->members[i])->part_count;
  HOST_NEED(p, parts <= MAX_TYPE_PARTS, "the type is past the limit of 4096 parts");
  TypeTable *types = &p->m->types;
  if (info->kind == PF_TUPLE)
    return type_tuple(types, info->members, info->member_count);
  if (info->kind == PF_FUNCTION) {
    HOST_NEED(p, info->param_count <= info->member_count, "it has more parameters than members");
    return type_function(types, info->members, info->param_count, info->members + info->param_count,
                         info->member_count - info->param_count);
  }
  HOST_NEED(p, info->member_count == 1, "a list or ref has one member");
  return (info->kind == PF_LIST ? type_list : type_ref)(types, info->members[0]);
}
