// Functions and control flow, and the choice between i64 and index.
//
// The counter of an i64 loop is an index, and so is what is computed from one, since that is where
// MLIR's loop passes look.
#include "harness/targets/mlir/export.h"

#include "harness/targets/mlir/writer.h"
#include "harness/targets/mlir_text.h"
#include "src/ir/print.h"

static bool is_scalar_op(const Module *m, const Op *op) {
  return op_table[op->kind].family == FAMILY_ELEMENTWISE &&
         type_id_is_scalar(value_type_id(m, op->results[0]));
}

static bool computes_on_index(const Writer *w, const Op *op) {
  if (!is_scalar_op(w->m, op) || !mlir_computes_on_index(op->kind))
    return false;
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (w->bindings[op->operands[i]].born_index)
      return true;
  return false;
}

static void note_operand(Writer *w, const Op *op, uint32_t i, bool on_index) {
  Binding *binding = &w->bindings[op->operands[i]];
  uint32_t first_index = op->kind == OP_INSERT || op->kind == OP_STORE ? 2 : 1;
  switch (op->kind) {
  case OP_FOR:
    on_index = i < 3;
    break;
  case OP_SWITCH:
    binding->needs_index = true;
    return;
  case OP_EXTRACT:
  case OP_LOAD:
  case OP_INSERT:
  case OP_STORE:
    on_index = i >= first_index;
    break;
  case OP_INSERT_SLICE:
  case OP_EXTRACT_SLICE:
  case OP_VIEW_SLICE:
  case OP_VIEW_INDEX:
    first_index += op->kind == OP_INSERT_SLICE;
    on_index = i >= first_index;
    if (on_index &&
        mlir_is_static_offset(w, op->operands[i], mlir_last_offset(w, op, i - first_index)))
      return;
    break;
  default:
    break;
  }
  if (on_index && value_type_id(w->m, op->operands[i]) == ELEM_I64)
    binding->needs_index = true;
  else
    binding->needs_plain = true;
}

static void plan_region(Writer *w, RegionId region) {
  FOR_OPS(id, w->m, region) {
    const Op *op = ir_op(w->m, id);
    bool on_index = computes_on_index(w, op);
    for (uint32_t i = 0; i < op->operand_count; i++)
      note_operand(w, op, i, on_index);
    if (on_index || op->kind == OP_FOR) {
      ValueId born = on_index ? op->results[0] : ir_region(w->m, op->regions[0])->params[0];
      w->bindings[born].born_index = value_type_id(w->m, born) == ELEM_I64;
    }
    for (uint32_t i = 0; i < op->region_count; i++)
      plan_region(w, op->regions[i]);
  }
}

static void bind(Writer *w, ValueId value, const Term *term) {
  Binding *binding = &w->bindings[value];
  *(term->is_index ? &binding->index : &binding->plain) = term;
  if (term->is_index ? binding->needs_plain : binding->needs_index)
    *(term->is_index ? &binding->plain : &binding->index) =
        mlir_define(w, term->is_index ? term_scalar(ELEM_I64) : TERM_INDEX,
                    "arith.index_cast $v : $t to $r", term, term);
}

static void bind_all(Writer *w, const ValueId *values, Terms terms) {
  for (uint32_t i = 0; i < terms.count; i++)
    bind(w, values[i], terms.at[i]);
}

static Terms name_joined(Writer *w, const ValueId *values, uint32_t count) {
  Terms terms = mlir_terms(w, count);
  for (uint32_t i = 0; i < count; i++)
    terms.at[i] = mlir_name(w, mlir_joined_type(w, value_type_id(w->m, values[i])));
  return terms;
}

static Terms pass_joined(Writer *w, const ValueId *values, uint32_t count) {
  Terms terms = mlir_terms(w, count);
  for (uint32_t i = 0; i < count; i++)
    terms.at[i] =
        mlir_cast(w, mlir_plain(w, values[i]), mlir_joined_type(w, value_type_id(w->m, values[i])));
  return terms;
}

