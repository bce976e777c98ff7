#include "harness/targets/torch/emit.h"
#include "harness/targets/worker/subset.h"
#include "harness/targets/worker/wire.h"

enum { MOST_OPS_AFTER_A_JUMP = 12 };

// The way out of a function's or a loop's body, for a branch that takes it early.
typedef struct Exit {
  const Variables *carried; // NULL for a function
} Exit;

// Gives what the region yields. `params` may be NULL if it has none, and `exit` too.
static const Term *emit_body(Emitter *e, RegionId id, const Term *params, const Exit *exit);

const Term *torch_region(Emitter *e, RegionId id, const Term *params) {
  return emit_body(e, id, params, NULL);
}

static Term *values(Emitter *e, const ValueId *ids, uint32_t count) {
  Term *terms = ARENA_ARRAY(e->arena, Term, count);
  for (uint32_t i = 0; i < count; i++)
    terms[i] = torch_value(e, ids[i]);
  return terms;
}

static Terms operands(Emitter *e, const Op *op) {
  return (Terms){values(e, op->operands, op->operand_count), op->operand_count};
}

static Variables result_variables(Emitter *e, const Op *op) {
  Variables results = torch_variables(e, op->result_count);
  for (uint32_t i = 0; i < op->result_count; i++)
    results.types[i] = torch_type(e, value_type_id(e->m, op->results[i]));
  return results;
}

static Term emit_data(Emitter *e, const Op *op) {
  Terms x = operands(e, op);
  TypeId type_id = value_type_id(e->m, op->result_count ? op->results[0] : op->operands[0]);
  const char *type = torch_type(e, type_id);
  switch (op->kind) {
  case OP_TUPLE:
    return torch_tuple(e, type, x);
  case OP_PROJECT:
    if (e->styles & STYLE_OPERATORS)
      return torch_unpack(e, x.at[0], value_type(e->m, op->operands[0]))[op->attrs.index];
    return torch_emit(e, type, "prim::TupleIndex($0, $1)", "$0[$1]",
                      TERMS(x.at[0], torch_int(e, (int64_t)op->attrs.index)));
  case OP_LIST:
  case OP_REF_NEW:
    return torch_list(e, type, x);
  case OP_LIST_LEN:
    return torch_emit(e, type, "aten::len($0)", "len($0)", x.at);
  case OP_LIST_GET:
    return torch_emit(e, type, "aten::__getitem__($0, $1)", "$0[$1]", x.at);
  case OP_REF_READ:
    return torch_emit(e, type, "aten::__getitem__($0, $1)", "$0[$1]",
                      TERMS(x.at[0], torch_axis(e, 0, 1)));
  case OP_LIST_APPEND:
    if (e->styles & STYLE_OPERATORS)
      torch_emit_effect(e, type, "aten::add_($0, $1)", "$0 += $1",
                        TERMS(x.at[0], torch_list(e, type, (Terms){x.at + 1, 1})));
    else
      torch_emit_effect(e, type, "aten::append($0, $1)", "$0.append($1)", x.at);
    return NULL;
  case OP_LIST_SET:
    torch_emit_effect(e, type, "aten::_set_item($0, $1, $2)", "$0[$1] = $2", x.at);
    return NULL;
  default:
    if (e->styles & STYLE_LIBRARY) {
      torch_emit_effect(e, torch_type(e, value_type_id(e->m, op->operands[1])), "aten::pop($0, #0)",
                        "$0.pop(0)", x.at);
      torch_emit_effect(e, NULL, "aten::insert($0, #0, $1)", "$0.insert(0, $1)", x.at);
    } else {
      torch_emit_effect(e, type, "aten::_set_item($0, #0, $1)", "$0[0] = $1", x.at);
    }
    return NULL;
  }
}

static void emit_assert(Emitter *e, const Op *op) {
  Variables none = {0};
  torch_if(e, e->terms[op->operands[0]], none);
  torch_else(e, none, NULL);
  torch_emit_effect(e, NULL, "prim::RaiseException(#failed, #None)",
                    "raise AssertionError(\"failed\")", NULL);
  torch_end_if(e, none, NULL);
}

