// Writes Relax's functions, blocks and branches. Relax has no loops, so each is a function that
// calls itself.
#include "harness/targets/tvm/tvm.h"
#include "harness/targets/worker/python.h"
#include "harness/targets/worker/subset.h"

#define TEXT(w) ((Text){.arena = (w)->arena})

static bool is_literal(const Module *m, ValueId value) {
  return value_op_if(m, value, OP_CONST) && !value_type(m, value)->shape.rank;
}

const char *relax_value(RelaxWriter *w, ValueId value) {
  if (is_literal(w->m, value))
    return relax_constant(w, value_op_if(w->m, value, OP_CONST));
  // A closure's first parameter is the closure itself.
  OpId owner = value_op(w->m, value) ? 0 : ir_region(w->m, value_region(w->m, value))->owner;
  if (owner && ir_op(w->m, owner)->kind == OP_CLOSURE && !value_index(w->m, value))
    value = ir_op(w->m, owner)->results[0];
  return arena_printf(w->arena, "v%u", value);
}

static bool has_symbol(const RelaxWriter *w, uint32_t size) {
  for (uint32_t i = 0; i < w->sizes.count; i++)
    if (w->sizes.at[i] == size)
      return true;
  return false;
}

const char *relax_shape(RelaxWriter *w, const Shape *shape, bool is_static) {
  Text text = TEXT(w);
  for (uint32_t axis = 0; axis < shape->rank; axis++)
    text_printf(&text, "%s%s%u", axis ? ", " : "",
                !is_static && has_symbol(w, shape->dims[axis]) ? "n" : "", shape->dims[axis]);
  return arena_printf(w->arena, "[%s]", text_string(&text));
}

const char *relax_tensor(RelaxWriter *w, const Type *type, bool is_static) {
  return arena_printf(w->arena, "R.Tensor(%s, \"%s\")", relax_shape(w, &type->shape, is_static),
                      python_dtype(type->elem));
}

static const char *type_text(RelaxWriter *w, TypeId id);

static const char *types_text(RelaxWriter *w, const TypeId *types, uint32_t count) {
  Text text = TEXT(w);
  for (uint32_t i = 0; i < count; i++)
    text_printf(&text, "%s%s", i ? ", " : "", type_text(w, types[i]));
  return text_string(&text);
}

// A function, branch or loop gives one value as it is, and any other number as a tuple.
static const char *results_type(RelaxWriter *w, const TypeId *types, uint32_t count) {
  const char *text = types_text(w, types, count);
  return count == 1 ? text : arena_printf(w->arena, "R.Tuple(%s)", text);
}

static const char *type_text(RelaxWriter *w, TypeId id) {
  const Type *type = ir_type(w->m, id);
  if (type->kind == TYPE_TUPLE)
    return arena_printf(w->arena, "R.Tuple(%s)", types_text(w, type->members, type->member_count));
  if (type->kind != TYPE_FUNCTION)
    return relax_tensor(w, type, false);
  uint32_t count = type->param_count;
  return arena_printf(w->arena, "R.Callable([%s], %s, %s)", types_text(w, type->members, count),
                      results_type(w, type->members + count, type->member_count - count),
                      w->is_impure ? "False" : "True");
}

static const char *values_text(RelaxWriter *w, const ValueId *values, uint32_t count) {
  Text text = TEXT(w);
  for (uint32_t i = 0; i < count; i++)
    text_printf(&text, "%s%s", i ? ", " : "", relax_value(w, values[i]));
  return text_string(&text);
}

static const char *results_text(RelaxWriter *w, const ValueId *values, uint32_t count) {
  const char *text = values_text(w, values, count);
  return count == 1 ? text : arena_printf(w->arena, "R.tuple(%s)", text);
}

Text *relax_line(RelaxWriter *w) {
  for (uint32_t i = 0; i < w->depth; i++)
    text_add(w->out, "    ");
  return w->out;
}

// The variable that holds all the results of an op.
static const char *whole_result(RelaxWriter *w, OpId id) {
  const Op *op = ir_op(w->m, id);
  return op->result_count == 1 ? relax_value(w, op->results[0]) : arena_printf(w->arena, "t%u", id);
}

