// fuse: gathers element-wise ops on arrays into `fused` regions, each of which may end in a concat.
#include "src/passes/builtin.h"
#include "src/passes/shared/cluster.h"

enum { FUSE_CONCAT = CLUSTER_REWRITE_COUNT, MERGE_REGIONS };
static const char *const rewrites[] = {
    [CLUSTER_PRODUCER] = "fuse-producer", [CLUSTER_SHARED_PRODUCER] = "fuse-shared-producer",
    [CLUSTER_CARRYING] = "fuse-carrying", [FUSE_CONCAT] = "fuse-into-concat",
    [MERGE_REGIONS] = "merge-regions",
};

enum { OPTION_SIZE };
static const PassOption options[] = {
    [OPTION_SIZE] = {.name = "size",
                     .summary = "the most ops in one region",
                     .kind = PASS_NUMBER,
                     .initial = 32,
                     .least = 2,
                     .most = 64},
};

typedef struct Fuser {
  Rewriter r;
  ClusterRules rules;
  IdVec made;
} Fuser;

// 0 if the region is empty.
static OpId last_fused_op(const Module *m, const Op *fused) {
  return region_terminator(m, fused->regions[0])->previous;
}

// A concat must stay the last op of its region, so nothing that holds one joins a later op.
static bool may_join(const Module *m, const Op *op) {
  if (op->kind == OP_FUSED)
    return last_fused_op(m, op) && ir_op(m, last_fused_op(m, op))->kind != OP_CONCAT;
  return op_table[op->kind].family == FAMILY_ELEMENTWISE && op->kind != OP_CONST &&
         type_is_array(value_type(m, op->results[0]));
}

static bool may_start(const Module *m, const Op *op) {
  return op->kind == OP_FUSED ? last_fused_op(m, op) : op->kind == OP_CONCAT || may_join(m, op);
}

static uint32_t name_rewrite(const Op *producer, const Op *last, ClusterRewrite usual) {
  if (producer->kind == OP_FUSED)
    return MERGE_REGIONS;
  return last->kind == OP_CONCAT ? FUSE_CONCAT : usual;
}

static void fuse_region(void *context, RegionId region, uint32_t depth) {
  Fuser *fuser = context;
  if (nesting_fits(depth, 1))
    cluster_region(&fuser->r, &fuser->rules, region, &fuser->made);
}

static bool run_fuse(PassRun *run) {
  Fuser fuser = {.r = rewriter_new(run),
                 .rules = {may_start, may_join, name_rewrite, run->options[OPTION_SIZE].number}};
  rewriter_walk(&fuser.r, fuse_region, &fuser);
  return rewriter_finish(&fuser.r);
}

const Pass pass_fuse = {
    .name = "fuse",
    .summary = "Gathers element-wise ops on arrays into fused regions",
    .run = run_fuse,
    .options = options,
    .option_count = COUNT_OF(options),
    .rewrites = rewrites,
    .rewrite_count = COUNT_OF(rewrites),
};