// The arms from `arm` on, as a chain of ifs. `selector` is an if's condition or a switch's index.
static const Term *emit_arms(Emitter *e, const Op *op, Term selector, uint32_t arm) {
  if (arm + 1 == op->region_count || e->too_large)
    return torch_region(e, op->regions[arm], NULL);
  Term taken = op->kind == OP_IF ? selector
                                 : torch_emit(e, "bool", "aten::eq($0, $1)", "$0 == $1",
                                              TERMS(selector, torch_int(e, arm)));
  Variables results = result_variables(e, op);
  torch_if(e, taken, results);
  torch_else(e, results, torch_region(e, op->regions[arm], NULL));
  torch_end_if(e, results, emit_arms(e, op, selector, arm + 1));
  return results.names;
}

static bool is_constant(const Module *m, ValueId value, uint64_t cell) {
  const Op *op = value_op_if(m, value, OP_CONST);
  return op && op->attrs.cell == cell;
}

static const Term *emit_for(Emitter *e, const Op *op) {
  Term bounds[3];
  for (uint32_t i = 0; i < 3; i++)
    bounds[i] = torch_as_number(e, op->operands[i]);
  bool from_zero = is_constant(e->m, op->operands[0], 0) && is_constant(e->m, op->operands[2], 1);
  const Term *initial = values(e, op->operands + 3, op->result_count);
  Variables results = result_variables(e, op);
  Term *params = ARENA_ARRAY(e->arena, Term, 1 + op->result_count);
  Term counter = torch_for(e, bounds, from_zero, results, initial, params + 1);
  params[0] = torch_from_number(e, counter, value_type(e->m, op->operands[0])->elem);
  torch_end_loop(e, NULL, NULL, results, emit_body(e, op->regions[0], params, &(Exit){&results}));
  return results.names;
}

// The condition stands before the loop and again at the end of its body, as in the front end.
static const Term *emit_while(Emitter *e, const Op *op) {
  const Term *first = torch_region(e, op->regions[0], operands(e, op).at);
  Variables results = result_variables(e, op);
  Term *params = ARENA_ARRAY(e->arena, Term, op->result_count);
  Term flag = torch_while(e, first[0], results, first + 1, params);
  const Term *next = torch_region(e, op->regions[0], torch_region(e, op->regions[1], params));
  torch_end_loop(e, flag, next[0], results, next + 1);
  return results.names;
}

static const Term *emit_call(Emitter *e, const Op *op) {
  Terms arguments = operands(e, op);
  if (e->dialect == DIALECT_GRAPH)
    return torch_region(e, ir_func(e->m, (FuncId)op->attrs.callee)->body, arguments.at);
  // Functions go by number, since their names are a user's text.
  Variables results = torch_variables(e, op->result_count);
  text_printf(torch_line(e), "%s%sf%u(%s)\n", torch_join(e, (Terms){results.names, results.count}),
              results.count ? " = " : "", (FuncId)op->attrs.callee, torch_join(e, arguments));
  return results.names;
}

static const Term *emit_control(Emitter *e, const Op *op) {
  if (torch_is_graph_control(e, op))
    return torch_graph_control(e, op, operands(e, op));
  switch (op->kind) {
  case OP_FOR:
    return emit_for(e, op);
  case OP_WHILE:
    return emit_while(e, op);
  case OP_CALL:
    return emit_call(e, op);
  case OP_FUSED:
    return torch_region(e, op->regions[0], NULL);
  default:
    return emit_arms(e, op, torch_as_number(e, op->operands[0]), 0);
  }
}

static void bind(Emitter *e, const ValueId *ids, uint32_t count, const Term *terms) {
  for (uint32_t i = 0; i < count; i++)
    e->terms[ids[i]] = terms[i];
}

static void emit_op(Emitter *e, const Op *op) {
  OpFamily family = op_table[op->kind].family;
  Term result = NULL;
  const Term *results = &result;
  const Form *form = &e->forms[op->results[0]];
  if (form->is_absorbed)
    return;
  e->keeps_tensor = form->is_in_tensor;
  if (form->call)
    result = torch_call(e, form->call);
  else if (family == FAMILY_CONTROL)
    results = emit_control(e, op);
  else if (op->kind == OP_ASSERT)
    emit_assert(e, op);
  else if (op->kind != OP_ASSUME) // an expansion's; it holds in each run that is judged
    result = family == FAMILY_DATA ? emit_data(e, op) : torch_math(e, op);
  bind(e, op->results, op->result_count, results);
}

