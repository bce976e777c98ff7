#include "src/ir/verify.h"

#include "src/ir/print.h"
#include "src/ir/typing.h"

typedef struct Verifier {
  Module *m;
  RegionId *home; // for each value that has been defined so far, its region
  bool *open;     // for each region, whether the walk is inside it
  Flaw *flaw;
} Verifier;

#define NEED(condition, rule)                                                                      \
  do {                                                                                             \
    if (UNLIKELY(!(condition)))                                                                    \
      return rule;                                                                                 \
  } while (0)

// A run of values, such as an op's operands from some index on.
typedef struct Values {
  const ValueId *at;
  uint32_t count;
} Values;

static Values operands_of(const Op *op) {
  return (Values){op->operands, op->operand_count};
}
static Values results_of(const Op *op) {
  return (Values){op->results, op->result_count};
}
static Values after(Values values, uint32_t skipped) {
  return (Values){values.at + skipped, values.count - skipped};
}
static Values params_of(const Module *m, RegionId region) {
  return (Values){ir_region(m, region)->params, ir_region(m, region)->param_count};
}
static Values yielded_by(const Module *m, RegionId region) {
  return operands_of(region_terminator(m, region));
}

static bool have_types(const Module *m, Values values, const TypeId *types, uint32_t count) {
  if (values.count != count)
    return false;
  for (uint32_t i = 0; i < count; i++)
    if (value_type_id(m, values.at[i]) != types[i])
      return false;
  return true;
}

static bool same_types(const Module *m, Values a, Values b) {
  if (a.count != b.count)
    return false;
  for (uint32_t i = 0; i < a.count; i++)
    if (value_type_id(m, a.at[i]) != value_type_id(m, b.at[i]))
      return false;
  return true;
}

static bool starts_with(const Module *m, Values values, TypeId type) {
  return values.count && value_type_id(m, values.at[0]) == type;
}

static bool fit_function(const Module *m, const Type *type, Values params, Values results) {
  return have_types(m, params, type->members, type->param_count) &&
         have_types(m, results, type->members + type->param_count,
                    type->member_count - type->param_count);
}

static const char *check_call(const Module *m, const Op *op) {
  NEED(func_exists(m, op->attrs.callee), "its function does not exist");
  const Func *callee = ir_func(m, (FuncId)op->attrs.callee);
  NEED(same_types(m, operands_of(op), params_of(m, callee->body)),
       "its arguments must match the function's parameters");
  NEED(have_types(m, results_of(op), callee->results, callee->result_count),
       "its results must match the function's");
  return NULL;
}

static const char *check_apply(const Module *m, const Op *op) {
  NEED(op->operand_count && value_type(m, op->operands[0])->kind == TYPE_FUNCTION,
       "its first operand must be a function");
  NEED(fit_function(m, value_type(m, op->operands[0]), after(operands_of(op), 1), results_of(op)),
       "its arguments and results must match the function's type");
  return NULL;
}

static const char *check_branch(const Module *m, const Op *op) {
  NEED(op->operand_count == 1, "it needs one operand");
  const Type *selector = value_type(m, op->operands[0]);
  if (op->kind == OP_IF) {
    NEED(starts_with(m, operands_of(op), ELEM_BOOL), "its condition must be bool");
    NEED(op->region_count == 2, "it needs two regions");
  } else if (op->kind == OP_SWITCH) {
    NEED(selector->kind == TYPE_SCALAR && elem_is_int(selector->elem),
         "its index must be an integer");
  } else {
    NEED(selector->kind == TYPE_SUM, "its operand must have a sum type");
    NEED(op->region_count == selector->constructor_count, "it needs one arm for each constructor");
  }
  for (uint32_t i = 0; i < op->region_count; i++) {
    Values params = params_of(m, op->regions[i]);
    if (op->kind == OP_MATCH)
      NEED(have_types(m, params, selector->constructors[i].fields,
                      selector->constructors[i].field_count),
           "each arm's parameters must match its constructor's fields");
    else
      NEED(!params.count, "its arms take no parameters");
    NEED(same_types(m, yielded_by(m, op->regions[i]), results_of(op)),
         "each arm must yield values that match its results");
  }
  return NULL;
}

