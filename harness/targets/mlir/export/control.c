// Regions, branches and calls.
#include "harness/targets/mlir/export/parts.h"

void mlir_bind_all(Writer *w, const ValueId *values, Terms terms) {
  for (uint32_t i = 0; i < terms.count; i++)
    mlir_bind(w, values[i], terms.at[i]);
}

Terms mlir_name_joined(Writer *w, const ValueId *values, uint32_t count) {
  Terms terms = mlir_terms(w, count);
  for (uint32_t i = 0; i < count; i++)
    terms.at[i] = mlir_name(w, mlir_joined_type(w, value_type_id(w->m, values[i])));
  return terms;
}

Terms mlir_pass_joined(Writer *w, const ValueId *values, uint32_t count) {
  Terms terms = mlir_terms(w, count);
  for (uint32_t i = 0; i < count; i++)
    terms.at[i] =
        mlir_cast(w, mlir_plain(w, values[i]), mlir_joined_type(w, value_type_id(w->m, values[i])));
  return terms;
}

void mlir_export_body(Writer *w, RegionId region, Terms params, const char *terminator) {
  mlir_bind_all(w, ir_region(w->m, region)->params, params);
  mlir_export_ops(w, region);
  const Op *last = region_terminator(w->m, region);
  Terms values = mlir_pass_joined(w, last->operands, last->operand_count);
  mlir_line(w, values.count ? "$s $V : $T" : "$s", terminator, values, values);
}

Terms mlir_begin_with_results(Writer *w, const Op *op) {
  Terms results = mlir_name_joined(w, op->results, op->result_count);
  mlir_begin(w, results.count ? "$V = " : "", results);
  return results;
}

static void export_arm(Writer *w, RegionId region, const char *terminator) {
  mlir_open_region(w);
  mlir_export_body(w, region, (Terms){0}, terminator);
  mlir_close_region(w);
}

static Terms export_switch(Writer *w, const Op *op) {
  Terms results = mlir_begin_with_results(w, op);
  mlir_put(w, "scf.index_switch $v", w->bindings[op->operands[0]].index);
  mlir_put(w, results.count ? " -> $T\n" : "\n", results);
  for (uint32_t arm = 0; arm < op->region_count; arm++) {
    mlir_begin(w, arm + 1 < op->region_count ? "case $d" : "default", (int64_t)arm);
    export_arm(w, op->regions[arm], "scf.yield");
  }
  return results;
}

static Terms export_if(Writer *w, const Op *op) {
  bool is_affine = mlir_is_affine_body(w, op->parent);
  const char *terminator = is_affine ? "affine.yield" : "scf.yield";
  Terms results = mlir_begin_with_results(w, op);
  if (is_affine)
    mlir_put_affine_condition(w, op);
  else
    mlir_put(w, "scf.if $v", mlir_plain(w, op->operands[0]));
  mlir_put(w, results.count ? " -> ($T)" : "", results);
  export_arm(w, op->regions[0], terminator);
  // Several patterns need an `if` with no else region at all.
  const Region *otherwise = ir_region(w->m, op->regions[1]);
  if (results.count || otherwise->first != otherwise->last) {
    mlir_begin(w, "else");
    export_arm(w, op->regions[1], terminator);
  }
  return results;
}

static Terms export_once(Writer *w, const Op *op, const char *name, const char *terminator) {
  Terms results = mlir_begin_with_results(w, op);
  mlir_put(w, results.count ? "$s -> ($T)" : "$s", name, results);
  export_arm(w, op->regions[0], terminator);
  return results;
}

// The bufferizer and the deallocation know only direct calls.
static bool has_only_scalars(const Module *m, const Op *op) {
  for (uint32_t i = 0; i < op->operand_count + op->result_count; i++) {
    ValueId value = i < op->operand_count ? op->operands[i] : op->results[i - op->operand_count];
    if (value_type(m, value)->kind != TYPE_SCALAR)
      return false;
  }
  return true;
}

