#include "harness/targets/xla/emit.h"

static HloValues emit_region(HloEmitter *e, RegionId id, const HloValue *params);

static HloValues operands(HloEmitter *e, const Op *op) {
  HloValues values = {ARENA_ARRAY(e->arena, HloValue, op->operand_count), op->operand_count,
                      op->operand_count};
  for (uint32_t i = 0; i < op->operand_count; i++)
    values.at[i] = e->values[op->operands[i]];
  return values;
}

static HloValue project(HloEmitter *e, HloValue tuple, uint32_t index, TypeId type) {
  return hlo_op(e, hlo_type(e, type), "get_tuple_element", arena_printf(e->arena, "[%u]", index),
                &tuple, 1);
}

static HloValue make_tuple(HloEmitter *e, TypeId type, const HloValue *items, uint32_t count) {
  HloValue tuple = hlo_fresh(e, hlo_type(e, type));
  text_printf(hlo_line(e), "%s = stablehlo.tuple %s : %s\n", tuple.name, hlo_names(e, items, count),
              tuple.type);
  return tuple;
}

static void add_leaves(HloEmitter *e, HloValues *leaves, HloValue value, TypeId id) {
  const Type *type = ir_type(e->m, id);
  if (type->kind != TYPE_TUPLE)
    VEC_PUSH(e->arena, leaves, value);
  for (uint32_t i = 0; i < type->member_count; i++)
    add_leaves(e, leaves, project(e, value, i, type->members[i]), type->members[i]);
}

// `like` gives the types of the values, here and below.
static void flatten(HloEmitter *e, HloValues *leaves, const HloValue *values, const ValueId *like,
                    uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    add_leaves(e, leaves, values[i], value_type_id(e->m, like[i]));
}

static void add_fresh_leaves(HloEmitter *e, HloValues *leaves, TypeId id) {
  const Type *type = ir_type(e->m, id);
  if (type->kind != TYPE_TUPLE)
    VEC_PUSH(e->arena, leaves, hlo_fresh(e, hlo_type(e, id)));
  for (uint32_t i = 0; i < type->member_count; i++)
    add_fresh_leaves(e, leaves, type->members[i]);
}

static HloValues fresh_leaves(HloEmitter *e, const ValueId *like, uint32_t count) {
  HloValues leaves = {ARENA_ARRAY(e->arena, HloValue, count), 0, count};
  for (uint32_t i = 0; i < count; i++)
    add_fresh_leaves(e, &leaves, value_type_id(e->m, like[i]));
  return leaves;
}

static HloValue take_leaves(HloEmitter *e, const HloValue **next, TypeId id) {
  const Type *type = ir_type(e->m, id);
  if (type->kind != TYPE_TUPLE)
    return *(*next)++;
  HloValue *items = ARENA_ARRAY(e->arena, HloValue, type->member_count);
  for (uint32_t i = 0; i < type->member_count; i++)
    items[i] = take_leaves(e, next, type->members[i]);
  return make_tuple(e, id, items, type->member_count);
}

static HloValue *rebuild(HloEmitter *e, const HloValue *leaves, const ValueId *like,
                         uint32_t count) {
  HloValue *values = ARENA_ARRAY(e->arena, HloValue, count);
  for (uint32_t i = 0; i < count; i++)
    values[i] = take_leaves(e, &leaves, value_type_id(e->m, like[i]));
  return values;
}

// Starts the line of an op with any number of results.
static Text *define(HloEmitter *e, HloValues results) {
  text_printf(hlo_line(e), "%s%s", hlo_names(e, results.at, results.count),
              results.count ? " = " : "");
  return e->out;
}

static void emit_return(HloEmitter *e, const char *dialect, const HloValue *values,
                        uint32_t count) {
  text_printf(hlo_line(e), "%s.return %s%s%s\n", dialect, hlo_names(e, values, count),
              count ? " : " : "", hlo_types(e, values, count));
}

