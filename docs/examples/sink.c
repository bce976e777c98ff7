// A sound pass: erases pure ops that are unused, and moves each op with one user down next to it.
#include <passfuzz.h>

static bool is_unused(PfPass *p, PfOp op) {
  for (uint32_t i = 0; i < pf_result_count(p, op); i++)
    if (pf_use_count(p, pf_result(p, op, i)))
      return false;
  return true;
}

static bool visit(PfPass *p, PfOp op, void *context) {
  (void)context;
  if (is_unused(p, op)) {
    if (!pf_is_pure(p, op) || !pf_rewrite(p, "erase-unused", op))
      return false;
    pf_erase(p, op);
    return true;
  }
  if (pf_result_count(p, op) != 1 || pf_use_count(p, pf_result(p, op, 0)) != 1)
    return false;
  // A concat must stay the last op of a fused region.
  if (pf_op_is(p, pf_region_owner(p, pf_parent_region(p, op)), "fused"))
    return false;
  PfOp user = pf_users(p, pf_result(p, op, 0))[0];
  return pf_next_op(p, op) != user && pf_can_move(p, op, user, false) &&
         pf_rewrite(p, "sink-to-user", op) && pf_try_move(p, op, user, false);
}

static bool run(PfPass *p) {
  return pf_walk(p, visit, NULL);
}

static const char *const rewrites[] = {"erase-unused", "sink-to-user", NULL};

PASSFUZZ_PLUGIN({"sink", "Moves ops down to their one user", run, rewrites, NULL, false})
