// Sound passes that between them call the parts of passfuzz.h that the examples do not.
#include <passfuzz.h>
#include <string.h>

static bool is_fused(PfPass *p, PfOp op) {
  return pf_op_is(p, pf_region_owner(p, pf_parent_region(p, op)), "fused");
}

static PfType remade_type(PfPass *p, PfValue value) {
  PfTypeInfo info = pf_type_info(p, pf_type_of(p, value));
  return info.kind == PF_SUM ? pf_type_of(p, value) : pf_make_type(p, &info);
}

static PfValue remade_const(PfPass *p, PfOp op, PfValue value) {
  int64_t whole;
  double real;
  if (pf_as_int(p, value, &whole))
    return pf_build_int(p, op, remade_type(p, value), whole);
  if (pf_as_float(p, value, &real))
    return pf_build_float(p, op, remade_type(p, value), real);
  return pf_build_cells(p, op, remade_type(p, value), pf_const_cells(p, value));
}

// Makes each op anew from what the interface tells of it.
static bool rebuild(PfPass *p, PfOp op, void *context) {
  (void)context;
  if (!pf_next_op(p, op) || is_fused(p, op) || !pf_rewrite(p, "rebuild", op))
    return false;
  if (pf_op_is(p, op, "const")) {
    pf_replace(p, op, remade_const(p, op, pf_result(p, op, 0)));
    return true;
  }
  PfOp copy;
  if (pf_region_count(p, op)) {
    copy = pf_clone(p, op, op);
  } else {
    uint32_t count = pf_operand_count(p, op);
    PfValue *operands = pf_allocate(p, count * sizeof *operands);
    for (uint32_t i = 0; i < count; i++)
      operands[i] = pf_operand(p, op, i);
    PfAttrs attrs = pf_attrs(p, op);
    PfType first = pf_result_count(p, op) ? remade_type(p, pf_result(p, op, 0)) : 0;
    copy = pf_build(p, op, pf_op_name(p, op), first, operands, count, &attrs);
    for (uint32_t i = 1; i < pf_result_count(p, op); i++)
      pf_add_result(p, copy, remade_type(p, pf_result(p, op, i)));
  }
  for (uint32_t i = 0; i < pf_result_count(p, op); i++)
    pf_replace_uses(p, pf_result(p, op, i), pf_result(p, copy, i));
  pf_erase(p, op);
  return true;
}

// A function with a spare parameter, which is then removed.
static void outline_neg(PfPass *p, PfOp op) {
  PfValue x = pf_operand(p, op, 0);
  PfType type = pf_type_of(p, x);
  PfFunc func = pf_add_func(p, "negate", &type, 1);
  PfRegion body = pf_func_body(p, func);
  pf_add_param(p, body, PF_BOOL);
  pf_add_param(p, body, type);
  pf_remove_param(p, body, 0);
  PfValue param = pf_param(p, body, pf_param_count(p, body) - 1);
  pf_add_operand(p, pf_first_op(p, body), param);
  PfOp last = pf_last_op(p, body);
  pf_set_operand(p, last, 0, pf_build_unary(p, last, "neg", param));
  PfOp call = pf_build(p, op, "call", type, &x, 1, &(PfAttrs){.number = func});
  pf_replace(p, op, pf_result(p, call, 0));
  pf_erase_func(p, pf_add_func(p, pf_func_name(p, pf_next_func(p, 0)), NULL, 0));
}

// Into an `if` that is always taken, and out again.
static void wrap_and_unwrap(PfPass *p, PfOp op) {
  PfValue always = pf_build_int(p, op, PF_BOOL, 1);
  PfOp branch = pf_build(p, op, "if", PF_I8, &always, 1, NULL);
  pf_remove_result(p, branch, 0);
  pf_move_before(p, op, pf_last_op(p, pf_add_region(p, branch)));
  pf_replace_by_region(p, branch, 0, NULL);
}

static bool restructure(PfPass *p, PfOp op, void *context) {
  (void)context;
  bool is_neg = pf_op_is(p, op, "neg") && !is_fused(p, op);
  if (!(is_neg || pf_op_is(p, op, "print")) || !pf_rewrite(p, "restructure", op))
    return false;
  (is_neg ? outline_neg : wrap_and_unwrap)(p, op);
  return true;
}

// Each of these leans on one analysis alone, so a wrong answer would change the program's results.
static bool use_analyses(PfPass *p, PfOp op, void *context) {
  (void)context;
  PfOp next = pf_next_op(p, op);
  if (!next || is_fused(p, op))
    return false;
  if (pf_op_is(p, op, "copy") && !pf_has_writers(p, pf_operand(p, op, 0)) &&
      !pf_identity_matters(p, pf_result(p, op, 0)) && pf_rewrite(p, "drop-copy", op)) {
    pf_replace(p, op, pf_operand(p, op, 0));
    return true;
  }
  if (pf_result_count(p, op) == 1 && pf_may_speculate(p, op) &&
      !pf_is_live(p, pf_result(p, op, 0), next) && pf_rewrite(p, "drop-dead", op)) {
    pf_erase(p, op);
    return true;
  }
  bool apart = pf_op_is(p, op, "store") && pf_op_is(p, next, "load") &&
               !pf_may_alias(p, pf_operand(p, op, 0), pf_operand(p, next, 0));
  bool free = !pf_result_count(p, op) && pf_next_op(p, next) && pf_may_swap(p, op, next);
  if (!(apart || free) || !pf_rewrite(p, "swap", op))
    return false;
  pf_move_before(p, next, op);
  return true;
}

static bool run_rebuild(PfPass *p) {
  return strstr(pf_program_text(p), "func @main(") && pf_walk(p, rebuild, NULL);
}

static bool run_restructure(PfPass *p) {
  return pf_walk(p, restructure, NULL);
}

static bool run_analyses(PfPass *p) {
  return pf_walk(p, use_analyses, NULL);
}

PASSFUZZ_PLUGIN({"rebuild", NULL, run_rebuild, (const char *const[]){"rebuild", NULL}, NULL, false},
                {"restructure", NULL, run_restructure, (const char *const[]){"restructure", NULL},
                 NULL, false},
                {"analyses", NULL, run_analyses,
                 (const char *const[]){"drop-copy", "drop-dead", "swap", NULL}, NULL, false})