static void emit_yield(HloEmitter *e, const HloValue *values, const ValueId *like, uint32_t count) {
  HloValues leaves = {0};
  flatten(e, &leaves, values, like, count);
  emit_return(e, "stablehlo", leaves.at, leaves.count);
}

// The index of a case is an i32, so a wider one must not wrap into range.
static HloValue case_index(HloEmitter *e, const Op *op) {
  HloValue index = e->values[op->operands[0]];
  TypeId type = value_type_id(e->m, op->operands[0]);
  if (type == ELEM_I64) {
    HloValue least = hlo_scalar(e, ELEM_I64, UINT64_MAX);
    HloValue most = hlo_scalar(e, ELEM_I64, op->region_count);
    index = hlo_op(e, index.type, "clamp", "", HLO_VALUES(least, index, most));
  }
  return type == ELEM_I32 ? index : hlo_op(e, hlo_type(e, ELEM_I32), "convert", "", &index, 1);
}

static const HloValue *emit_branch(HloEmitter *e, const Op *op) {
  HloValue selector = op->kind == OP_IF ? e->values[op->operands[0]] : case_index(e, op);
  HloValues results = fresh_leaves(e, op->results, op->result_count);
  text_printf(define(e, results), "\"stablehlo.%s\"(%s) ({\n", op->kind == OP_IF ? "if" : "case",
              selector.name);
  for (uint32_t i = 0; i < op->region_count; i++) {
    if (i)
      text_add(hlo_line(e), "}, {\n");
    e->depth++;
    emit_yield(e, emit_region(e, op->regions[i], NULL).at, op->results, op->result_count);
    e->depth--;
  }
  text_printf(hlo_line(e), "}) : (%s) -> (%s)\n", selector.type,
              hlo_types(e, results.at, results.count));
  return rebuild(e, results.at, op->results, op->result_count);
}

// A loop whose carried values are like the parameters of `shape`.
typedef struct Loop {
  const Region *shape;
  HloValues params, results;
} Loop;

static HloValue *carried(HloEmitter *e, const Loop *loop, HloValues leaves) {
  return rebuild(e, leaves.at, loop->shape->params, loop->shape->param_count);
}

static Loop start_condition(HloEmitter *e, RegionId region, const HloValue *initial) {
  const Region *shape = ir_region(e->m, region);
  HloValues leaves = {0};
  flatten(e, &leaves, initial, shape->params, shape->param_count);
  Loop loop = {.shape = shape, .params = fresh_leaves(e, shape->params, shape->param_count)};
  loop.results = fresh_leaves(e, shape->params, shape->param_count);
  text_add(define(e, loop.results), "stablehlo.while(");
  for (uint32_t i = 0; i < leaves.count; i++)
    text_printf(e->out, "%s%s = %s", i ? ", " : "", loop.params.at[i].name, leaves.at[i].name);
  text_printf(e->out, ")%s%s cond {\n", leaves.count ? " : " : "",
              hlo_types(e, leaves.at, leaves.count));
  e->depth++;
  return loop;
}

static void start_body(HloEmitter *e, HloValue condition) {
  emit_return(e, "stablehlo", &condition, 1);
  text_indent(e->out, e->depth - 1);
  text_add(e->out, "} do {\n");
}

static HloValue *end_loop(HloEmitter *e, const Loop *loop, const HloValue *next) {
  emit_yield(e, next, loop->shape->params, loop->shape->param_count);
  e->depth--;
  text_add(hlo_line(e), "}\n");
  return carried(e, loop, loop->results);
}

static const HloValue *emit_for(HloEmitter *e, const Op *op) {
  HloValues x = operands(e, op);
  HloValue upper = x.at[1], step = x.at[2];
  x.at[2] = x.at[0];
  Loop loop = start_condition(e, op->regions[0], x.at + 2);
  start_body(e, hlo_compare(e, "LT", loop.params.at[0], upper));
  HloValue *state = carried(e, &loop, loop.params);
  HloValues yielded = emit_region(e, op->regions[0], state);
  state[0] = hlo_op(e, step.type, "add", "", HLO_VALUES(state[0], step));
  memcpy(state + 1, yielded.at, yielded.count * sizeof *state);
  return end_loop(e, &loop, state) + 1;
}

