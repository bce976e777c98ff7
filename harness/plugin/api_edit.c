// The functions of passfuzz.h that change the program. They refuse what would damage its structure,
// and leave all else to the verifier.
#include "harness/plugin/host.h"

#include "src/ir/clone.h"
#include "src/ir/edit.h"
#include "src/ir/typing.h"

static void forget_aliases(PfPass *p) {
  p->aliases = NULL;
}

// Edits of scalars and tensors keep the alias database, so most passes build it once.
static ValueId touch(PfPass *p, const char *function, PfValue value) {
  const Type *type = value_type(p->m, host_value(p, function, value));
  if (type->holds_mutable || type->holds_function)
    forget_aliases(p);
  return value;
}

static Builder place_before(PfPass *p, const char *function, PfOp before) {
  host_present_op(p, function, before);
  return builder_before(p->m, before);
}

static Attrs attrs_for(PfPass *p, const char *function, OpKind kind, const PfAttrs *given) {
  enum { PER_AXIS = ATTR_PERM | ATTR_STEPS };
  uint16_t used = op_table[kind].attrs;
  Attrs attrs = {0};
  if (!given && (used & ~(ATTR_LAYOUT | ATTR_CODE | ATTR_CHANNEL)))
    host_misuse(p, function, "the op needs attributes");
  if (!given)
    return attrs;
  if (used & ~(PER_AXIS | ATTR_COMBINE))
    attrs.number = given->number;
  if (used & PER_AXIS)
    memcpy(attrs.perm, given->per_axis, sizeof given->per_axis);
  if (used & ATTR_COMBINE)
    attrs.combine = host_kind(p, function, given->combine);
  return attrs;
}

static OpId build(PfPass *p, const char *function, PfOp before, const char *name, TypeId type,
                  const ValueId *operands, uint32_t operand_count, const PfAttrs *attrs) {
  Builder at = place_before(p, function, before);
  OpKind kind = host_kind(p, function, name);
  if (kind == OP_CONST)
    host_misuse(p, function, "a const is made by pf_build_int, pf_build_float or pf_build_cells");
  if (operand_count && !operands)
    host_misuse(p, function, "the operands are NULL");
  for (uint32_t i = 0; i < operand_count; i++)
    touch(p, function, operands[i]);
  OpSpec spec = {kind, operands, operand_count, &type, 0, 0, attrs_for(p, function, kind, attrs)};
  if (type) {
    host_type(p, function, type);
  } else if (kind_is_plain(kind)) {
    Typing typing = op_result_type(p->m, kind, operands, operand_count, &spec.attrs, 0);
    if (typing.error)
      host_misuse(p, function, arena_printf(p->run->scratch, "`%s`: %s", name, typing.error));
    type = typing.result;
  }
  spec.result_count = type != 0;
  if (op_table[kind].family > FAMILY_ARRAY)
    forget_aliases(p);
  return build_op(&at, &spec);
}

PfOp pf_build(PfPass *p, PfOp before, const char *name, PfType type, const PfValue *operands,
              uint32_t operand_count, const PfAttrs *attrs) {
  return build(p, __func__, before, name, type, operands, operand_count, attrs);
}

static ValueId only_result(PfPass *p, const char *function, OpId id) {
  const Op *op = host_present_op(p, function, id);
  if (op->result_count != 1)
    host_misuse(p, function, "the op must have one result");
  return op->results[0];
}

PfValue pf_build_unary(PfPass *p, PfOp before, const char *name, PfValue x) {
  return only_result(p, __func__, build(p, __func__, before, name, 0, &x, 1, NULL));
}

PfValue pf_build_binary(PfPass *p, PfOp before, const char *name, PfValue x, PfValue y) {
  return only_result(p, __func__, build(p, __func__, before, name, 0, (ValueId[]){x, y}, 2, NULL));
}

static Elem constant_elem(PfPass *p, const char *function, PfType type) {
  if (host_type(p, function, type)->kind > TYPE_TENSOR)
    host_misuse(p, function, "a constant is a scalar or a tensor");
  return ir_type(p->m, type)->elem;
}

PfValue pf_build_int(PfPass *p, PfOp before, PfType type, int64_t number) {
  Builder at = place_before(p, __func__, before);
  Elem elem = constant_elem(p, __func__, type);
  return build_const(&at, type,
                     elem_is_float(elem) ? cell_from_double(elem, (double)number)
                                         : cell_from_int(elem, number));
}

PfValue pf_build_float(PfPass *p, PfOp before, PfType type, double number) {
  Builder at = place_before(p, __func__, before);
  Elem elem = constant_elem(p, __func__, type);
  HOST_NEED(p, elem_is_float(elem), "the type must be of floats");
  return build_const(&at, type, cell_from_double(elem, number));
}

PfValue pf_build_cells(PfPass *p, PfOp before, PfType type, const uint64_t *cells) {
  Builder at = place_before(p, __func__, before);
  constant_elem(p, __func__, type);
  if (!cells)
    host_misuse(p, __func__, "the cells are NULL");
  return build_const_cells(&at, type, cells);
}