static const char *check_for(const Module *m, const Op *op) {
  NEED(op->operand_count >= 3, "it needs a lower bound, an upper bound and a step");
  NEED(op->region_count == 1, "it needs one region");
  TypeId counter = value_type_id(m, op->operands[0]);
  NEED(type_id_is_scalar(counter) && elem_is_int(counter) &&
           value_type_id(m, op->operands[1]) == counter &&
           value_type_id(m, op->operands[2]) == counter,
       "its bounds and step must have one integer type");
  Values carried = after(operands_of(op), 3), params = params_of(m, op->regions[0]);
  NEED(starts_with(m, params, counter) && same_types(m, after(params, 1), carried),
       "its body's parameters must be the counter and the carried values");
  NEED(same_types(m, yielded_by(m, op->regions[0]), carried),
       "its body must yield the carried values");
  NEED(same_types(m, results_of(op), carried), "its results must match the carried values");
  return NULL;
}

static const char *check_while(const Module *m, const Op *op) {
  NEED(op->region_count == 2, "it needs two regions");
  NEED(same_types(m, params_of(m, op->regions[0]), operands_of(op)),
       "its test's parameters must match the carried values");
  Values tested = yielded_by(m, op->regions[0]);
  NEED(starts_with(m, tested, ELEM_BOOL) && same_types(m, after(tested, 1), results_of(op)),
       "its test must yield a bool, then values that match its results");
  NEED(same_types(m, params_of(m, op->regions[1]), results_of(op)),
       "its body's parameters must match its results");
  NEED(same_types(m, yielded_by(m, op->regions[1]), operands_of(op)),
       "its body must yield the carried values");
  return NULL;
}

static const char *check_closure(const Module *m, const Op *op) {
  NEED(!op->operand_count && op->region_count == 1 && op->result_count == 1,
       "it has no operands, one region and one result");
  const Type *type = value_type(m, op->results[0]);
  Values params = params_of(m, op->regions[0]);
  NEED(type->kind == TYPE_FUNCTION && starts_with(m, params, value_type_id(m, op->results[0])) &&
           fit_function(m, type, after(params, 1), yielded_by(m, op->regions[0])),
       "its type must be a function of its parameters and of what it yields");
  return NULL;
}

static const char *check_scope(const Module *m, const Op *op) {
  NEED(!op->operand_count && op->region_count == 1 && !params_of(m, op->regions[0]).count,
       "it has no operands, and one region without parameters");
  NEED(same_types(m, yielded_by(m, op->regions[0]), results_of(op)),
       "it must yield values that match its results");
  return NULL;
}

static const char *check_fused(const Module *m, const Op *op) {
  OpId yield = ir_region(m, op->regions[0])->last;
  FOR_OPS(id, m, op->regions[0]) {
    const Op *inner = ir_op(m, id);
    NEED(op_table[inner->kind].family == FAMILY_ELEMENTWISE || id == yield ||
             (inner->kind == OP_CONCAT && inner->next == yield),
         "it may hold only element-wise ops, and one concat at the end");
  }
  return check_scope(m, op);
}

static const char *check_blocks(const Module *m, const Op *op) {
  NEED(same_types(m, params_of(m, op->regions[0]), operands_of(op)),
       "its arguments must match the parameters of block 0");
  for (uint32_t i = 0; i < op->region_count; i++)
    NEED(region_terminator(m, op->regions[i])->kind == OP_JUMP ||
             same_types(m, yielded_by(m, op->regions[i]), results_of(op)),
         "each block must jump, or yield values that match its results");
  return NULL;
}

static const char *check_jump(const Module *m, const Op *op) {
  const Op *owner = ir_op(m, ir_region(m, op->parent)->owner);
  bool is_conditional = op->kind == OP_JUMP_IF;
  NEED(owner->kind == OP_BLOCKS, "it must stand directly in a block");
  NEED(is_conditional || !op->next, "it must be the last op of its region");
  NEED(!op->result_count, "it has no result");
  NEED(!is_conditional || starts_with(m, operands_of(op), ELEM_BOOL), "its condition must be bool");
  NEED(op->attrs.block < owner->region_count, "its block does not exist");
  NEED(same_types(m, after(operands_of(op), is_conditional),
                  params_of(m, owner->regions[op->attrs.block])),
       "its arguments must match the block's parameters");
  return NULL;
}

