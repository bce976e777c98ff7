// Loop-invariant code motion. One walk takes each op straight to the outermost loop that it may
// leave. Needs the alias database, and keeps it valid.
#include "src/analysis/effects.h"
#include "src/ir/edit.h"
#include "src/passes/builtin.h"

enum { CONSTANT, PURE_OP, READ, ALLOCATION, CALL, REGION_OP, OUT_OF_BRANCH, FIRST_TRIP };

static const char *const rewrites[] = {
    [CONSTANT] = "hoist-constant",
    [PURE_OP] = "hoist-pure-op",
    [READ] = "hoist-read",
    [ALLOCATION] = "hoist-allocation",
    [CALL] = "hoist-call",
    [REGION_OP] = "hoist-region-op",
    [OUT_OF_BRANCH] = "hoist-out-of-branch",
    [FIRST_TRIP] = "hoist-from-first-trip",
};

// Bit k stands for a use of a value from k regions further out; the last bit for any beyond.
typedef uint64_t UseDistances;
enum { FARTHEST = 63 };

// A region that the walk is in.
typedef struct Level {
  struct Level *outer;
  OpId owner;
  uint32_t depth;
  bool in_loop;       // of this frame; nothing leaves a closure or a fused region
  bool is_loop;       // the owner is a loop
  bool surely_runs;   // whenever the loop is reached
  StorageMask writes; // of the loop
  Effects so_far;     // of the ops that stay
  UseDistances uses;
} Level;

typedef struct Licm {
  PassRun *run;
  Module *m;
  const AliasDb *db; // built at the first loop
  uint32_t *depths;  // by RegionId
} Licm;

static UseDistances seen_from_outside(UseDistances uses, uint32_t levels) {
  UseDistances beyond = uses >> FARTHEST ? ~(UseDistances)0 << (FARTHEST - levels) : 0;
  return uses >> levels | beyond;
}

static bool surely_runs(const Module *m, const Op *loop, uint32_t region_index) {
  if (loop->kind == OP_WHILE)
    return region_index == 0;
  const Op *lower = value_op_if(m, loop->operands[0], OP_CONST);
  const Op *upper = value_op_if(m, loop->operands[1], OP_CONST);
  const Op *step = value_op_if(m, loop->operands[2], OP_CONST);
  return lower && upper && step && (int64_t)lower->attrs.cell < (int64_t)upper->attrs.cell &&
         (int64_t)step->attrs.cell >= 1;
}

static uint32_t rewrite_for(const Op *op, Effects effects) {
  if (op->region_count)
    return REGION_OP;
  if (kind_has(op->kind, TRAIT_CALLS))
    return CALL;
  if (effects.flags & EFFECT_ALLOCATES)
    return ALLOCATION;
  if (effects.reads)
    return READ;
  return op->kind == OP_CONST ? CONSTANT : PURE_OP;
}

// Returns the level that the op is in afterwards.
static Level *hoist(Licm *licm, Level *home, OpId id, UseDistances uses) {
  const Op *op = ir_op(licm->m, id);
  Effects effects = effects_of(licm->db, id);
  uint32_t room = (uint32_t)__builtin_ctzll(uses | 1ULL << FARTHEST);
  Level *left = NULL;
  uint32_t rewrite = rewrite_for(op, effects);
  if (!room || !effects_may_share(licm->db, id)) {
    // It stays.
  } else if (effects_may_speculate(effects) && effects_is_cheap(licm->m, op)) {
    for (Level *level = home; room-- && level->in_loop && !(level->writes & effects.reads);
         level = level->outer)
      if (level->is_loop)
        left = level;
    if (!home->is_loop && op->kind != OP_CONST)
      rewrite = OUT_OF_BRANCH;
  } else if (home->surely_runs && !(home->writes & effects.reads) &&
             effects_may_swap(effects, home->so_far)) {
    left = home;
    rewrite = FIRST_TRIP;
  }

  Level *level = home;
  if (left && pass_rewrite(licm->run, rewrite, id)) {
    Builder at = builder_before(licm->m, left->owner);
    op_move(&at, id);
    level = left->outer;
  }
  level->so_far = effects_join(level->so_far, effects);
  return level;
}

static void visit_region(Licm *licm, Level *level, RegionId region);

static UseDistances visit_regions(Licm *licm, Level *outer, OpId id, const Op *op) {
  bool is_loop = kind_has(op->kind, TRAIT_LOOP);
  if (is_loop && !licm->db)
    licm->db = alias_db_new(licm->run->scratch, licm->m);
  StorageMask writes = is_loop ? effects_of(licm->db, id).writes : 0;
  UseDistances uses = 0;
  for (uint32_t r = 0; r < op->region_count; r++) {
    Level inner = {
        .outer = outer,
        .owner = id,
        .depth = outer->depth + 1,
        .in_loop = is_loop || (outer->in_loop && kind_has(op->kind, TRAIT_BRANCH)),
        .is_loop = is_loop,
        .surely_runs = is_loop && surely_runs(licm->m, op, r),
        .writes = writes,
    };
    visit_region(licm, &inner, op->regions[r]);
    uses |= seen_from_outside(inner.uses, 1);
  }
  return uses;
}

static void visit_region(Licm *licm, Level *level, RegionId region) {
  licm->depths[region] = level->depth;
  FOR_OPS_SAFE(id, licm->m, region) {
    const Op *op = ir_op(licm->m, id);
    UseDistances uses = op->region_count ? visit_regions(licm, level, id, op) : 0;
    if (!licm->db)
      continue;
    for (uint32_t i = 0; i < op->operand_count; i++) {
      uint32_t distance = level->depth - licm->depths[value_region(licm->m, op->operands[i])];
      uses |= 1ULL << min_u64(distance, FARTHEST);
    }
    Level *after = level->in_loop && op->next ? hoist(licm, level, id, uses) : level;
    after->uses |= seen_from_outside(uses, level->depth - after->depth);
  }
}

static bool run_licm(PassRun *run) {
  Module *m = run->module;
  uint64_t rewrites_before = run->budget->used;
  Licm licm = {run, m, NULL, ARENA_ARRAY(run->scratch, uint32_t, ir_region_limit(m))};
  FOR_FUNCS(func, m) {
    Level top = {0};
    if (!ir_func(m, func)->opaque)
      visit_region(&licm, &top, ir_func(m, func)->body);
  }
  return run->budget->used != rewrites_before;
}

const Pass pass_licm = {
    .name = "licm",
    .summary = "Moves what is the same in every iteration out of loops",
    .run = run_licm,
    .rewrites = rewrites,
    .rewrite_count = COUNT_OF(rewrites),
};
