// XLA compiles static shapes only. As jax.jit does, we make a program for each input: its
// arguments' sizes and its integer scalars are known, and every other size must follow from those.
#include "harness/targets/worker/subset.h"
#include "harness/targets/xla/xla.h"
#include "oracle/arithmetic.h"
#include "src/ir/clone.h"
#include "src/ir/edit.h"
#include "src/ir/typing.h"

// Calls are inlined, since each may have its own sizes.
enum { MOST_OPS = 1 << 18 };

typedef struct Specializer {
  const Module *from;
  Module *to;
  Cloner cloner;
  Map known; // for values of `to`: a pointer to the cell
  Diag *diag;
} Specializer;

static bool copy_op(Specializer *s, const Builder *b, OpId id);

static bool refuse(const Specializer *s, const Op *op, const char *reason) {
  return diag_fail(s->diag, "the target xla needs sizes before a run, and in the op '%s' %s",
                   op_table[op->kind].name, reason);
}

static const uint64_t *known(const Specializer *s, ValueId value) {
  return (const uint64_t *)(uintptr_t)map_get(&s->known, value);
}

static void note(Specializer *s, ValueId value, uint64_t cell) {
  TypeId type = value_type_id(s->to, value);
  if (!type_id_is_scalar(type) || elem_is_float((Elem)type))
    return;
  uint64_t *kept = ARENA_ARRAY(s->to->arena, uint64_t, 1);
  *kept = cell;
  *map_slot(s->to->arena, &s->known, value) = (uintptr_t)kept;
}

static void evaluate(Specializer *s, ValueId value) {
  const Op *op = ir_op(s->to, value_op(s->to, value));
  TypeId to = value_type_id(s->to, value);
  if (op_table[op->kind].family != FAMILY_ELEMENTWISE || !type_id_is_scalar(to))
    return;
  uint64_t x[FIXED_OPERANDS] = {0}, cell = op->attrs.cell;
  for (uint32_t i = 0; i < op->operand_count; i++) {
    if (!known(s, op->operands[i]))
      return;
    x[i] = *known(s, op->operands[i]);
  }
  Elem from = value_type(s->to, op->operands[0])->elem;
  if (op->kind == OP_SELECT)
    cell = x[0] ? x[1] : x[2];
  else if (op->kind == OP_CONVERT || op->kind == OP_UCONVERT)
    cell = oracle_convert(from, (Elem)to, op->kind == OP_UCONVERT, x[0]);
  else if (kind_is_arithmetic(op->kind) && op->kind != OP_FREEZE)
    oracle_row_function(op->kind, from)(from, &cell, &x[0], &x[1], 1);
  else if (op->kind != OP_CONST)
    return;
  note(s, value, cell);
}

static IdVec operands_of(const Specializer *s, const Op *op) {
  IdVec operands = {0};
  VEC_RESERVE(s->to->arena, &operands, 1);
  for (uint32_t i = 0; i < op->operand_count; i++)
    VEC_PUSH(s->to->arena, &operands, cloner_value(&s->cloner, op->operands[i]));
  return operands;
}

static void bind(Specializer *s, const ValueId *originals, uint32_t count, const ValueId *copies) {
  for (uint32_t i = 0; i < count; i++)
    cloner_bind(&s->cloner, originals[i], copies[i]);
}

// Moves the sizes at the end of the operands into the type. 0 if one is not known.
static TypeId take_sizes(const Specializer *s, const Type *type, IdVec *operands) {
  Shape shape = type->shape;
  for (uint32_t axis = shape.rank; axis--;) {
    if (shape.dims[axis] != DIM_DYNAMIC)
      continue;
    const uint64_t *size = known(s, VEC_POP(operands));
    if (!size || *size > MAX_ARRAY_CELLS)
      return 0;
    shape.dims[axis] = (uint32_t)*size;
  }
  return shape_is_too_large(&shape) ? 0 : type_shaped(&s->to->types, type->kind, type->elem, shape);
}

