// cond-motion as a whole: clean up, choose a direction for each conditional, clean up again.
#include "src/passes/builtin.h"
#include "src/passes/cond_motion/motion.h"
#include "src/passes/shared/expand.h"

static const char *const rewrites[] = {
    [MOVE_OUT] = "move-out",
    [MOVE_OUT_TUPLE] = "move-out-tuple",
    [MOVE_OUT_READ] = "move-out-read",
    [MOVE_OUT_ALL_REDUCE] = "move-out-all-reduce",
    [MOVE_IN] = "move-in",
    [MOVE_IN_READ] = "move-in-read",
    [MOVE_IN_COPY] = "move-in-copy",
    [HOIST_CONVERT] = "hoist-convert",
    [COPY_SHARED_ARM] = "copy-shared-arm",
};

static bool validate_search(const char *text, Diag *diag) {
  Search search;
  return search_parse(text, &search, diag);
}

enum { OPTION_LAYOUT_SENSITIVE, OPTION_FULL, OPTION_SEARCH };
static const PassOption options[] = {
    [OPTION_LAYOUT_SENSITIVE] = {.name = "layout-sensitive",
                                 .summary = "values in different layouts are not alike",
                                 .kind = PASS_FLAG},
    [OPTION_FULL] = {.name = "full",
                     .summary = "where nothing else moves, hoist the converts that all arms yield",
                     .kind = PASS_FLAG},
    [OPTION_SEARCH] = {.name = "search",
                       .summary = "'index,start,max,stride;...' flips decisions of the cost model",
                       .kind = PASS_TEXT,
                       .validate = validate_search,
                       .draw = search_draw},
};

enum { MAX_SHARED_ARM_OPS = 64 };

typedef struct Site {
  OpId op;
  FuncId func;
  uint32_t index, depth;
} Site;

typedef struct Motion {
  Rewriter r;
  Search search;
  VEC(Site) sites; // inner ones first, so that what leaves one may go on to leave the next
  uint32_t next_index;
} Motion;

static void find_sites(Motion *motion, FuncId func, RegionId region, uint32_t depth) {
  const Module *m = motion->r.m;
  FOR_OPS(id, m, region) {
    const Op *op = ir_op(m, id);
    bool is_conditional = op->kind == OP_IF || op->kind == OP_SWITCH;
    Site site = {id, func, motion->next_index, depth};
    motion->next_index += is_conditional;
    for (uint32_t i = 0; i < op->region_count; i++)
      find_sites(motion, func, op->regions[i], depth + 1);
    if (is_conditional && op->region_count > 1 && op->result_count)
      VEC_PUSH(motion->r.scratch, &motion->sites, site);
  }
}

// The body of the function that the arm only calls, if a copy of it fits there; else the arm.
static RegionId body_of_arm(const Module *m, const Site *site, RegionId arm) {
  const Op *call = ir_op(m, ir_region(m, arm)->first);
  if (call->kind != OP_CALL || !op_is_handed_on(m, call))
    return arm;
  const Func *callee = ir_func(m, call->attrs.callee);
  Extent extent = {0};
  bool fits = !callee->opaque && call->attrs.callee != site->func &&
              extent_add_region(m, callee->body, MAX_SHARED_ARM_OPS, &extent) &&
              nesting_fits(site->depth + 1, extent.height);
  return fits ? callee->body : arm;
}

// Others may run the same function, so an arm gets its own copy of it before it is changed.
static bool copy_shared_arms(Conditional *c) {
  const Module *m = c->r->m;
  for (uint32_t arm = 0; arm < c->op->region_count; arm++) {
    if (c->bodies[arm] == c->op->regions[arm])
      continue;
    OpId call = ir_region(m, c->op->regions[arm])->first;
    if (!rewriter_begin_copying(c->r, COPY_SHARED_ARM, call, region_op_count(m, c->bodies[arm])))
      return false;
    expand_call(c->r, call, c->bodies[arm]);
  }
  return true;
}

static void move_at(Motion *motion, const Site *site) {
  Rewriter *r = &motion->r;
  const PassOptionValue *given = r->run->options;
  Flow flows[2];
  flows_of(r->m, site->op, flows);
  const Op *op = ir_op(r->m, site->op);
  RegionId *bodies = ARENA_ARRAY(r->scratch, RegionId, op->region_count);
  bool has_shared_arm = false;
  for (uint32_t arm = 0; arm < op->region_count; arm++) {
    bodies[arm] = body_of_arm(r->m, site, op->regions[arm]);
    has_shared_arm |= bodies[arm] != op->regions[arm];
  }
  Conditional c = {r,
                   flows[0],
                   op,
                   bodies,
                   model_new(r->m, r->scratch, &motion->search, site->index),
                   given[OPTION_LAYOUT_SENSITIVE].number};

  OutPlan out;
  InPlan in;
  motion_plan_out(&c, &out);
  motion_plan_in(&c, &in);
  if (has_shared_arm) {
    if (!(out.plan.moves || in.plan.moves) || !copy_shared_arms(&c))
      return;
    c.bodies = op->regions;
    motion_plan_out(&c, &out);
    motion_plan_in(&c, &in);
  }
  if (out.plan.moves && out.plan.benefit >= in.plan.benefit)
    motion_move_out(&c, &out);
  else if (in.plan.moves)
    motion_move_in(&c, &in);
  else if (given[OPTION_FULL].number)
    motion_hoist_converts(&c);
}

static bool run_cond_motion(PassRun *run) {
  bool cleaned = pass_run_nested(run, &pass_cse);
  cleaned |= pass_run_nested(run, &pass_dce);

  Motion motion = {.r = rewriter_new(run)};
  search_parse(run->options[OPTION_SEARCH].text, &motion.search, run->diag);
  FOR_FUNCS(func, run->module)
    if (!ir_func(run->module, func)->opaque)
      find_sites(&motion, func, ir_func(run->module, func)->body, 0);
  for (uint32_t i = 0; i < motion.sites.count; i++)
    move_at(&motion, &motion.sites.at[i]);
  if (!rewriter_finish(&motion.r))
    return cleaned;

  pass_run_nested(run, &pass_dce);
  if (pass_run_nested(run, &pass_tuple_simplify))
    pass_run_nested(run, &pass_dce);
  return true;
}

const Pass pass_cond_motion = {
    .name = "cond-motion",
    .summary = "Moves ops out of or into the arms of an if or switch, by a cost model",
    .run = run_cond_motion,
    .options = options,
    .option_count = COUNT_OF(options),
    .rewrites = rewrites,
    .rewrite_count = COUNT_OF(rewrites),
};
