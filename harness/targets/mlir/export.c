// Functions and control flow.
#include "harness/targets/mlir/export.h"

#include "harness/targets/mlir/writer.h"

void mlir_bind(Writer *w, ValueId value, const Term *term) {
  Binding *binding = &w->bindings[value];
  *(term->is_index ? &binding->index : &binding->plain) = term;
  if (term->is_index ? binding->needs_plain : binding->needs_index)
    *(term->is_index ? &binding->plain : &binding->index) =
        mlir_define(w, term->is_index ? term_scalar(ELEM_I64) : TERM_INDEX,
                    "arith.index_cast $v : $t to $r", term, term);
}

static void bind_all(Writer *w, const ValueId *values, Terms terms) {
  for (uint32_t i = 0; i < terms.count; i++)
    mlir_bind(w, values[i], terms.at[i]);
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

static void put_range(Writer *w, const Op *op, const Term *counter) {
  const Term *bounds[3];
  for (uint32_t i = 0; i < 3; i++)
    bounds[i] = mlir_form(w, op->operands[i], counter->is_index);
  mlir_put(w, "scf.for $v = $v to $v step $v", counter, bounds[0], bounds[1], bounds[2]);
}

static Terms export_for(Writer *w, const Op *op) {
  const Region *body = ir_region(w->m, op->regions[0]);
  bool is_affine = mlir_is_affine_body(w, op->regions[0]);
  Terms initial = pass_joined(w, op->operands + 3, op->result_count);
  Terms results = begin_with_results(w, op);
  Terms params = name_joined(w, body->params, body->param_count);
  if (w->bindings[body->params[0]].born_index)
    params.at[0] = mlir_name(w, TERM_INDEX);
  (is_affine ? mlir_put_affine_range : put_range)(w, op, params.at[0]);
  if (results.count) {
    mlir_put(w, " iter_args");
    put_assignments(w, (Terms){params.at + 1, results.count}, initial);
    mlir_put(w, " -> ($T)", results);
  }
  mlir_put(w, params.at[0]->is_index ? " {\n" : " : $t {\n", params.at[0]);
  export_body(w, op->regions[0], params, is_affine ? "affine.yield" : "scf.yield");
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
  } else if (mlir_is_scalar_op(w->m, op)) {
    mlir_export_scalar_op(w, op);
  } else {
    const Term *result = mlir_export_array_op(w, op);
    if (result)
      mlir_bind(w, op->results[0], result);
  }
}

// An opaque function is public, so that passes cannot know its callers or change its signature.
static void export_function(Writer *w, FuncId id) {
  const Func *func = ir_func(w->m, id);
  mlir_plan_function(w, id);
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