static bool copy_plain(Specializer *s, const Builder *b, const Op *op) {
  const Type *type = value_type(s->from, op->results[0]);
  IdVec x = operands_of(s, op);
  const Shape *first = &value_type(s->to, x.count ? x.at[0] : 0)->shape;
  ValueId result;
  if (op->kind == OP_CAST) {
    if (!shapes_agree(first, &type->shape))
      return refuse(s, op, "they do not fit");
    result = x.at[0];
  } else if (op->kind == OP_DIM) {
    result = build_const(b, type->elem, first->dims[op->attrs.axis]);
    evaluate(s, result);
  } else {
    bool is_sized = kind_has(op->kind, TRAIT_SIZED);
    TypeId declared = is_sized ? take_sizes(s, type, &x)
                               : cloner_type(&s->cloner, value_type_id(s->from, op->results[0]));
    if (!declared)
      return refuse(s, op, "one depends on what the program computes");
    Attrs attrs = attrs_copy(s->to->arena, op->kind, &op->attrs, type);
    Typing typing = op_result_type(s->to, op->kind, x.at, x.count, &attrs, declared);
    if (typing.error)
      return refuse(s, op, "they do not fit");
    result = build_value(b, op->kind, typing.result, x.at, x.count, &attrs);
    evaluate(s, result);
  }
  bind(s, op->results, 1, &result);
  return true;
}

// Copies all but the terminator, whose operands go to `yielded`.
static bool copy_ops(Specializer *s, const Builder *b, RegionId region, IdVec *yielded) {
  FOR_OPS(id, s->from, region)
    if (ir_op(s->from, id)->next && !copy_op(s, b, id))
      return false;
  *yielded = operands_of(s, region_terminator(s->from, region));
  return true;
}

static bool inline_region(Specializer *s, const Builder *b, const Op *op, RegionId id) {
  const Region *region = ir_region(s->from, id);
  bind(s, region->params, region->param_count, operands_of(s, op).at);
  IdVec yielded;
  if (!copy_ops(s, b, id, &yielded))
    return false;
  bind(s, op->results, op->result_count, yielded.at);
  return true;
}

// The new region's parameters have the types of `like`.
static bool copy_region(Specializer *s, RegionId from, OpId owner, const ValueId *like,
                        IdVec *yielded) {
  const Region *region = ir_region(s->from, from);
  Builder b = builder_at_end(s->to, op_add_region(s->to, owner));
  for (uint32_t i = 0; i < region->param_count; i++)
    cloner_bind(&s->cloner, region->params[i],
                region_add_param(s->to, b.region, value_type_id(s->to, like[i])));
  if (!copy_ops(s, &b, from, yielded))
    return false;
  build_statement(&b, OP_YIELD, yielded->at, yielded->count);
  return true;
}

static bool are_alike(const Specializer *s, const Op *op, IdVec values, const ValueId *others) {
  for (uint32_t i = 0; i < values.count; i++)
    if (value_type_id(s->to, values.at[i]) != value_type_id(s->to, others[i]))
      return refuse(s, op, "one depends on the way that the run takes");
  return true;
}

// Gives values with the types of the op's results, or NULL.
static const ValueId *copy_regions(Specializer *s, const Op *op, OpId copy) {
  ValueId *x = operands_of(s, op).at;
  IdVec first, next;
  if (op->kind == OP_FOR)
    return copy_region(s, op->regions[0], copy, x + 2, &next) && are_alike(s, op, next, x + 3)
               ? next.at
               : NULL;
  if (!copy_region(s, op->regions[0], copy, x, &first))
    return NULL;
  const ValueId *results = first.at + (op->kind == OP_WHILE);
  for (uint32_t i = 1; i < op->region_count; i++)
    if (!copy_region(s, op->regions[i], copy, results, &next) ||
        !are_alike(s, op, next, op->kind == OP_WHILE ? x : results))
      return NULL;
  return results;
}