// What the first region of a while passes on. StableHLO's condition gives only the bool, so the
// region is written again, which its purity allows, unless it passes on nothing of its own.
static const HloValue *passed_on(HloEmitter *e, RegionId id, const HloValue *params) {
  const Op *yield = region_terminator(e->m, id);
  for (uint32_t i = 1; i < yield->operand_count; i++)
    if (value_op(e->m, yield->operands[i]) && value_region(e->m, yield->operands[i]) == id)
      return emit_region(e, id, params).at + 1;
  const Region *region = ir_region(e->m, id);
  for (uint32_t i = 0; i < region->param_count; i++)
    e->values[region->params[i]] = params[i];
  return operands(e, yield).at + 1;
}

static const HloValue *emit_while(HloEmitter *e, const Op *op) {
  RegionId first = op->regions[0];
  Loop loop = start_condition(e, first, operands(e, op).at);
  start_body(e, emit_region(e, first, carried(e, &loop, loop.params)).at[0]);
  HloValues next =
      emit_region(e, op->regions[1], passed_on(e, first, carried(e, &loop, loop.params)));
  return passed_on(e, first, end_loop(e, &loop, next.at));
}

// Functions go by number, since their names are a user's text.
static const HloValue *emit_call(HloEmitter *e, const Op *op) {
  HloValues x = operands(e, op), results = {0};
  for (uint32_t i = 0; i < op->result_count; i++)
    VEC_PUSH(e->arena, &results, hlo_fresh(e, hlo_type(e, value_type_id(e->m, op->results[i]))));
  const char *callee = arena_printf(e->arena, "@f%u_%u", e->program, (FuncId)op->attrs.callee);
  const char *arguments = hlo_names(e, x.at, x.count);
  if (e->styles & HLO_RARE_OPS && results.count == 1 && !strstr(results.at->type, "tuple"))
    text_printf(define(e, results), "stablehlo.composite \"passfuzz.call\" %s {decomposition = %s}",
                arguments, callee);
  else
    text_printf(define(e, results), "func.call %s(%s)", callee, arguments);
  text_printf(e->out, " : (%s) -> (%s)\n", hlo_types(e, x.at, x.count),
              hlo_types(e, results.at, results.count));
  return results.at;
}

// `single` is room for the result of an op that has one.
static const HloValue *emit_op(HloEmitter *e, const Op *op, HloValue *single) {
  switch (op->kind) {
  case OP_IF:
  case OP_SWITCH:
    return emit_branch(e, op);
  case OP_FOR:
    return emit_for(e, op);
  case OP_WHILE:
    return emit_while(e, op);
  case OP_CALL:
    return emit_call(e, op);
  case OP_FUSED:
    return emit_region(e, op->regions[0], NULL).at;
  case OP_TUPLE:
    *single =
        make_tuple(e, value_type_id(e->m, op->results[0]), operands(e, op).at, op->operand_count);
    return single;
  case OP_PROJECT:
    *single = project(e, e->values[op->operands[0]], (uint32_t)op->attrs.index,
                      value_type_id(e->m, op->results[0]));
    return single;
  default:
    *single = e->styles & HLO_RARE_OPS ? hlo_rare_op(e, op, operands(e, op).at) : (HloValue){0};
    *single = single->name ? *single : hlo_math(e, op);
    return single;
  }
}

// Gives what the region yields. `params` may be NULL if it has none.
static HloValues emit_region(HloEmitter *e, RegionId id, const HloValue *params) {
  const Region *region = ir_region(e->m, id);
  for (uint32_t i = 0; params && i < region->param_count; i++)
    e->values[region->params[i]] = params[i];
  for (OpId at = region->first; at != region->last && !e->too_large; at = ir_op(e->m, at)->next) {
    const Op *op = ir_op(e->m, at);
    HloValue single;
    const HloValue *results = emit_op(e, op, &single);
    for (uint32_t i = 0; i < op->result_count; i++)
      e->values[op->results[i]] = results[i];
  }
  return operands(e, ir_op(e->m, region->last));
}