// From this op to the end of its region. Gives what that yields.
static const Term *emit_rest(Emitter *e, OpId op) {
  for (; ir_op(e->m, op)->next; op = ir_op(e->m, op)->next)
    if (!e->too_large)
      emit_op(e, ir_op(e->m, op));
  return operands(e, ir_op(e->m, op)).at;
}

// The region's last `if`, provided that what follows it is short enough to be written twice.
static OpId find_jump(const Module *m, RegionId region) {
  uint32_t after = 0;
  FOR_OPS_REVERSE(id, m, region)
    if (ir_op(m, id)->region_count || ++after > MOST_OPS_AFTER_A_JUMP)
      return ir_op(m, id)->kind == OP_IF ? id : 0;
  return 0;
}

static void emit_return(Emitter *e, Terms results) {
  text_printf(torch_line(e), "return %s\n", results.count ? torch_join(e, results) : "()");
}

// The first arm does the rest of the region's work and leaves, so the second needs no `else`.
static const Term *emit_jump(Emitter *e, const Op *op, const Exit *exit) {
  torch_if(e, e->terms[op->operands[0]], (Variables){0});
  bind(e, op->results, op->result_count, torch_region(e, op->regions[0], NULL));
  const Term *yielded = emit_rest(e, op->next);
  if (exit->carried) {
    torch_assign(e, *exit->carried, yielded);
    text_add(torch_line(e), "continue\n");
  } else {
    emit_return(e, (Terms){yielded, region_terminator(e->m, op->parent)->operand_count});
  }
  e->depth--;
  bind(e, op->results, op->result_count, torch_region(e, op->regions[1], NULL));
  return emit_rest(e, op->next);
}

static const Term *emit_body(Emitter *e, RegionId id, const Term *params, const Exit *exit) {
  const Region *region = ir_region(e->m, id);
  bind(e, region->params, params ? region->param_count : 0, params);
  // Inlining calls that write nothing could otherwise go on for ever.
  e->too_large |= ++e->name_count > MAX_ARRAY_CELLS;
  OpId jump = exit && e->styles & STYLE_JUMPS && !torch_is_graph(e) ? find_jump(e->m, id) : 0;
  if (!jump || torch_is_graph_control(e, ir_op(e->m, jump)))
    return emit_rest(e, region->first);
  for (OpId op = region->first; op != jump && !e->too_large; op = ir_op(e->m, op)->next)
    emit_op(e, ir_op(e->m, op));
  return emit_jump(e, ir_op(e->m, jump), exit);
}

// With its shape, the passes can fold what is asked of it.
static const char *shaped_type(Emitter *e, const Type *type) {
  static const char *const names[ELEM_END] = {
      [ELEM_BOOL] = "Bool",          [ELEM_I8] = "Char",
      [ELEM_I16] = "Short",          [ELEM_I32] = "Int",
      [ELEM_I64] = "Long",           [ELEM_F8E4M3FN] = "Float8_e4m3fn",
      [ELEM_F8E5M2] = "Float8_e5m2", [ELEM_F16] = "Half",
      [ELEM_BF16] = "BFloat16",      [ELEM_F32] = "Float",
      [ELEM_F64] = "Double"};
  Text text = {.arena = e->arena};
  text_printf(&text, "%s(", names[type->elem]);
  for (uint32_t axis = 0; axis < type->shape.rank; axis++)
    if (type->shape.dims[axis] == DIM_DYNAMIC)
      text_add(&text, "*, ");
    else
      text_printf(&text, "%u, ", type->shape.dims[axis]);
  text_add(&text, "requires_grad=0, device=cpu)");
  return text_string(&text);
}