static bool all_have_cells(const Module *m, Values values) {
  for (uint32_t i = 0; i < values.count; i++)
    if (!type_has_cells(value_type(m, values.at[i])))
      return false;
  return true;
}

static const char *check_extern(const Module *m, const Op *op) {
  static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";
  const char *name = op->attrs.name;
  NEED(name && *name && !name[strspn(name, letters)],
       "it needs a name of letters, digits, '_' and '.'");
  NEED(all_have_cells(m, operands_of(op)) && all_have_cells(m, results_of(op)),
       "its arguments and results must be scalars, tensors or buffers");
  return NULL;
}

static const char *check_terminator(const Module *m, const Op *op) {
  NEED(!op->next, "it must be the last op of its region");
  NEED(!op->result_count, "it has no result");
  FuncId func = ir_region(m, op->parent)->func;
  NEED((op->kind == OP_RETURN) == (func != 0),
       "a function's body ends with return, and any other region with yield");
  NEED(!func || have_types(m, operands_of(op), ir_func(m, func)->results,
                           ir_func(m, func)->result_count),
       "its values must match the function's results");
  return NULL;
}

static const char *check_simple(Module *m, const Op *op) {
  TypeId declared = value_type_id(m, op->results[0]);
  // The commonest ops by far: those whose operands and result all have one type.
  const OpInfo *info = &op_table[op->kind];
  if (info->rule == RULE_BINARY && op->operand_count == 2 && op->result_count == 1 &&
      value_type_id(m, op->operands[0]) == declared &&
      value_type_id(m, op->operands[1]) == declared &&
      elem_in(ir_type(m, declared)->elem, info->elems))
    return NULL;
  Typing typing =
      op_result_type(m, op->kind, op->operands, op->operand_count, &op->attrs, declared);
  if (typing.error)
    return typing.error;
  NEED(op->result_count == (typing.result != 0),
       typing.result ? "it has one result" : "it has no result");
  NEED(typing.result == declared, "its result type is not the one that its operands give");
  return NULL;
}

// Its regions have been verified.
static const char *check_op(Module *m, const Op *op) {
  NEED(!op->region_count == !kind_has_regions(op->kind), "it has the wrong number of regions");
  NEED(!op->attrs.flags || !(op->attrs.flags & ~op_allowed_flags(m, op)),
       "it does not take this flag on this type");
  if (kind_is_plain(op->kind))
    return check_simple(m, op);
  switch (op_table[op->kind].rule) {
  case RULE_JUMP:
    return check_jump(m, op);
  case RULE_EXTERN:
    return check_extern(m, op);
  case RULE_SCOPE:
    return check_scope(m, op);
  case RULE_BLOCKS:
    return check_blocks(m, op);
  case RULE_CALL:
    return check_call(m, op);
  case RULE_APPLY:
    return check_apply(m, op);
  case RULE_TERMINATOR:
    return check_terminator(m, op);
  case RULE_MATCH:
  case RULE_IF:
  case RULE_SWITCH:
    return check_branch(m, op);
  case RULE_FOR:
    return check_for(m, op);
  case RULE_WHILE:
    return check_while(m, op);
  case RULE_CLOSURE:
    return check_closure(m, op);
  default:
    return check_fused(m, op);
  }
}

static bool fail(Verifier *v, OpId op, const char *rule) {
  v->flaw->op = op;
  v->flaw->rule = rule;
  return false;
}

static bool type_exists(const Module *m, ValueId value) {
  return value_type_id(m, value) - 1 < m->types.all.count - 1;
}

static bool types_exist(const Module *m, Values values) {
  for (uint32_t i = 0; i < values.count; i++)
    if (!type_exists(m, values.at[i]))
      return false;
  return true;
}