static void export_op(Writer *w, const Op *op);

// The ops between the braces. `params` are the region's own, already written.
static void export_body(Writer *w, RegionId region, Terms params, const char *terminator) {
  const Module *m = w->m;
  w->depth++;
  bind_all(w, ir_region(m, region)->params, params);
  FOR_OPS(id, m, region)
    if (id != ir_region(m, region)->last)
      export_op(w, ir_op(m, id));
  const Op *last = region_terminator(m, region);
  Terms values = pass_joined(w, last->operands, last->operand_count);
  if (terminator) {
    mlir_begin(w, terminator);
  } else {
    mlir_begin(w, "scf.condition($v)", values.at[0]);
    values = (Terms){values.at + 1, values.count - 1};
  }
  mlir_put(w, values.count ? " $V : $T\n" : "\n", values, values);
  w->depth--;
}

static void export_arm(Writer *w, RegionId region) {
  export_body(w, region, (Terms){0}, "scf.yield");
}

static Terms begin_with_results(Writer *w, const Op *op) {
  Terms results = name_joined(w, op->results, op->result_count);
  mlir_begin(w, results.count ? "$V = " : "", results);
  return results;
}

static void put_assignments(Writer *w, Terms names, Terms values) {
  for (uint32_t i = 0; i < names.count; i++)
    mlir_put(w, i ? ", $v = $v" : "($v = $v", names.at[i], values.at[i]);
  mlir_put(w, names.count ? ")" : "");
}

static Terms export_for(Writer *w, const Op *op) {
  const Region *body = ir_region(w->m, op->regions[0]);
  bool on_index = w->bindings[body->params[0]].born_index;
  const Term *bounds[3];
  for (uint32_t i = 0; i < 3; i++)
    bounds[i] = on_index ? w->bindings[op->operands[i]].index : mlir_plain(w, op->operands[i]);
  Terms initial = pass_joined(w, op->operands + 3, op->result_count);
  Terms results = begin_with_results(w, op);
  Terms params = name_joined(w, body->params, body->param_count);
  params.at[0] = mlir_name(w, *bounds[0]);
  mlir_put(w, "scf.for $v = $v to $v step $v", params.at[0], bounds[0], bounds[1], bounds[2]);
  if (results.count) {
    mlir_put(w, " iter_args");
    put_assignments(w, (Terms){params.at + 1, results.count}, initial);
    mlir_put(w, " -> ($T)", results);
  }
  mlir_put(w, on_index ? " {\n" : " : $t {\n", bounds[0]);
  export_body(w, op->regions[0], params, "scf.yield");
  return results;
}

static Terms export_while(Writer *w, const Op *op) {
  const Region *before = ir_region(w->m, op->regions[0]), *after = ir_region(w->m, op->regions[1]);
  Terms initial = pass_joined(w, op->operands, op->operand_count);
  Terms results = begin_with_results(w, op);
  Terms params = name_joined(w, before->params, before->param_count);
  mlir_put(w, "scf.while ");
  put_assignments(w, params, initial);
  mlir_put(w, " : ($T) -> ($T) {\n", params, results);
  export_body(w, op->regions[0], params, NULL);
  mlir_line(w, "} do {");
  params = name_joined(w, after->params, after->param_count);
  if (params.count)
    mlir_line(w, "^bb0($P):", params);
  export_body(w, op->regions[1], params, "scf.yield");
  return results;
}