static Terms call_indirectly(Writer *w, const Op *op, Terms arguments) {
  const Term *callee = mlir_name(w, TERM_INDEX);
  mlir_begin(w, "$v = func.constant ", callee);
  mlir_put_function_name(w, (FuncId)op->attrs.callee);
  mlir_put(w, " : ($T) -> ($T)\n", arguments, mlir_name_joined(w, op->results, op->result_count));
  Terms results = mlir_begin_with_results(w, op);
  mlir_put(w, "func.call_indirect $v($V) : ($T) -> ($T)\n", callee, arguments, arguments, results);
  return results;
}

static Terms export_call(Writer *w, const Op *op) {
  Terms arguments = mlir_plain_operands(w, op);
  for (uint32_t i = 0; i < arguments.count; i++)
    arguments.at[i] =
        mlir_cast(w, arguments.at[i],
                  op->kind == OP_EXTERN ? mlir_joined_type(w, value_type_id(w->m, op->operands[i]))
                                        : mlir_parameter_type(w, (FuncId)op->attrs.callee, i));
  if (op->kind == OP_CALL && has_only_scalars(w->m, op) &&
      mlir_choice(w, "indirect calls", 10) == 1)
    return call_indirectly(w, op, arguments);
  Terms results = mlir_begin_with_results(w, op);
  mlir_put(w, "func.call ");
  if (op->kind == OP_EXTERN)
    mlir_put_extern_name(w, op);
  else
    mlir_put_function_name(w, (FuncId)op->attrs.callee);
  mlir_put(w, "($V) : ($T) -> ($T)\n", arguments, arguments, results);
  return results;
}

// The bufferizer does not know alloca_scope, and its conversion to LLVM does not convert its
// results. Without the op, stack memory only lives longer.
static Terms export_scope(Writer *w, const Op *op) {
  for (uint32_t i = 0; i < op->result_count; i++) {
    const Type *type = value_type(w->m, op->results[i]);
    bool is_converted = type->kind != TYPE_SCALAR || type->elem == ELEM_INDEX;
    if (type->kind == TYPE_TENSOR || (w->is_runnable && is_converted))
      return export_once(w, op, "scf.execute_region", "scf.yield");
  }
  return export_once(w, op, "memref.alloca_scope", "memref.alloca_scope.return");
}

static Terms export_control(Writer *w, const Op *op) {
  switch (op->kind) {
  case OP_FOR:
    return mlir_export_for(w, op);
  case OP_WHILE:
    return mlir_export_while(w, op);
  case OP_BLOCKS:
    return mlir_export_blocks(w, op);
  case OP_IF:
    return export_if(w, op);
  case OP_SWITCH:
    return export_switch(w, op);
  case OP_FUSED:
    return export_once(w, op, "scf.execute_region", "scf.yield");
  case OP_SCOPE:
    return export_scope(w, op);
  default:
    return export_call(w, op);
  }
}

void mlir_export_op(Writer *w, const Op *op) {
  if (!kind_is_plain(op->kind)) {
    mlir_bind_all(w, op->results, export_control(w, op));
  } else if (op->kind == OP_PRINT) {
    mlir_print_cells(w, mlir_plain(w, op->operands[0]));
  } else if (op->kind == OP_ASSERT) {
    mlir_line(w, "cf.assert $v, \"$d\"", mlir_plain(w, op->operands[0]), (int64_t)op->attrs.code);
  } else if (mlir_is_scalar_op(w->m, op)) {
    mlir_export_scalar_op(w, op);
  } else if (op->kind != OP_ASSUME && !mlir_only_notes_style(w, op)) {
    const Term *result = w->style & SPELL_TOSA && mlir_tosa_has_op(w->m, op)
                             ? mlir_export_tosa_op(w, op)
                         : mlir_is_vector_op(w, op)         ? mlir_export_vector_op(w, op)
                         : kind_has(op->kind, TRAIT_MEMORY) ? mlir_export_memory_op(w, op)
                                                            : mlir_export_array_op(w, op);
    // Our rules and MLIR's do not always find the same sizes static.
    if (result)
      mlir_bind(w, op->results[0],
                mlir_cast_shape(w, result, &value_type(w->m, op->results[0])->shape));
  }
}

void mlir_export_ops(Writer *w, RegionId region) {
  FOR_OPS(id, w->m, region)
    if (id != ir_region(w->m, region)->last)
      mlir_export_op(w, ir_op(w->m, id));
}