static bool operands_in_scope(const Verifier *v, const Op *op) {
  uint32_t in_scope = 0;
  FOR_FIXED_OPERANDS(i)
    in_scope += v->open[v->home[op->operands[i]]];
  for (uint32_t i = FIXED_OPERANDS; UNLIKELY(i < op->operand_count); i++)
    in_scope += v->open[v->home[op->operands[i]]];
  return in_scope == op->operand_count;
}

static bool verify_region(Verifier *v, RegionId id, uint32_t depth);

static bool verify_types(Verifier *v, OpId id, uint32_t depth) {
  Op *op = v->m->ops.at[id];
  if (UNLIKELY(!type_exists(v->m, op->results[0]) & (op->result_count != 0)) ||
      (op->result_count > 1 && !types_exist(v->m, results_of(op))))
    return fail(v, id, "a result has no type");
  for (uint32_t i = 0; i < op->region_count; i++)
    if (!verify_region(v, op->regions[i], depth + 1))
      return false;
  const char *rule = check_op(v->m, op);
  if (UNLIKELY(rule))
    return fail(v, id, rule);
  for (uint32_t i = 1; i < op->result_count; i++)
    v->home[op->results[i]] = op->parent;
  // The others depend on their regions, functions or places too.
  op->well_typed = kind_is_plain(op->kind) && op->kind != OP_FUNC_REF;
  return true;
}

static bool verify_region(Verifier *v, RegionId id, uint32_t depth) {
  Module *m = v->m;
  const Region *region = ir_region(m, id);
  if (depth > MAX_NESTING)
    return fail(v, region->owner, "its regions are nested past the limit of 2000 levels");
  if (!region->last || !kind_has(ir_op(m, region->last)->kind, TRAIT_TERMINATOR))
    return fail(v, region->owner,
                region->owner ? "each of its regions must end with yield"
                              : "it must end with return");
  if (!types_exist(m, params_of(m, id)))
    return fail(v, region->owner, "a parameter has no type");
  v->open[id] = true;
  for (uint32_t i = 0; i < region->param_count; i++)
    v->home[region->params[i]] = id;
  FOR_OPS(op_id, m, id) {
    const Op *op = ir_op(m, op_id);
    if (UNLIKELY(!operands_in_scope(v, op)))
      return fail(v, op_id,
                  "it uses a value that is not defined before it, in its region or one around it");
    if (!op->well_typed && !verify_types(v, op_id, depth))
      return false;
    v->home[op->results[0]] = id;
    v->home[0] = 0;
  }
  v->open[id] = false;
  return true;
}

static bool verify_funcs(Verifier *v) {
  const Module *m = v->m;
  FOR_FUNCS(func, m) {
    v->flaw->func = func;
    if (!verify_region(v, ir_func(m, func)->body, 0))
      return false;
  }
  FuncId entry = v->flaw->func = module_main(m);
  if (!entry)
    return fail(v, 0, "the program has no function @main");
  Values params = params_of(m, ir_func(m, entry)->body);
  for (uint32_t i = 0; i < params.count; i++)
    if (value_type(m, params.at[i])->holds_function)
      return fail(v, 0, "its parameters cannot hold functions, since no input can give one");
  return true;
}

bool module_verify(Module *m, Arena *scratch, Flaw *flaw) {
  ArenaMark mark = arena_mark(scratch);
  Verifier v = {m, ARENA_ZEROED(scratch, RegionId, ir_value_limit(m)),
                ARENA_ZEROED(scratch, bool, ir_region_limit(m)), flaw};
  bool valid = verify_funcs(&v);
  arena_release(scratch, mark);
  return valid;
}

void flaw_describe(const Module *m, const Flaw *flaw, Arena *scratch, Diag *diag) {
  if (!flaw->op) {
    if (flaw->func)
      diag_fail(diag, "@%s: %s", ir_func(m, flaw->func)->name, flaw->rule);
    else
      diag_fail(diag, "%s", flaw->rule);
    return;
  }
  ArenaMark mark = arena_mark(scratch);
  Text line = {.arena = scratch};
  op_print(&line, m, flaw->op);
  diag_fail(diag, "in @%s, `%.400s`: %s", ir_func(m, flaw->func)->name, text_string(&line),
            flaw->rule);
  arena_release(scratch, mark);
}
