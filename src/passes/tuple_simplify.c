// tuple-simplify: takes tuples apart where they are built, and passes their items through branches
// and loops one by one. A tuple has no identity, so an equal one may always stand for it.
#include "src/passes/builtin.h"
#include "src/passes/shared/flow.h"

enum { PROJECT_TUPLE, REBUILT_TUPLE, SPLIT_BRANCH, SPLIT_LOOP };
static const char *const rewrites[] = {
    [PROJECT_TUPLE] = "project-tuple",
    [REBUILT_TUPLE] = "rebuilt-tuple",
    [SPLIT_BRANCH] = "split-branch-tuple",
    [SPLIT_LOOP] = "split-loop-tuple",
};

enum { MAX_SPLIT_ITEMS = 32 };

static void fold_projection(Rewriter *r, OpId id) {
  const Op *project = ir_op(r->m, id);
  const Op *tuple = value_op_if(r->m, project->operands[0], OP_TUPLE);
  if (tuple && rewriter_begin(r, PROJECT_TUPLE, id))
    rewriter_replace(r, id, tuple->operands[project->attrs.index]);
}

static void fold_rebuilt_tuple(Rewriter *r, OpId id) {
  const Op *tuple = ir_op(r->m, id);
  ValueId whole = 0;
  for (uint32_t i = 0; i < tuple->operand_count; i++) {
    const Op *project = value_op_if(r->m, tuple->operands[i], OP_PROJECT);
    if (!project || project->attrs.index != i || (whole && project->operands[0] != whole))
      return;
    whole = project->operands[0];
  }
  if (whole && value_type_id(r->m, whole) == value_type_id(r->m, tuple->results[0]) &&
      rewriter_begin(r, REBUILT_TUPLE, id))
    rewriter_replace(r, id, whole);
}

static ValueId item_before(Module *m, OpId user, ValueId whole, uint32_t index) {
  const Op *tuple = value_op_if(m, whole, OP_TUPLE);
  if (tuple)
    return tuple->operands[index];
  Builder at = builder_before(m, user);
  return build_value(&at, OP_PROJECT, value_type(m, whole)->members[index], &whole, 1,
                     &(Attrs){.index = index});
}

static ValueId repack(Rewriter *r, Builder at, TypeId type, const ValueId *items) {
  ValueId whole = build_value(&at, OP_TUPLE, type, items, ir_type(r->m, type)->member_count, NULL);
  rewriter_release(r, whole);
  return whole;
}

// Adds a slot for each item, and leaves the old slot unused.
static void split_slot(Rewriter *r, const Flow *flow, uint32_t slot) {
  TypeId type = value_type_id(r->m, flow_input(flow, 0, slot));
  ValueId *inputs = ARENA_ARRAY(r->scratch, ValueId, flow->source_count);
  ValueId params[MAX_SPLIT_ITEMS] = {0}, results[MAX_SPLIT_ITEMS] = {0};
  for (uint32_t item = 0; item < ir_type(r->m, type)->member_count; item++) {
    for (uint32_t source = 0; source < flow->source_count; source++)
      inputs[source] =
          item_before(r->m, flow_source(flow, source).op, flow_input(flow, source, slot), item);
    uint32_t added = flow_add_slot(flow, inputs);
    params[item] = flow_param(flow, added);
    results[item] = flow_result(flow, added);
  }
  ValueId param = flow->into ? repack(r, builder_at_start(r->m, flow->into), type, params) : 0;
  ValueId result =
      flow->gives_results ? repack(r, builder_after(r->m, flow->op), type, results) : 0;
  flow_replace_uses(flow, slot, param, result);
}

static bool is_worth_splitting(const Flow *flow, uint32_t slot) {
  for (uint32_t source = 0; source < flow->source_count; source++) {
    const Op *tuple = value_op_if(flow->m, flow_input(flow, source, slot), OP_TUPLE);
    if (tuple)
      return tuple->operand_count <= MAX_SPLIT_ITEMS;
  }
  return false;
}

// Splits one level of tuples in a run, since a nest of them can be far larger than its text.
static void split_flows(Rewriter *r, OpId id, uint32_t rewrite) {
  Flow flows[2];
  uint32_t flow_count = flows_of(r->m, id, flows);
  for (const Flow *flow = flows; flow < flows + flow_count; flow++) {
    IdVec split = {0};
    for (uint32_t slot = 0, width = flow_width(flow); slot < width; slot++)
      if (is_worth_splitting(flow, slot) && rewriter_begin(r, rewrite, id)) {
        split_slot(r, flow, slot);
        VEC_PUSH(r->scratch, &split, slot);
      }
    flow_drop_slots(r, flow, &split);
  }
}

static void simplify_region(Rewriter *r, RegionId region) {
  FOR_OPS(id, r->m, region) {
    const Op *op = ir_op(r->m, id);
    if (op->kind == OP_PROJECT)
      fold_projection(r, id);
    else if (op->kind == OP_TUPLE)
      fold_rebuilt_tuple(r, id);
    else if (op->region_count) {
      // A loop is split first so that its body folds, and a branch last so that its arms have.
      if (kind_has(op->kind, TRAIT_LOOP))
        split_flows(r, id, SPLIT_LOOP);
      for (uint32_t i = 0; i < op->region_count; i++)
        simplify_region(r, op->regions[i]);
      if (kind_has(op->kind, TRAIT_BRANCH))
        split_flows(r, id, SPLIT_BRANCH);
    }
  }
}

static bool run_tuple_simplify(PassRun *run) {
  Rewriter r = rewriter_new(run);
  FOR_OPEN_BODIES(body, r.m)
    simplify_region(&r, body);
  return rewriter_finish(&r);
}

const Pass pass_tuple_simplify = {
    .name = "tuple-simplify",
    .summary = "Folds projections of tuples, and splits the tuples that branches and loops pass",
    .run = run_tuple_simplify,
    .rewrites = rewrites,
    .rewrite_count = COUNT_OF(rewrites),
};