static void unpack(RelaxWriter *w, OpId id) {
  const Op *op = ir_op(w->m, id);
  for (uint32_t i = 0; op->result_count > 1 && i < op->result_count; i++)
    text_printf(relax_line(w), "v%u = t%u[%u]\n", op->results[i], id, i);
}

// Each private function gets the symbols as its first parameter.
static const char *symbols(RelaxWriter *w, const char *quote) {
  Text text = TEXT(w);
  for (uint32_t i = 0; i < w->sizes.count; i++)
    text_printf(&text, "%s%sn%u%s", i ? ", " : "", quote, w->sizes.at[i], quote);
  return text_string(&text);
}

static const char *call_text(RelaxWriter *w, const char *name, const char *arguments) {
  if (w->sizes.count && strcmp(name, "main") != 0)
    arguments = arena_printf(w->arena, "R.shape([%s]), %s", symbols(w, ""), arguments);
  return arena_printf(w->arena, "Module.%s(%s)", name, arguments);
}

// Functions go by number, since their names are a user's text.
static const char *func_name(RelaxWriter *w, uint64_t func) {
  return func == module_main(w->m) ? "main" : arena_printf(w->arena, "f%u", (FuncId)func);
}

// A signature has its symbols in quotes.
static void add_quoted(Text *out, const char *text) {
  for (; *text; text++) {
    size_t length = *text == 'n' && strchr("[ ", text[-1]) ? 1 + strspn(text + 1, "0123456789") : 0;
    text_printf(out, length ? "\"%.*s\"" : "%.*s", length ? (int)length : 1, text);
    text += length ? length - 1 : 0;
  }
}

static void open_function(RelaxWriter *w, const char *name, bool is_local, IdVec params,
                          const TypeId *results, uint32_t result_count) {
  bool is_private = !is_local && strcmp(name, "main") != 0;
  text_printf(relax_line(w), "@R.function%s\n",
              is_private     ? w->is_impure ? "(private=True, pure=False)" : "(private=True)"
              : w->is_impure ? "(pure=False)"
                             : "");
  Text list = TEXT(w);
  if (is_private && w->sizes.count)
    text_printf(&list, "sizes: R.Shape([%s])", symbols(w, ""));
  for (uint32_t i = 0; i < params.count; i++)
    text_printf(&list, "%s%s: %s", list.length ? ", " : "", relax_value(w, params.at[i]),
                type_text(w, value_type_id(w->m, params.at[i])));
  add_quoted(relax_line(w), arena_printf(w->arena, "def %s(%s) -> %s:\n", name, text_string(&list),
                                         results_type(w, results, result_count)));
  w->depth++;
  for (uint32_t i = 0; i < w->sizes.count; i++)
    text_printf(relax_line(w), "n%u = T.int64()\n", w->sizes.at[i]);
}

static const Op *write_region(RelaxWriter *w, RegionId region);

static void write_function(RelaxWriter *w, const char *name, RegionId id) {
  const Region *body = ir_region(w->m, id);
  const Op *end = region_terminator(w->m, id);
  bool is_local = body->owner != 0;
  IdVec params = {body->params, body->param_count, body->param_count};
  if (is_local)
    params = (IdVec){params.at + 1, params.count - 1, params.count - 1};
  open_function(w, name, is_local, params,
                value_types(w->m, end->operands, end->operand_count, w->arena), end->operand_count);
  write_region(w, id);
  text_printf(relax_line(w), "return %s\n", results_text(w, end->operands, end->operand_count));
  w->depth--;
}

static void add_captures(RelaxWriter *w, IdVec *captures, OpId loop, RegionId region) {
  const Module *m = w->m;
  FOR_OPS(id, m, region) {
    const Op *op = ir_op(m, id);
    for (uint32_t i = 0; i < op->region_count; i++)
      add_captures(w, captures, loop, op->regions[i]);
    for (uint32_t i = 0; i < op->operand_count; i++) {
      ValueId value = op->operands[i];
      bool is_new = !is_literal(m, value);
      for (OpId owner = ir_region(m, value_region(m, value))->owner; owner;
           owner = op_parent(m, owner))
        is_new &= owner != loop;
      for (uint32_t k = 0; is_new && k < captures->count; k++)
        is_new = strcmp(relax_value(w, captures->at[k]), relax_value(w, value)) != 0;
      if (is_new)
        VEC_PUSH(w->arena, captures, value);
    }
  }
}