// A tuple comes to @main as its leaves.
static Term take_param(Emitter *e, Text *header, TypeId id, bool as_leaves) {
  const Type *type = ir_type(e->m, id);
  if (as_leaves && type->kind == TYPE_TUPLE) {
    Term *items = ARENA_ARRAY(e->arena, Term, type->member_count);
    for (uint32_t i = 0; i < type->member_count; i++)
      items[i] = take_param(e, header, type->members[i], true);
    return torch_tuple(e, torch_type(e, id), (Terms){items, type->member_count});
  }
  Term name = torch_fresh_name(e);
  bool is_shaped = e->styles & STYLE_SIZES && torch_is_graph(e) && type_is_array(type);
  text_printf(header, "%s%s: %s", header->length ? ", " : "", name,
              is_shaped ? shaped_type(e, type) : torch_type(e, id));
  if (type_is_array(type))
    torch_offer_sizes(e, name, &type->shape);
  return name;
}

static void emit_func(Emitter *e, Text *out, FuncId id) {
  const Func *func = ir_func(e->m, id);
  const Region *body = ir_region(e->m, func->body);
  bool is_main = id == module_main(e->m);
  Text header = {.arena = e->arena};
  e->body.length = 0;
  e->sizes = (Map){0};
  Term *params = ARENA_ARRAY(e->arena, Term, body->param_count);
  for (uint32_t i = 0; i < body->param_count; i++)
    params[i] = take_param(e, &header, value_type_id(e->m, body->params[i]), is_main);
  Terms results = {emit_body(e, func->body, params, &(Exit){0}), func->result_count};
  if (!torch_is_graph(e)) {
    emit_return(e, results);
    text_printf(out, "\n\ndef %s(%s):\n%s", is_main ? "main" : arena_printf(e->arena, "f%u", id),
                text_string(&header), text_string(&e->body));
    return;
  }
  Term returned = torch_join(e, results);
  if (results.count != 1) {
    const char **types = ARENA_ARRAY(e->arena, const char *, results.count);
    for (uint32_t i = 0; i < results.count; i++)
      types[i] = torch_type(e, func->results[i]);
    const char *type = arena_printf(e->arena, "(%s)", torch_join(e, (Terms){types, results.count}));
    returned = torch_tuple(e, type, results);
  }
  text_printf(out, "graph(%s):\n%s%s  return (%s)\n", text_string(&header),
              text_string(&e->constants), text_string(&e->body), returned);
}

// Writes the functions that the region reaches, each after those that it calls.
static void emit_callees(Emitter *e, Text *out, RegionId region, bool *written) {
  FOR_OPS(id, e->m, region) {
    const Op *op = ir_op(e->m, id);
    for (uint32_t i = 0; i < op->region_count; i++)
      emit_callees(e, out, op->regions[i], written);
    if (op->kind == OP_CALL && !written[op->attrs.callee]) {
      FuncId callee = (FuncId)op->attrs.callee;
      written[callee] = true;
      emit_callees(e, out, ir_func(e->m, callee)->body, written);
      emit_func(e, out, callee);
    }
  }
}

TorchProgram torch_export(Arena *arena, const Module *m, Dialect dialect, TorchStyles styles) {
  m = subset_expanded(arena, m, torch_keeps);
  Emitter e = {.m = m, .arena = arena, .dialect = dialect, .styles = styles, .depth = 1};
  e.body = e.constants = (Text){.arena = arena};
  // An export that gives up goes on to the end of each open region, with values that have no name.
  e.terms = ARENA_ARRAY(arena, Term, ir_value_limit(m));
  for (ValueId value = 0; value < ir_value_limit(m); value++)
    e.terms[value] = "";
  for (OpId op = 1; op < ir_op_limit(m); op++)
    e.keeps_row_major |= !op_is_erased(m, op) && ir_op(m, op)->kind == OP_VIEW_RESHAPE;
  e.forms = ARENA_ZEROED(arena, Form, ir_value_limit(m));
  if (dialect == DIALECT_MODEL) {
    torch_find_calls(&e);
    torch_keep_scalars_in_tensors(&e);
  }
  Text out = {.arena = arena};
  if (dialect != DIALECT_GRAPH)
    emit_callees(&e, &out, ir_func(m, module_main(m))->body,
                 ARENA_ZEROED(arena, bool, ir_func_limit(m)));
  emit_func(&e, &out, module_main(m));
  const char *text = text_string(&out);
  return (TorchProgram){e.too_large ? NULL : text + strspn(text, "\n"), e.terms, !e.reads_tensor};
}