// A place for a copy of the op, or for the op itself.
static Builder place_outside(PfPass *p, const char *function, PfOp op, PfOp before) {
  RegionId region = host_present_op(p, function, op)->parent;
  Builder at = place_before(p, function, before);
  if (before != op && op_ancestor_in(p->m, before, region) == op)
    host_misuse(p, function, "the place is inside the op itself");
  if (at.region != region)
    forget_aliases(p);
  return at;
}

PfOp pf_clone(PfPass *p, PfOp op, PfOp before) {
  Builder at = place_outside(p, __func__, op, before);
  Cloner cloner = cloner_new(p->m, p->m, p->run->scratch);
  return clone_op(&cloner, &at, op);
}

void pf_move_before(PfPass *p, PfOp op, PfOp before) {
  Builder at = place_outside(p, __func__, op, before);
  op_move(&at, op);
}

void pf_set_operand(PfPass *p, PfOp op, uint32_t index, PfValue value) {
  HOST_INDEX(p, index, HOST_PRESENT_OP(p, op)->operand_count);
  op_set_operand(p->m, op, index, touch(p, __func__, value));
}

void pf_add_operand(PfPass *p, PfOp op, PfValue value) {
  HOST_PRESENT_OP(p, op);
  op_add_operand(p->m, op, touch(p, __func__, value));
}

PfValue pf_add_result(PfPass *p, PfOp op, PfType type) {
  HOST_PRESENT_OP(p, op);
  HOST_TYPE(p, type);
  return op_add_result(p->m, op, type);
}

static RegionId with_terminator(PfPass *p, RegionId region, OpKind kind) {
  Builder end = builder_at_end(p->m, region);
  build_statement(&end, kind, NULL, 0);
  forget_aliases(p);
  return region;
}

PfRegion pf_add_region(PfPass *p, PfOp op) {
  HOST_PRESENT_OP(p, op);
  return with_terminator(p, op_add_region(p->m, op), OP_YIELD);
}

PfValue pf_add_param(PfPass *p, PfRegion region, PfType type) {
  HOST_REGION(p, region);
  HOST_TYPE(p, type);
  return region_add_param(p->m, region, type);
}

PfFunc pf_add_func(PfPass *p, const char *name, const PfType *results, uint32_t result_count) {
  static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";
  HOST_NEED(p, name && *name && !name[strspn(name, letters)],
            "a name is made of letters, digits, '_' and '.'");
  HOST_NEED(p, results || !result_count, "the results are NULL");
  for (uint32_t i = 0; i < result_count; i++)
    HOST_TYPE(p, results[i]);
  FuncId func = func_add(p->m, name);
  func_set_results(p->m, func, results, result_count);
  with_terminator(p, ir_func(p->m, func)->body, OP_RETURN);
  return func;
}

static const bool *one_flag(PfPass *p, const char *function, uint32_t index, uint32_t count) {
  bool *flags = ARENA_ZEROED(p->run->scratch, bool, count);
  flags[host_index(p, function, index, count)] = true;
  return flags;
}

void pf_remove_operand(PfPass *p, PfOp op, uint32_t index) {
  op_drop_operands(p->m, op, one_flag(p, __func__, index, HOST_PRESENT_OP(p, op)->operand_count));
}

void pf_remove_result(PfPass *p, PfOp op, uint32_t index) {
  op_drop_results(p->m, op, one_flag(p, __func__, index, HOST_PRESENT_OP(p, op)->result_count));
}

void pf_remove_param(PfPass *p, PfRegion region, uint32_t index) {
  region_drop_params(p->m, region,
                     one_flag(p, __func__, index, HOST_REGION(p, region)->param_count));
}

void pf_replace_uses(PfPass *p, PfValue old_value, PfValue new_value) {
  value_replace_uses(p->m, HOST_VALUE(p, old_value), touch(p, __func__, new_value));
}

void pf_replace(PfPass *p, PfOp op, PfValue value) {
  only_result(p, __func__, op);
  touch(p, __func__, value);
  op_replace(p->m, op, &value);
}

void pf_replace_by_region(PfPass *p, PfOp op, uint32_t index, const PfValue *arguments) {
  const Op *found = HOST_PRESENT_OP(p, op);
  RegionId region = found->regions[HOST_INDEX(p, index, found->region_count)];
  OpId last = ir_region(p->m, region)->last;
  HOST_NEED(p, last && ir_op(p->m, last)->operand_count == found->result_count,
            "the region must yield one value for each result");
  HOST_NEED(p, arguments || !ir_region(p->m, region)->param_count, "the arguments are NULL");
  for (uint32_t i = 0; i < ir_region(p->m, region)->param_count; i++)
    touch(p, __func__, arguments[i]);
  if (found->kind == OP_CLOSURE)
    forget_aliases(p);
  op_replace_by_region(p->m, op, region, arguments);
}

void pf_erase(PfPass *p, PfOp op) {
  HOST_PRESENT_OP(p, op);
  op_erase(p->m, op);
}

void pf_erase_func(PfPass *p, PfFunc func) {
  HOST_NEED(p, !HOST_FUNC(p, func)->erased, "the function has been erased");
  func_erase(p->m, func);
}
