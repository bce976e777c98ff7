// Makes random legal moves. It improves nothing: it tests the move logic and the effects behind it.
#include "src/analysis/move.h"
#include "src/passes/builtin.h"

enum { OPTION_SEED };
enum { UP, DOWN, UP_CARRYING, DOWN_CARRYING, UP_SPLITTING, DOWN_SPLITTING };

static const char *const rewrites[] = {
    [UP] = "move-up",
    [DOWN] = "move-down",
    [UP_CARRYING] = "carry-up",
    [DOWN_CARRYING] = "carry-down",
    [UP_SPLITTING] = "split-up",
    [DOWN_SPLITTING] = "split-down",
};

static const PassOption options[] = {
    [OPTION_SEED] = {"seed", "chooses the moves", PASS_NUMBER, .least = 0, .most = INT32_MAX},
};

// An op with effects is where the logic can go wrong, so it is tried more often.
enum { PLAIN_OP_PERCENT = 10, EFFECT_OP_PERCENT = 50, NEAR = 6, FAR = 24, FAR_PERCENT = 20 };

typedef struct Shuffle {
  PassRun *run;
  Module *m;
  const AliasDb *db;
  Mover *mover;
  Rng rng;
  IdVec ops;
} Shuffle;

// The op that nothing may pass or disturb: the terminator, or before it a call that may be a tail
// call, or the `concat` that ends a fused region.
static OpId fixed_end(const Module *m, RegionId region) {
  OpId terminator = ir_region(m, region)->last, last = ir_op(m, terminator)->previous;
  OpId owner = ir_region(m, region)->owner;
  if (!last)
    return terminator;
  OpKind kind = ir_op(m, last)->kind;
  if (owner && ir_op(m, owner)->kind == OP_FUSED)
    return kind == OP_CONCAT ? last : terminator;
  return kind_has(kind, TRAIT_CALLS | TRAIT_BRANCH) && op_is_handed_on(m, ir_op(m, last))
             ? last
             : terminator;
}

static void try_move(Shuffle *s, OpId op, OpId end) {
  bool down = rng_percent(&s->rng, 50);
  MoveSide side = rng_percent(&s->rng, 50) ? MOVE_BEFORE : MOVE_AFTER;
  uint32_t reach = rng_percent(&s->rng, FAR_PERCENT) ? FAR : NEAR;
  uint32_t wanted = 1 + rng_below(&s->rng, reach), distance = 0;
  OpId point = op;
  for (; distance < wanted; distance++) {
    OpId next = down ? ir_op(s->m, point)->next : ir_op(s->m, point)->previous;
    if (!next || next == end)
      break;
    point = next;
  }
  bool splits = down == (side == MOVE_BEFORE);
  if (distance <= splits || !move_is_legal(s->mover, op, side, point))
    return;
  uint32_t rewrite = !move_carried_count(s->mover) ? UP : splits ? UP_SPLITTING : UP_CARRYING;
  if (pass_rewrite(s->run, rewrite + down, op))
    move_commit(s->mover);
}

static void shuffle_region(Shuffle *s, RegionId region) {
  OpId end = fixed_end(s->m, region);
  s->ops.count = 0;
  for (OpId op = ir_region(s->m, region)->first; op != end; op = ir_op(s->m, op)->next) {
    Effects effects = effects_of(s->db, op);
    bool has_effects = effects.reads || !effects_may_speculate(effects);
    if (rng_percent(&s->rng, has_effects ? EFFECT_OP_PERCENT : PLAIN_OP_PERCENT))
      VEC_PUSH(s->run->scratch, &s->ops, op);
  }
  for (uint32_t i = 0; i < s->ops.count; i++)
    try_move(s, s->ops.at[i], end);
  FOR_OPS(id, s->m, region) {
    const Op *op = ir_op(s->m, id);
    for (uint32_t r = 0; r < op->region_count; r++)
      shuffle_region(s, op->regions[r]);
  }
}

static bool run_shuffle(PassRun *run) {
  Module *m = run->module;
  uint64_t rewrites_before = run->budget->used;
  Shuffle s = {.run = run, .m = m, .db = alias_db_new(run->scratch, m)};
  s.mover = mover_new(run->scratch, m, s.db);
  s.rng = rng_seeded(run->options[OPTION_SEED].number);
  FOR_OPEN_BODIES(body, m)
    shuffle_region(&s, body);
  return run->budget->used != rewrites_before;
}

const Pass pass_shuffle = {
    .name = "shuffle",
    .summary = "Reorders ops by random legal moves",
    .run = run_shuffle,
    .options = options,
    .option_count = COUNT_OF(options),
    .rewrites = rewrites,
    .rewrite_count = COUNT_OF(rewrites),
};
