// A pass with a subtle bug: it reads a buffer once where the program read it twice.
#include <passfuzz.h>

static bool is_same_read(PfPass *p, PfOp a, PfOp b) {
  if (!pf_op_is(p, a, pf_op_name(p, b)))
    return false;
  for (uint32_t i = 0; i < pf_operand_count(p, a); i++)
    if (pf_operand(p, a, i) != pf_operand(p, b, i))
      return false;
  return true;
}

static bool may_change(PfPass *p, PfOp op, PfValue buffer) {
  if (pf_op_is(p, op, "store") || pf_op_is(p, op, "fill") || pf_op_is(p, op, "inplace"))
    return pf_operand(p, op, 0) == buffer;
  return pf_writes_to(p, op, buffer);
}

static bool visit(PfPass *p, PfOp read, void *context) {
  (void)context;
  if (!pf_op_is(p, read, "load") && !pf_op_is(p, read, "to_tensor"))
    return false;
  PfOp earlier = pf_previous_op(p, read);
  while (earlier && !is_same_read(p, earlier, read)) {
    if (may_change(p, earlier, pf_operand(p, read, 0)))
      return false;
    earlier = pf_previous_op(p, earlier);
  }
  if (!earlier || !pf_rewrite(p, "reuse-load", read))
    return false;
  pf_replace(p, read, pf_result(p, earlier, 0));
  return true;
}

static bool run(PfPass *p) {
  return pf_walk(p, visit, NULL);
}

static const char *const rewrites[] = {"reuse-load", NULL};

PASSFUZZ_PLUGIN({"reuse-loads", "Reuses the value of an earlier load", run, rewrites, NULL, false})