static Terms export_branch(Writer *w, const Op *op) {
  Terms results = begin_with_results(w, op);
  uint32_t last = op->region_count - 1;
  if (op->kind == OP_SWITCH) {
    mlir_put(w, "scf.index_switch $v", w->bindings[op->operands[0]].index);
    mlir_put(w, results.count ? " -> $T\n" : "\n", results);
    for (uint32_t arm = 0; arm < last; arm++) {
      mlir_line(w, "case $d {", (int64_t)arm);
      export_arm(w, op->regions[arm]);
      mlir_line(w, "}");
    }
    mlir_line(w, "default {");
  } else {
    if (op->kind == OP_IF)
      mlir_put(w, "scf.if $v", mlir_plain(w, op->operands[0]));
    else
      mlir_put(w, "scf.execute_region");
    mlir_put(w, results.count ? " -> ($T) {\n" : " {\n", results);
  }
  if (op->kind == OP_IF) {
    export_arm(w, op->regions[0]);
    // Several patterns need an `if` with no else region at all.
    const Region *otherwise = ir_region(w->m, op->regions[1]);
    if (!results.count && otherwise->first == otherwise->last)
      return results;
    mlir_line(w, "} else {");
  }
  export_arm(w, op->regions[last]);
  return results;
}

// The names must not meet those of the C library, which the lowered code calls.
static void put_symbol(Writer *w, FuncId func) {
  const char *name = ir_func(w->m, func)->name;
  mlir_put(w, "@$s$s$s", w->prefix, strcmp(name, "main") == 0 ? "" : "fn_", name);
}

static Terms export_call(Writer *w, const Op *op) {
  Terms arguments = pass_joined(w, op->operands, op->operand_count);
  Terms results = begin_with_results(w, op);
  mlir_put(w, "func.call ");
  put_symbol(w, op->attrs.callee);
  mlir_put(w, "($V) : ($T) -> ($T)\n", arguments, arguments, results);
  return results;
}

static void export_scalar_op(Writer *w, const Op *op) {
  Binding *binding = &w->bindings[op->results[0]];
  Elem elem = (Elem)value_type_id(w->m, op->results[0]);
  if (op->kind == OP_CONST) {
    if (binding->needs_index)
      binding->index = mlir_constant(w, TERM_INDEX, op->attrs.cell);
    if (binding->needs_plain || !value_use_count(w->m, op->results[0]))
      binding->plain = mlir_constant(w, term_scalar(elem), op->attrs.cell);
    return;
  }
  bool on_index = computes_on_index(w, op);
  const Term *x[3];
  for (uint32_t i = 0; i < op->operand_count; i++) {
    const Binding *operand = &w->bindings[op->operands[i]];
    bool as_index = on_index && value_type_id(w->m, op->operands[i]) == ELEM_I64;
    x[i] = as_index ? operand->index : operand->plain;
  }
  bind(w, op->results[0], mlir_compute(w, op->kind, x, elem));
}

static void export_op(Writer *w, const Op *op) {
  if (kind_has_regions(op->kind)) {
    Terms results = op->kind == OP_FOR     ? export_for(w, op)
                    : op->kind == OP_WHILE ? export_while(w, op)
                                           : export_branch(w, op);
    mlir_line(w, "}");
    bind_all(w, op->results, results);
  } else if (op->kind == OP_CALL) {
    bind_all(w, op->results, export_call(w, op));
  } else if (op->kind == OP_PRINT) {
    const Term *x = mlir_plain(w, op->operands[0]);
    w->printed |= 1 << x->elem;
    mlir_line(w, "func.call @print_$t($v) : ($t) -> ()", x, x, x);
  } else if (op->kind == OP_ASSERT) {
    mlir_line(w, "cf.assert $v, \"$d\"", mlir_plain(w, op->operands[0]), (int64_t)op->attrs.code);
  } else if (is_scalar_op(w->m, op)) {
    export_scalar_op(w, op);
  } else {
    const Term *result = mlir_export_array_op(w, op);
    if (result)
      bind(w, op->results[0], result);
  }
}

