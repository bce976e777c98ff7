// Gathers the constants of each function and closure at its start, one of each. A buffer made from
// a constant counts as one if nothing writes it or sees which it is.
#include "src/analysis/effects.h"
#include "src/ir/edit.h"
#include "src/passes/builtin.h"
#include "src/passes/twins.h"

enum { HOIST_CONSTANT, MERGE_CONSTANT, HOIST_BUFFER, MERGE_BUFFER };

static const char *const rewrites[] = {
    [HOIST_CONSTANT] = "hoist-constant",
    [MERGE_CONSTANT] = "merge-constant",
    [HOIST_BUFFER] = "hoist-buffer",
    [MERGE_BUFFER] = "merge-buffer",
};

typedef struct Pool {
  PassRun *run;
  Module *m;
  const AliasDb *db; // built when the first buffer needs it
  TwinTable twins;
  IdVec bodies; // yet to be pooled
  RegionId body;
  OpId end; // the first op after the pool
} Pool;

static bool is_constant_buffer(Pool *pool, OpId id, const Op *op) {
  if (op->kind != OP_ALLOC && op->kind != OP_TO_BUFFER)
    return false;
  const Op *contents = value_op_if(pool->m, op->operands[0], OP_CONST);
  if (!contents || contents->parent != pool->body ||
      !op_is_before(pool->m, value_op(pool->m, op->operands[0]), pool->end) ||
      !effects_is_cheap(pool->m, op))
    return false;
  if (!pool->db)
    pool->db = alias_db_new(pool->run->scratch, pool->m);
  return effects_may_share(pool->db, id);
}

static void add_to_pool(Pool *pool, OpId id, const Op *op) {
  bool is_buffer = op->kind != OP_CONST;
  Twin *slot = twins_find(&pool->twins, id);
  if (slot->op && ir_op(pool->m, slot->op)->parent == pool->body) {
    if (!pass_rewrite(pool->run, is_buffer ? MERGE_BUFFER : MERGE_CONSTANT, id))
      return;
    if (id == pool->end)
      pool->end = op->next;
    op_replace(pool->m, id, ir_op(pool->m, slot->op)->results);
  } else if (id == pool->end) {
    pool->end = op->next;
    slot->op = id;
  } else if (pass_rewrite(pool->run, is_buffer ? HOIST_BUFFER : HOIST_CONSTANT, id)) {
    Builder at = builder_before(pool->m, pool->end);
    op_move(&at, id);
    slot->op = id;
  }
}

static void visit_region(Pool *pool, RegionId region) {
  FOR_OPS_SAFE(id, pool->m, region) {
    const Op *op = ir_op(pool->m, id);
    if (op->kind == OP_CONST || is_constant_buffer(pool, id, op))
      add_to_pool(pool, id, op);
    else if (op->kind == OP_CLOSURE)
      VEC_PUSH(pool->run->scratch, &pool->bodies, op->regions[0]);
    else
      for (uint32_t r = 0; r < op->region_count; r++)
        visit_region(pool, op->regions[r]);
  }
}

static bool run_const_pool(PassRun *run) {
  Module *m = run->module;
  uint64_t rewrites_before = run->budget->used;
  Pool pool = {.run = run, .m = m, .twins = twins_new(run->scratch, m)};
  FOR_OPEN_BODIES(body, m)
    VEC_PUSH(run->scratch, &pool.bodies, body);
  while (pool.bodies.count) {
    pool.body = VEC_POP(&pool.bodies);
    pool.end = ir_region(m, pool.body)->first;
    visit_region(&pool, pool.body);
  }
  return run->budget->used != rewrites_before;
}

const Pass pass_const_pool = {
    .name = "const-pool",
    .summary = "Keeps one copy of each constant, at the start of its function",
    .run = run_const_pool,
    .rewrites = rewrites,
    .rewrite_count = COUNT_OF(rewrites),
};