static const char *loop_call(RelaxWriter *w, OpId id, IdVec captures, const Op *from) {
  const char *captured = values_text(w, captures.at, captures.count);
  return call_text(w, arena_printf(w->arena, "loop%u", id),
                   arena_printf(w->arena, "%s%s%s", captured,
                                *captured && from->operand_count ? ", " : "",
                                values_text(w, from->operands, from->operand_count)));
}

// Gives the call of it.
static const char *write_loop(RelaxWriter *w, OpId id) {
  const Op *op = ir_op(w->m, id);
  const Region *test = ir_region(w->m, op->regions[0]), *body = ir_region(w->m, op->regions[1]);
  IdVec captures = {0}, params = {0};
  for (uint32_t i = 0; i < op->region_count; i++)
    add_captures(w, &captures, id, op->regions[i]);
  for (uint32_t i = 0; i < captures.count + test->param_count; i++)
    VEC_PUSH(w->arena, &params,
             i < captures.count ? captures.at[i] : test->params[i - captures.count]);
  Text text = TEXT(w), *outer = w->out;
  uint32_t depth = w->depth;
  w->out = &text;
  w->depth = 1;
  open_function(w, arena_printf(w->arena, "loop%u", id), false, params,
                value_types(w->m, op->results, op->result_count, w->arena), op->result_count);
  const Op *tested = write_region(w, op->regions[0]);
  text_printf(relax_line(w), "if %s:\n", relax_value(w, tested->operands[0]));
  w->depth++;
  for (uint32_t i = 0; i < body->param_count; i++)
    text_printf(relax_line(w), "v%u = %s\n", body->params[i],
                relax_value(w, tested->operands[1 + i]));
  const char *again = loop_call(w, id, captures, write_region(w, op->regions[1]));
  text_printf(&w->loops,
              "%s            result = %s\n        else:\n            result = %s\n        return "
              "result\n\n",
              text_string(&text), again, results_text(w, tested->operands + 1, op->result_count));
  w->out = outer;
  w->depth = depth;
  return loop_call(w, id, captures, op);
}

static void write_branch(RelaxWriter *w, OpId id) {
  const Op *op = ir_op(w->m, id);
  for (uint32_t arm = 0; arm < 2; arm++) {
    text_add(relax_line(w),
             arm ? "else:\n" : arena_printf(w->arena, "if %s:\n", relax_value(w, op->operands[0])));
    w->depth++;
    const Op *yield = write_region(w, op->regions[arm]);
    text_printf(relax_line(w), "%s = %s\n", whole_result(w, id),
                results_text(w, yield->operands, yield->operand_count));
    w->depth--;
  }
}

// NULL if the op has been written as a statement.
static const char *expression(RelaxWriter *w, OpId id) {
  const Op *op = ir_op(w->m, id);
  const char *x = values_text(w, op->operands, op->operand_count);
  switch (op->kind) {
  case OP_IF:
    write_branch(w, id);
    return NULL;
  case OP_CLOSURE:
    write_function(w, whole_result(w, id), op->regions[0]);
    return NULL;
  case OP_WHILE:
    return write_loop(w, id);
  case OP_CALL:
    return call_text(w, func_name(w, op->attrs.callee), x);
  case OP_FUNC_REF:
    return arena_printf(w->arena, "Module.%s", func_name(w, op->attrs.callee));
  case OP_APPLY:
    x = arena_printf(w->arena, "%s(%s)", relax_value(w, op->operands[0]),
                     values_text(w, op->operands + 1, op->operand_count - 1));
    return !(w->styles & RELAX_WORK_AROUNDS)
               ? x
               : arena_printf(
                     w->arena, "R.call_pure_packed(\"vm.builtin.copy\", %s, ty_args=%s)", x,
                     results_type(w, value_types(w->m, op->results, op->result_count, w->arena),
                                  op->result_count));
  case OP_TUPLE:
    return arena_printf(w->arena, "R.tuple(%s)", x);
  case OP_PROJECT:
    return arena_printf(w->arena, "%s[%u]", x, (uint32_t)op->attrs.index);
  case OP_PRINT:
    return arena_printf(w->arena, "R.call_packed(\"passfuzz.print\", %s, ty_args=R.Any)", x);
  case OP_ASSERT:
    return arena_printf(w->arena, "R.assert_op(%s)", x);
  default:
    relax_math(w, op);
    return NULL;
  }
}

