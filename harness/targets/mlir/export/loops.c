// Sequential and parallel loops.
#include "harness/targets/mlir/export/parts.h"

// A race is on memory alone, so nothing rules out that rounds depend on the order of these.
static bool has_ordered_op(const Module *m, RegionId region) {
  FOR_OPS(id, m, region) {
    const Op *op = ir_op(m, id);
    if (op->kind == OP_PRINT || op->kind == OP_ASSERT || op->kind == OP_EXTERN ||
        op->kind == OP_FREE || kind_has(op->kind, TRAIT_CALLS) ||
        op_table[op->kind].family == FAMILY_DATA)
      return true;
    for (uint32_t i = 0; i < op->region_count; i++)
      if (has_ordered_op(m, op->regions[i]))
        return true;
  }
  return false;
}

// The op that combines a carried value with a round's share, in any order; or NULL.
static const Op *reduction_of(const Module *m, const Op *loop, uint32_t index) {
  ValueId carried = ir_region(m, loop->regions[0])->params[index + 1];
  ValueId next = region_terminator(m, loop->regions[0])->operands[index];
  const Op *op = ir_op(m, value_op(m, next));
  if (!type_id_is_scalar(value_type_id(m, next)) || op->parent != loop->regions[0] ||
      !kind_has(op->kind, TRAIT_COMBINER) || value_use_count(m, carried) != 1 ||
      value_use_count(m, next) != 1 || (op->operands[0] != carried && op->operands[1] != carried))
    return NULL;
  bool rounds =
      elem_is_float((Elem)value_type_id(m, next)) && op->kind != OP_MIN && op->kind != OP_MAX;
  return rounds ? NULL : op;
}

ValueId mlir_reduced_operand(const Module *m, const Op *loop, uint32_t index) {
  const Op *op = reduction_of(m, loop, index);
  return op->operands[op->operands[0] == ir_region(m, loop->regions[0])->params[index + 1]];
}

static bool is_in_loop(const Module *m, const Op *op) {
  OpId owner = ir_region(m, op->parent)->owner;
  return owner && (ir_op(m, owner)->kind == OP_FOR || is_in_loop(m, ir_op(m, owner)));
}

LoopForm mlir_choose_loop_form(Writer *w, const Op *loop) {
  bool is_parallel = (loop->attrs.flags & FLAG_PARALLEL) && !has_ordered_op(w->m, loop->regions[0]);
  if (!is_in_loop(w->m, loop) && mlir_choice(w, "loops as linalg", 8) == 1 &&
      mlir_can_be_linalg_loop(w, loop))
    return LOOP_LINALG;
  if (mlir_can_be_affine_loop(w, loop))
    return is_parallel && !loop->result_count ? LOOP_AFFINE_PARALLEL : LOOP_AFFINE;
  for (uint32_t i = 0; i < loop->result_count; i++)
    is_parallel = is_parallel && reduction_of(w->m, loop, i);
  // The verifier refuses a parallel loop whose constant step is not positive.
  if (!is_parallel ||
      (value_op_if(w->m, loop->operands[2], OP_CONST) && const_number(w->m, loop->operands[2]) < 1))
    return LOOP_FOR;
  return !loop->result_count && value_op_if(w->m, loop->operands[1], OP_CONST) ? LOOP_FORALL
                                                                               : LOOP_PARALLEL;
}

static void put_assignments(Writer *w, Terms names, Terms values) {
  for (uint32_t i = 0; i < names.count; i++)
    mlir_put(w, i ? ", $v = $v" : "($v = $v", names.at[i], values.at[i]);
  mlir_put(w, names.count ? ")" : "");
}

static void put_range(Writer *w, const Op *op, const char *format, const Term *counter) {
  const Term *bounds[3];
  for (uint32_t i = 0; i < 3; i++)
    bounds[i] = mlir_form(w, op->operands[i], counter->elem == ELEM_INDEX);
  mlir_put(w, format, counter, bounds[0], bounds[1], bounds[2]);
}