// Ends the function whose body is in e->out, and moves it to `module`. A parameter's type may have
// attributes after it.
static void finish_func(HloEmitter *e, Text *module, const char *name, HloValues params,
                        HloValues results) {
  emit_return(e, "func", results.at, results.count);
  text_printf(module, "func.func %s(", name);
  for (uint32_t i = 0; i < params.count; i++)
    text_printf(module, "%s%s: %s", i ? ", " : "", params.at[i].name, params.at[i].type);
  text_printf(module, ") -> (%s) {\n%s}\n", hlo_types(e, results.at, results.count),
              text_string(e->out));
  e->out->length = 0;
}

// Writes the functions that the region reaches.
static void emit_callees(HloEmitter *e, Text *module, RegionId region, bool *written) {
  FOR_OPS(id, e->m, region) {
    const Op *op = ir_op(e->m, id);
    for (uint32_t i = 0; i < op->region_count; i++)
      emit_callees(e, module, op->regions[i], written);
    if (op->kind != OP_CALL || written[op->attrs.callee])
      continue;
    FuncId callee = (FuncId)op->attrs.callee;
    RegionId body = ir_func(e->m, callee)->body;
    written[callee] = true;
    emit_callees(e, module, body, written);
    HloValues params = {0};
    for (uint32_t i = 0; i < op->operand_count; i++)
      VEC_PUSH(e->arena, &params, hlo_fresh(e, hlo_type(e, value_type_id(e->m, op->operands[i]))));
    finish_func(e, module, arena_printf(e->arena, "private @f%u_%u", e->program, callee), params,
                emit_region(e, body, params.at));
  }
}

// Pairs each result from `first` on with a parameter of its type, which is then marked as taken.
static void donate(HloEmitter *e, HloValue *params, uint32_t count, HloValues results,
                   uint32_t first) {
  for (uint32_t result = first; result < results.count; result++) {
    HloValue *param = params;
    while (param < params + count && strcmp(param->type, results.at[result].type) != 0)
      param++;
    if (param < params + count)
      param->type =
          arena_printf(e->arena, "%s {tf.aliasing_output = %u : i32}", param->type, result);
  }
}

const char *hlo_export(Arena *arena, const Module *const *programs, uint32_t count,
                       HloStyles styles) {
  Text module = {.arena = arena}, main_body = module, callee_body = module;
  HloEmitter e = {.styles = styles, .arena = arena, .out = &main_body, .depth = 1};
  HloValues params = {0}, results = {0};
  for (; e.program < count; e.program++) {
    const Module *m = e.m = programs[e.program];
    // An export that gives up goes on to the end of each open region, with values that have no
    // name.
    e.values = ARENA_ARRAY(arena, HloValue, ir_value_limit(m));
    for (ValueId value = 0; value < ir_value_limit(m); value++)
      e.values[value] = (HloValue){"", ""};
    RegionId body = ir_func(m, module_main(m))->body;
    const Region *region = ir_region(m, body);
    e.out = &callee_body;
    emit_callees(&e, &module, body, ARENA_ZEROED(arena, bool, ir_func_limit(m)));
    e.out = &main_body;
    HloValues leaves = fresh_leaves(&e, region->params, region->param_count);
    HloValues returned =
        emit_region(&e, body, rebuild(&e, leaves.at, region->params, region->param_count));
    uint32_t first_result = results.count;
    flatten(&e, &results, returned.at, region_terminator(m, body)->operands, returned.count);
    if (styles & HLO_DONATE)
      donate(&e, leaves.at, leaves.count, results, first_result);
    for (uint32_t i = 0; i < leaves.count; i++)
      VEC_PUSH(arena, &params, leaves.at[i]);
  }
  finish_func(&e, &module, "@main", params, results);
  return e.too_large ? NULL : text_string(&module);
}