// The copy is impure, so no pass may let another value share it.
static bool works_in_place(const RelaxWriter *w, const Op *op) {
  return w->styles & RELAX_IN_PLACE && op->kind == OP_ADD &&
         value_type_id(w->m, op->operands[0]) == value_type_id(w->m, op->results[0]);
}

static void write_op(RelaxWriter *w, OpId id) {
  const Op *op = ir_op(w->m, id);
  if (works_in_place(w, op)) {
    const char *type = type_text(w, value_type_id(w->m, op->results[0]));
    text_printf(relax_line(w), "t%u = R.call_packed(\"passfuzz.copy\", %s, ty_args=%s)\n", id,
                relax_value(w, op->operands[0]), type);
    text_printf(relax_line(w),
                "v%u = R.call_inplace_packed(\"passfuzz.add_to\", t%u, %s, inplace_indices=0, "
                "ty_args=%s)\n",
                op->results[0], id, relax_value(w, op->operands[1]), type);
    return;
  }
  const char *value = expression(w, id);
  if (value)
    text_printf(relax_line(w), "%s = %s\n", whole_result(w, id), value);
  unpack(w, id);
}

static bool is_unwritten(const RelaxWriter *w, const Op *op) {
  return (op->kind == OP_CONST && is_literal(w->m, op->results[0])) || fold_is_absorbed(w->m, op);
}

// A dataflow block has no effects, branches or recursion.
static bool is_dataflow(const RelaxWriter *w, const Op *op) {
  if (w->styles & RELAX_FLAT || works_in_place(w, op))
    return false;
  OpFamily family = op_table[op->kind].family;
  if (op->kind == OP_CALL && !w->is_impure) {
    RegionId callee = ir_func(w->m, (FuncId)op->attrs.callee)->body;
    FOR_OPS(id, w->m, callee)
      if (ir_op(w->m, id)->region_count || kind_has(ir_op(w->m, id)->kind, TRAIT_CALLS))
        return false;
    return true;
  }
  return family != FAMILY_CONTROL && family != FAMILY_EFFECT;
}

// Gives the op behind it.
static OpId write_block(RelaxWriter *w, OpId first) {
  const Module *m = w->m;
  text_add(relax_line(w), "with R.dataflow():\n");
  w->depth++;
  OpId end = first;
  for (; is_dataflow(w, ir_op(m, end)); end = ir_op(m, end)->next)
    if (!is_unwritten(w, ir_op(m, end)))
      write_op(w, end);
  IdVec outputs = {0};
  for (OpId id = first; id != end; id = ir_op(m, id)->next)
    for (uint32_t i = 0; i < ir_op(m, id)->result_count && !is_unwritten(w, ir_op(m, id)); i++) {
      ValueId value = ir_op(m, id)->results[i];
      bool escapes = false;
      FOR_USES(use, m, value)
        escapes |= !op_is_before(m, op_ancestor_in(m, use_op(m, use), ir_op(m, id)->parent), end);
      if (escapes)
        VEC_PUSH(w->arena, &outputs, value);
    }
  text_printf(relax_line(w), "R.output(%s)\n", values_text(w, outputs.at, outputs.count));
  w->depth--;
  return end;
}