static void export_reductions(Writer *w, const Op *loop) {
  Terms shares = mlir_terms(w, loop->result_count);
  for (uint32_t i = 0; i < shares.count; i++)
    shares.at[i] = mlir_plain(w, mlir_reduced_operand(w->m, loop, i));
  mlir_begin(w, "scf.reduce($V : $T)", shares, shares);
  for (uint32_t i = 0; i < shares.count; i++) {
    const Term *left = mlir_name(w, *shares.at[i]), *right = mlir_name(w, *left);
    mlir_put(w, i ? ", {\n" : " {\n");
    mlir_line(w, "^bb0($v: $t, $v: $t):", left, left, right, right);
    w->depth++;
    const Term *both = mlir_put_binary(w, reduction_of(w->m, loop, i)->kind, left, right);
    mlir_line(w, "scf.reduce.return $v : $t", both, both);
    w->depth--;
    mlir_begin(w, "}");
  }
  mlir_put(w, "\n");
}

static Terms export_parallel(Writer *w, const Op *op, LoopForm form) {
  Terms initial = mlir_pass_joined(w, op->operands + 3, op->result_count);
  Terms results = mlir_begin_with_results(w, op);
  const Term *counter = mlir_name(w, TERM_INDEX);
  mlir_put(w, form == LOOP_FORALL ? "scf.forall" : form == LOOP_PARALLEL ? "scf.parallel" : "");
  if (form == LOOP_AFFINE_PARALLEL)
    mlir_put_affine_range(w, op, counter);
  else
    put_range(w, op, " ($v) = ($v) to ($v) step ($v)", counter);
  mlir_put(w, results.count ? " init ($V) -> ($T)" : "", initial, results);
  mlir_open_region(w);
  mlir_bind(w, loop_counter(w->m, op), counter);
  mlir_export_ops(w, op->regions[0]);
  if (results.count)
    export_reductions(w, op);
  mlir_close_region(w);
  return results;
}

Terms mlir_export_for(Writer *w, const Op *op) {
  LoopForm form = mlir_loop_form(w, op);
  if (form == LOOP_LINALG) {
    mlir_export_linalg_loop(w, op);
    return (Terms){0};
  }
  if (form != LOOP_FOR && form != LOOP_AFFINE)
    return export_parallel(w, op, form);
  const Region *body = ir_region(w->m, op->regions[0]);
  Terms initial = mlir_pass_joined(w, op->operands + 3, op->result_count);
  Terms results = mlir_begin_with_results(w, op);
  Terms params = mlir_name_joined(w, body->params, body->param_count);
  if (w->bindings[body->params[0]].born_index)
    params.at[0] = mlir_name(w, TERM_INDEX);
  if (form == LOOP_AFFINE)
    mlir_put_affine_range(w, op, params.at[0]);
  else
    put_range(w, op, "scf.for $v = $v to $v step $v", params.at[0]);
  if (results.count) {
    mlir_put(w, " iter_args");
    put_assignments(w, (Terms){params.at + 1, results.count}, initial);
    mlir_put(w, " -> ($T)", results);
  }
  mlir_put(w, params.at[0]->elem == ELEM_INDEX ? "" : " : $t", params.at[0]);
  mlir_open_region(w);
  mlir_export_body(w, op->regions[0], params, form == LOOP_AFFINE ? "affine.yield" : "scf.yield");
  mlir_close_region(w);
  return results;
}

static void export_condition(Writer *w, RegionId region, Terms params) {
  mlir_bind_all(w, ir_region(w->m, region)->params, params);
  mlir_export_ops(w, region);
  const Op *last = region_terminator(w->m, region);
  Terms values = mlir_pass_joined(w, last->operands + 1, last->operand_count - 1);
  mlir_line(w, values.count ? "scf.condition($v) $V : $T" : "scf.condition($v)",
            mlir_plain(w, last->operands[0]), values, values);
}

Terms mlir_export_while(Writer *w, const Op *op) {
  const Region *before = ir_region(w->m, op->regions[0]), *after = ir_region(w->m, op->regions[1]);
  Terms initial = mlir_pass_joined(w, op->operands, op->operand_count);
  Terms results = mlir_begin_with_results(w, op);
  Terms params = mlir_name_joined(w, before->params, before->param_count);
  mlir_put(w, "scf.while ");
  put_assignments(w, params, initial);
  mlir_put(w, " : ($T) -> ($T)", params, results);
  mlir_open_region(w);
  export_condition(w, op->regions[0], params);
  mlir_close_region(w);
  mlir_begin(w, "do");
  mlir_open_region(w);
  params = mlir_name_joined(w, after->params, after->param_count);
  if (params.count)
    mlir_line(w, "^bb0($P):", params);
  mlir_export_body(w, op->regions[1], params, "scf.yield");
  mlir_close_region(w);
  return results;
}