// An opaque function is public, so that passes cannot know its callers or change its signature.
static void export_function(Writer *w, FuncId id) {
  const Func *func = ir_func(w->m, id);
  plan_region(w, func->body);
  w->next_number = 0;
  Terms params = mlir_terms(w, ir_region(w->m, func->body)->param_count);
  for (uint32_t i = 0; i < params.count; i++)
    params.at[i] = mlir_name(w, mlir_parameter_type(w, id, i));
  Terms results = mlir_terms(w, func->result_count);
  for (uint32_t i = 0; i < results.count; i++)
    results.at[i] = mlir_name(w, mlir_joined_type(w, func->results[i]));
  w->next_number = params.count;
  mlir_begin(w, func->opaque || id == module_main(w->m) ? "func.func " : "func.func private ");
  put_symbol(w, id);
  mlir_put(w, results.count ? "($P) -> ($T) {\n" : "($P) {\n", params, results);
  export_body(w, func->body, params, "return");
  mlir_line(w, "}");
}

ElemSet mlir_export_functions(Text *out, Arena *scratch, const Module *m, const char *prefix) {
  ArenaMark mark = arena_mark(scratch);
  Writer w = {.out = out,
              .arena = scratch,
              .m = m,
              .prefix = prefix,
              .bindings = ARENA_ZEROED(scratch, Binding, ir_value_limit(m)),
              .depth = 1,
              .main_is_called = mlir_main_is_called(m)};
  FOR_FUNCS(func, m)
    export_function(&w, func);
  arena_release(scratch, mark);
  return w.printed;
}

static bool type_is_exportable(const Type *type) {
  return type_has_cells(type) || (type->kind == TYPE_REF && type_id_is_scalar(type->members[0]));
}

// The first op that cannot be exported, or 0. Every other type comes from such an op or from a
// function's parameter.
static OpId first_foreign_op(const Module *m, RegionId region) {
  FOR_OPS(id, m, region) {
    const Op *op = ir_op(m, id);
    if (op->kind == OP_RAND || op->kind == OP_ALL_REDUCE || op->kind == OP_APPLY ||
        (op->kind == OP_PRINT && !type_id_is_scalar(value_type_id(m, op->operands[0]))))
      return id;
    for (uint32_t i = 0; i < op->result_count; i++)
      if (!type_is_exportable(value_type(m, op->results[i])))
        return id;
    for (uint32_t i = 0; i < op->region_count; i++) {
      OpId inner = first_foreign_op(m, op->regions[i]);
      if (inner)
        return inner;
    }
  }
  return 0;
}

// A run shows whether a result shares storage with another value, and the driver cannot.
static TypeId first_foreign_type(const Module *m, FuncId id) {
  const Func *func = ir_func(m, id);
  const Region *body = ir_region(m, func->body);
  bool is_main = id == module_main(m);
  for (uint32_t i = 0; i < body->param_count; i++) {
    const Type *type = value_type(m, body->params[i]);
    if (is_main ? !type_has_cells(type) : !type_is_exportable(type))
      return value_type_id(m, body->params[i]);
  }
  for (uint32_t i = 0; i < func->result_count; i++) {
    const Type *type = ir_type(m, func->results[i]);
    if (is_main ? type->kind > TYPE_TENSOR : !type_is_exportable(type))
      return func->results[i];
  }
  return 0;
}

bool mlir_can_export(const Module *m, Arena *scratch, Diag *diag) {
  FOR_FUNCS(func, m) {
    TypeId type = first_foreign_type(m, func);
    OpId op = type ? 0 : first_foreign_op(m, ir_func(m, func)->body);
    if (!type && !op)
      continue;
    ArenaMark mark = arena_mark(scratch);
    Text text = {.arena = scratch};
    if (type)
      type_print(&text, &m->types, type);
    else
      op_print(&text, m, op);
    diag_fail(diag, "the mlir target cannot express `%s` in %s@%s", text_string(&text),
              type ? "the signature of " : "", ir_func(m, func)->name);
    arena_release(scratch, mark);
    return false;
  }
  return true;
}