// Gives its terminator.
static const Op *write_region(RelaxWriter *w, RegionId region) {
  for (OpId id = ir_region(w->m, region)->first; ir_op(w->m, id)->next;) {
    const Op *op = ir_op(w->m, id);
    if (!is_unwritten(w, op) && is_dataflow(w, op)) {
      id = write_block(w, id);
      continue;
    }
    if (!is_unwritten(w, op))
      write_op(w, id);
    id = op->next;
  }
  return region_terminator(w->m, region);
}

// Notes what holds for the whole module, and lists the functions that the region reaches.
static void survey(RelaxWriter *w, RegionId region, IdVec *funcs) {
  FOR_OPS(id, w->m, region) {
    const Op *op = ir_op(w->m, id);
    w->is_impure |= op_table[op->kind].family == FAMILY_EFFECT || works_in_place(w, op);
    if (op->kind == OP_CLOSURE || op->kind == OP_FUNC_REF) // its type could not name the symbols
      w->styles &= ~(ItemSet)RELAX_SYMBOLIC;
    bool is_new = op_table[op->kind].attrs & ATTR_CALLEE;
    for (uint32_t i = 0; is_new && i < funcs->count; i++)
      is_new = funcs->at[i] != op->attrs.callee;
    if (is_new)
      VEC_PUSH(w->arena, funcs, (FuncId)op->attrs.callee);
    for (uint32_t i = 0; i < op->region_count; i++)
      survey(w, op->regions[i], funcs);
  }
}

static bool has_dynamic_sizes(const Module *m) {
  for (ValueId value = 1; value < ir_value_limit(m); value++)
    if (value_use_count(m, value) && value_type(m, value)->dynamic_count)
      return true;
  return false;
}

// The time to compile a reshape grows exponentially with the symbols in its shapes.
static bool has_too_many_symbols(const RelaxWriter *w) {
  enum { MOST_IN_A_SHAPE = 3 };
  for (ValueId value = 1; value < ir_value_limit(w->m); value++) {
    const Shape *shape = &value_type(w->m, value)->shape;
    uint32_t count = 0;
    for (uint32_t axis = 0; axis < shape->rank; axis++)
      count += has_symbol(w, shape->dims[axis]);
    if (count > MOST_IN_A_SHAPE)
      return true;
  }
  return false;
}

const char *relax_export(Arena *arena, const Module *m, ItemSet styles, Diag *diag) {
  Text text = {.arena = arena};
  RelaxWriter w = {dataflow_lower(arena, m, relax_spelling, styles, diag),
                   arena,
                   styles,
                   &text,
                   text,
                   .depth = 1};
  if (!w.m ||
      (has_dynamic_sizes(w.m) &&
       !diag_fail(
           diag,
           "the target tvm takes no `?` in a type; its style `symbolic` makes sizes symbols")))
    return NULL;
  IdVec funcs = {0};
  VEC_PUSH(arena, &funcs, module_main(m));
  for (uint32_t i = 0; i < funcs.count; i++)
    survey(&w, ir_func(w.m, funcs.at[i])->body, &funcs);
  const Region *entry = ir_region(w.m, ir_func(w.m, funcs.at[0])->body);
  for (uint32_t i = 0; w.styles & RELAX_SYMBOLIC && i < entry->param_count; i++) {
    const Shape *shape = &value_type(w.m, entry->params[i])->shape;
    for (uint32_t axis = 0; axis < shape->rank; axis++)
      if (shape->dims[axis] > 1 && !has_symbol(&w, shape->dims[axis]))
        VEC_PUSH(arena, &w.sizes, shape->dims[axis]);
  }
  if (has_too_many_symbols(&w))
    w.sizes.count = 0;
  for (uint32_t i = funcs.count; i--;) {
    write_function(&w, func_name(&w, funcs.at[i]), ir_func(w.m, funcs.at[i])->body);
    text_add(&text, i ? "\n" : "");
  }
  if (text.length + w.loops.length > SUBSET_MAX_TEXT &&
      !diag_fail(diag, "the program is too large for the target tvm"))
    return NULL;
  return arena_printf(arena, "@I.ir_module\nclass Module:\n%s%s", text_string(&w.loops),
                      text_string(&text));
}
