// The functions of passfuzz.h that ask the analyses, which are made again when edits outdate them.
#include "harness/plugin/host.h"

#include "src/analysis/purity.h"
#include "src/ir/verify.h"

// The analyses share an arena, so they are dropped together.
static void start_afresh(PfPass *p, const char *function) {
  Flaw flaw;
  if (!module_verify(p->m, p->run->scratch, &flaw))
    host_misuse(p, function,
                arena_printf(p->run->scratch, "the program is invalid here: %s", flaw.rule));
  arena_reset(p->analyses);
  p->aliases = alias_db_new(p->analyses, p->m);
  p->mover = NULL;
  p->liveness = NULL;
}

static const AliasDb *aliases(PfPass *p, const char *function) {
  if (!p->aliases)
    start_afresh(p, function);
  return p->aliases;
}

static Effects effects(PfPass *p, const char *function, PfOp op) {
  host_present_op(p, function, op);
  return effects_of(aliases(p, function), op);
}

bool pf_may_alias(PfPass *p, PfValue a, PfValue b) {
  return alias_may_alias(aliases(p, __func__), HOST_VALUE(p, a), HOST_VALUE(p, b));
}

bool pf_writes_to(PfPass *p, PfOp op, PfValue value) {
  HOST_PRESENT_OP(p, op);
  return alias_writes_to(aliases(p, __func__), op, HOST_VALUE(p, value));
}

bool pf_has_writers(PfPass *p, PfValue value) {
  return alias_has_writers(aliases(p, __func__), HOST_VALUE(p, value));
}

bool pf_identity_matters(PfPass *p, PfValue value) {
  return alias_identity_matters(aliases(p, __func__), HOST_VALUE(p, value));
}

bool pf_is_pure(PfPass *p, PfOp op) {
  return !kind_has(HOST_PRESENT_OP(p, op)->kind, TRAIT_TERMINATOR) &&
         purity_of_op(aliases(p, __func__), op);
}

bool pf_may_speculate(PfPass *p, PfOp op) {
  return !kind_has(HOST_PRESENT_OP(p, op)->kind, TRAIT_TERMINATOR) &&
         effects_may_speculate(effects(p, __func__, op));
}

bool pf_may_swap(PfPass *p, PfOp a, PfOp b) {
  return effects_may_swap(effects(p, __func__, a), effects(p, __func__, b));
}

bool pf_is_live(PfPass *p, PfValue value, PfOp at) {
  HOST_PRESENT_OP(p, at);
  if (!p->liveness || p->liveness_edit_count != p->m->edit_count) {
    start_afresh(p, __func__);
    p->liveness = liveness_new(p->analyses, p->m);
    p->liveness_edit_count = p->m->edit_count;
  }
  return liveness_is_live(p->liveness, at, HOST_VALUE(p, value));
}

static bool dry_run(PfPass *p, const char *function, PfOp op, PfOp point, bool after) {
  host_present_op(p, function, op);
  host_present_op(p, function, point);
  const AliasDb *db = aliases(p, function);
  if (!p->mover)
    p->mover = mover_new(p->analyses, p->m, db);
  return move_is_legal(p->mover, op, after ? MOVE_AFTER : MOVE_BEFORE, point);
}

bool pf_can_move(PfPass *p, PfOp op, PfOp point, bool after) {
  return dry_run(p, __func__, op, point, after);
}

bool pf_try_move(PfPass *p, PfOp op, PfOp point, bool after) {
  if (!dry_run(p, __func__, op, point, after))
    return false;
  move_commit(p->mover);
  return true;
}
