// Common subexpression elimination: an op gives way to a twin that has surely run before it.
// Needs the alias database, and keeps it valid.
#include "src/analysis/effects.h"
#include "src/ir/edit.h"
#include "src/passes/builtin.h"
#include "src/passes/twins.h"

enum {
  CONSTANT,
  PURE_OP,
  COMMUTED,
  VIEW,
  READ,
  ALLOCATION,
  CHECK,
  COLLECTIVE,
  CALL,
  APPLY,
  BRANCH,
  LOOP,
  FUSED
};

static const char *const rewrites[] = {
    [CONSTANT] = "constant",
    [PURE_OP] = "pure-op",
    [COMMUTED] = "commuted-op",
    [VIEW] = "view",
    [READ] = "read",
    [ALLOCATION] = "allocation",
    [CHECK] = "trapping-op",
    [COLLECTIVE] = "all-reduce",
    [CALL] = "call",
    [APPLY] = "apply",
    [BRANCH] = "branch",
    [LOOP] = "loop",
    [FUSED] = "fused-region",
};

// When each bit of a StorageMask was last written.
typedef struct WriteTimes {
  uint32_t of_bit[64];
} WriteTimes;

typedef struct Cse {
  PassRun *run;
  Module *m;
  const AliasDb *db;
  TwinTable twins;
  Twin *last_by_operand; // by ValueId, as is the next
  ValueId *counterparts;
  bool *open; // by RegionId: the walk is inside it
  uint32_t clock;
  uint32_t frame_start; // a closure runs later, when nothing read before it holds any more
  WriteTimes written;
} Cse;

static void note_writes(Cse *cse, StorageMask writes) {
  for (; writes; writes &= writes - 1)
    cse->written.of_bit[__builtin_ctzll(writes)] = cse->clock;
}

static bool is_unwritten_since(const Cse *cse, StorageMask reads, uint32_t time) {
  if (reads && time <= cse->frame_start)
    return false;
  for (; reads; reads &= reads - 1)
    if (cse->written.of_bit[__builtin_ctzll(reads)] >= time)
      return false;
  return true;
}

static uint32_t rewrite_for(const Module *m, const Op *op, const Op *twin, Effects effects) {
  if (op->kind == OP_CONST)
    return CONSTANT;
  if (op->region_count)
    return op->kind == OP_FUSED ? FUSED : kind_has(op->kind, TRAIT_LOOP) ? LOOP : BRANCH;
  if (kind_has(op->kind, TRAIT_CALLS))
    return op->kind == OP_CALL ? CALL : APPLY;
  if (effects.flags & EFFECT_ALLOCATES)
    return ALLOCATION;
  if (effects.flags & EFFECT_TRAPS)
    return CHECK;
  if (effects.flags & EFFECT_CONVERGENT)
    return COLLECTIVE;
  if (kind_has(op->kind, TRAIT_VIEWS))
    return VIEW;
  if (kind_has(op->kind, TRAIT_READS) && value_type(m, op->operands[0])->holds_mutable)
    return READ;
  return op->operand_count && op->operands[0] != twin->operands[0] ? COMMUTED : PURE_OP;
}

static bool results_are_written(const Cse *cse, const Op *op) {
  for (uint32_t i = 0; i < op->result_count; i++)
    if (alias_has_writers(cse->db, op->results[i]))
      return true;
  return false;
}

// An op with regions is compared only with the last one that had the same first operand.
static Twin *find_slot(Cse *cse, OpId id, const Op *op) {
  if (!op->region_count)
    return twins_find(&cse->twins, id);
  if (!cse->last_by_operand) {
    cse->last_by_operand = ARENA_ZEROED(cse->run->scratch, Twin, ir_value_limit(cse->m));
    cse->counterparts = ARENA_ZEROED(cse->run->scratch, ValueId, ir_value_limit(cse->m));
  }
  return &cse->last_by_operand[op->operand_count ? op->operands[0] : 0];
}

// An allocation that the caller sees may stand in for one that it does not, but not the reverse.
static void try_merge(Cse *cse, OpId id, const Op *op, Effects effects) {
  bool allocates = effects.flags & EFFECT_ALLOCATES;
  if (effects.writes || (effects.flags & EFFECT_ORDERED) ||
      (allocates && results_are_written(cse, op)))
    return;
  Twin *slot = find_slot(cse, id, op);
  const Op *twin = slot->op ? ir_op(cse->m, slot->op) : NULL;
  if (!twin || !cse->open[twin->parent] || !is_unwritten_since(cse, effects.reads, slot->time) ||
      (op->region_count && !twins_match_throughout(cse->m, slot->op, id, cse->counterparts))) {
    slot->op = id;
    slot->time = cse->clock;
  } else if ((!allocates || effects_may_share(cse->db, id)) &&
             pass_rewrite(cse->run, rewrite_for(cse->m, op, twin, effects), id)) {
    op_replace(cse->m, id, twin->results);
  }
}

static void visit_region(Cse *cse, RegionId region);

// What one arm writes, the others do not see; what a loop writes, all of it may see.
static void visit_regions(Cse *cse, const Op *op, StorageMask writes) {
  if (kind_has(op->kind, TRAIT_LOOP))
    note_writes(cse, writes);
  uint32_t frame_start = cse->frame_start;
  if (op->kind == OP_CLOSURE)
    cse->frame_start = cse->clock;
  bool restores = writes || op->kind == OP_CLOSURE;
  WriteTimes before;
  if (restores)
    before = cse->written;
  for (uint32_t r = 0; r < op->region_count; r++) {
    visit_region(cse, op->regions[r]);
    if (restores)
      cse->written = before;
  }
  cse->frame_start = frame_start;
}

static void visit_region(Cse *cse, RegionId region) {
  cse->open[region] = true;
  FOR_OPS_SAFE(id, cse->m, region) {
    const Op *op = ir_op(cse->m, id);
    Effects effects = effects_of(cse->db, id);
    if (op->region_count)
      visit_regions(cse, op, effects.writes);
    cse->clock++;
    note_writes(cse, effects.writes);
    if (op->next && op->kind != OP_CLOSURE)
      try_merge(cse, id, op, effects);
  }
  cse->open[region] = false;
}

static bool run_cse(PassRun *run) {
  Module *m = run->module;
  uint64_t rewrites_before = run->budget->used;
  Cse cse = {.run = run, .m = m, .db = alias_db_new(run->scratch, m)};
  cse.twins = twins_new(run->scratch, m);
  cse.open = ARENA_ZEROED(run->scratch, bool, ir_region_limit(m));
  FOR_OPEN_BODIES(body, m)
    visit_region(&cse, body);
  return run->budget->used != rewrites_before;
}

const Pass pass_cse = {
    .name = "cse",
    .summary = "Reuses the result of an equal op that has run before, with no write between",
    .run = run_cse,
    .rewrites = rewrites,
    .rewrite_count = COUNT_OF(rewrites),
};
