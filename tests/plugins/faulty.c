// Passes that go wrong, each in its own way, on the first integer `sub` of a program.
#include <passfuzz.h>
#include <signal.h>

static bool find_sub(PfPass *p, PfOp op, void *found) {
  if (!*(PfOp *)found && pf_op_is(p, op, "sub") && pf_type_of(p, pf_result(p, op, 0)) == PF_I32)
    *(PfOp *)found = op;
  return false;
}

// 0 if there is none, or the budget has run out.
static PfOp victim(PfPass *p) {
  PfOp found = 0;
  pf_walk(p, find_sub, &found);
  return found && pf_rewrite(p, "spoil", found) ? found : 0;
}

static bool wrong(PfPass *p) {
  PfOp op = victim(p);
  if (op)
    pf_replace(p, op, pf_build_binary(p, op, "add", pf_operand(p, op, 0), pf_operand(p, op, 1)));
  return op;
}

static bool invalid(PfPass *p) {
  PfOp op = victim(p);
  if (op)
    pf_remove_operand(p, op, 1);
  return op;
}

static bool crash(PfPass *p) {
  return victim(p) && raise(SIGSEGV);
}

static bool loop(PfPass *p) {
  for (volatile PfOp op = victim(p); op;) {
  }
  return false;
}

static bool misuse(PfPass *p) {
  PfOp op = victim(p);
  if (!op)
    return false;
  PfRegion region = pf_parent_region(p, op);
  switch (pf_option(p, "how")) {
  case 0:
    return pf_operand(p, op, 2);
  case 1:
    return pf_use_count(p, 1000000);
  case 2:
    return pf_op_is(p, op, "subtract");
  case 3:
    pf_erase(p, op);
    pf_erase(p, op);
    return true;
  case 4:
    return pf_rewrite(p, "undeclared", op);
  case 5:
    return pf_build_unary(p, op, "sqrt", pf_operand(p, op, 0));
  case 6:
    pf_remove_operand(p, op, 0);
    return pf_is_pure(p, op);
  case 7:
    pf_move_before(p, op, pf_last_op(p, pf_add_region(p, op)));
    return true;
  case 8:
    return pf_make_type(p, &(PfTypeInfo){.kind = PF_TENSOR, .elem = PF_I8, .rank = 1});
  case 9:
    pf_add_param(p, region, PF_I8);
    return true;
  case 10:
    pf_erase(p, pf_last_op(p, region));
    return true;
  default:
    return true;
  }
}

static bool hoard(PfPass *p) {
  while (pf_allocate(p, (size_t)1 << 28))
    ;
  return false;
}

static const char *const rewrites[] = {"spoil", NULL};
static const PfOption options[] = {{"how", "which misuse", 0, 0, 11}, {NULL, NULL, 0, 0, 0}};

PASSFUZZ_PLUGIN({"wrong", NULL, wrong, rewrites, NULL, false},
                {"invalid", NULL, invalid, rewrites, NULL, false},
                {"crash", NULL, crash, rewrites, NULL, false},
                {"loop", NULL, loop, rewrites, NULL, false},
                {"hoard", NULL, hoard, rewrites, NULL, false},
                {"misuse", NULL, misuse, rewrites, options, false})