static bool copy_control(Specializer *s, const Builder *b, const Op *op) {
  IdVec x = operands_of(s, op);
  OpId copy = build_op(b, &(OpSpec){op->kind, x.at, .operand_count = x.count});
  const ValueId *like = copy_regions(s, op, copy);
  for (uint32_t i = 0; like && i < op->result_count; i++)
    cloner_bind(&s->cloner, op->results[i],
                op_add_result(s->to, copy, value_type_id(s->to, like[i])));
  if (like || !kind_has(op->kind, TRAIT_BRANCH) || !known(s, x.at[0]))
    return like != NULL;
  // The arms that this input does not take need not fit.
  op_erase(s->to, copy);
  uint64_t selector = *known(s, x.at[0]);
  uint64_t arm = op->kind == OP_IF ? !selector : min_u64(selector, op->region_count - 1);
  return inline_region(s, b, op, op->regions[arm]);
}

static bool copy_op(Specializer *s, const Builder *b, OpId id) {
  const Op *op = ir_op(s->from, id);
  if (ir_op_limit(s->to) > MOST_OPS)
    return diag_fail(s->diag, "the program is too large for the target xla");
  if (op->kind == OP_CALL)
    return inline_region(s, b, op, ir_func(s->from, (FuncId)op->attrs.callee)->body);
  if (op->kind == OP_FUSED)
    return inline_region(s, b, op, op->regions[0]);
  return op->region_count ? copy_control(s, b, op) : copy_plain(s, b, op);
}

static TypeId type_of(Module *m, const Datum *datum) {
  if (datum->kind != TYPE_TUPLE)
    return datum->kind == TYPE_SCALAR
               ? datum->elem
               : type_shaped(&m->types, TYPE_TENSOR, datum->elem, datum->shape);
  TypeId *items = ARENA_ARRAY(m->arena, TypeId, datum->item_count);
  for (uint32_t i = 0; i < datum->item_count; i++)
    items[i] = type_of(m, datum->items[i]);
  return type_tuple(&m->types, items, datum->item_count);
}

static const Module *specialize(Arena *arena, const Module *m, const Input *input, Diag *diag) {
  Module *to = module_new(arena);
  Specializer s = {m, to, cloner_new(m, to, arena), .diag = diag};
  RegionId body = ir_func(m, module_main(m))->body;
  FuncId entry = func_add(to, "main");
  Builder b = builder_at_end(to, ir_func(to, entry)->body);
  for (uint32_t i = 0; i < input->argument_count; i++) {
    ValueId param = region_add_param(to, b.region, type_of(to, input->arguments[i]));
    cloner_bind(&s.cloner, ir_region(m, body)->params[i], param);
    if (input->arguments[i]->kind == TYPE_SCALAR)
      note(&s, param, input->arguments[i]->cell);
  }
  IdVec results;
  if (!copy_ops(&s, &b, body, &results))
    return NULL;
  build_statement(&b, OP_RETURN, results.at, results.count);
  func_set_results(to, entry, value_types(to, results.at, results.count, arena), results.count);
  return to;
}

static bool is_dynamic(const Module *m, TypeId id) {
  const Type *type = ir_type(m, id);
  for (uint32_t i = 0; i < type->member_count; i++)
    if (is_dynamic(m, type->members[i]))
      return true;
  return type->dynamic_count;
}

// The table of types also has those that edits have left behind, so it is the values that count.
bool xla_has_dynamic_sizes(const Module *m) {
  for (ValueId value = 1; value < ir_value_limit(m); value++) {
    OpId op = value_op(m, value);
    if (!(op && op_is_erased(m, op)) && is_dynamic(m, value_type_id(m, value)))
      return true;
  }
  return false;
}

const Module *xla_program(Arena *arena, const Module *m, const Input *input, Diag *diag) {
  m = xla_has_dynamic_sizes(m) ? specialize(arena, m, input, diag) : m;
  return m ? subset_expanded(arena, m, hlo_keeps) : NULL;
}
