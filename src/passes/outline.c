// outline: gathers differentiable ops on floats into functions, as a compiler does before it
// differentiates them.
#include "src/passes/builtin.h"
#include "src/passes/shared/cluster.h"

static const char *const rewrites[] = {
    [CLUSTER_PRODUCER] = "outline-producer",
    [CLUSTER_SHARED_PRODUCER] = "outline-shared-producer",
    [CLUSTER_CARRYING] = "outline-carrying",
};

enum { OPTION_SIZE };
static const PassOption options[] = {
    [OPTION_SIZE] = {.name = "size",
                     .summary = "the most ops in one function",
                     .kind = PASS_NUMBER,
                     .initial = 32,
                     .least = 2,
                     .most = 64},
};

typedef struct Outliner {
  Rewriter r;
  ClusterRules rules;
  IdVec clusters;
} Outliner;

static bool is_differentiable(const Module *m, const Op *op) {
  return kind_has(op->kind, TRAIT_DIFFERENTIABLE) &&
         elem_is_float(value_type(m, op->results[0])->elem);
}

// Outlining such a function again would only add a call.
static bool is_outlined_already(const Module *m, RegionId region) {
  FuncId func = ir_region(m, region)->func;
  if (!func)
    return false;
  FOR_OPS(id, m, region)
    if (ir_op(m, id)->next && !is_differentiable(m, ir_op(m, id)))
      return false;
  return func != module_main(m);
}

static void gather_region(void *context, RegionId region, uint32_t depth) {
  (void)depth;
  Outliner *outliner = context;
  if (!is_outlined_already(outliner->r.m, region))
    cluster_region(&outliner->r, &outliner->rules, region, &outliner->clusters);
}

static ValueId parameter_for(Rewriter *r, RegionId body, IdVec *arguments, ValueId value) {
  for (uint32_t i = 0; i < arguments->count; i++)
    if (arguments->at[i] == value)
      return ir_region(r->m, body)->params[i];
  VEC_PUSH(r->scratch, arguments, value);
  return region_add_param(r->m, body, value_type_id(r->m, value));
}

// Turns the op that holds a cluster into a call.
static void outline_cluster(Rewriter *r, OpId id) {
  Module *m = r->m;
  const Op *holder = ir_op(m, id);
  Text name = {.arena = r->scratch};
  text_add(&name, "outlined");
  text_add_uint(&name, ir_func_limit(m));
  FuncId func = func_add(m, text_string(&name));
  RegionId body = ir_func(m, func)->body;

  IdVec arguments = {0};
  Builder end = builder_at_end(m, body);
  FOR_OPS_SAFE(inner, m, holder->regions[0]) {
    const Op *op = ir_op(m, inner);
    if (op->kind == OP_YIELD) {
      build_statement(&end, OP_RETURN, op->operands, op->operand_count);
      break;
    }
    op_move(&end, inner);
    for (uint32_t i = 0; i < op->operand_count; i++)
      if (value_region(m, op->operands[i]) != body)
        op_set_operand(m, inner, i, parameter_for(r, body, &arguments, op->operands[i]));
  }
  const TypeId *types = value_types(m, holder->results, holder->result_count, r->scratch);
  func_set_results(m, func, types, holder->result_count);
  op_drop_regions(m, id, (bool[]){true});
  op_set_operands(m, id, arguments.at, arguments.count);
  op_set_kind(m, id, OP_CALL, &(Attrs){.callee = func});
}

static bool run_outline(PassRun *run) {
  Outliner outliner = {
      .r = rewriter_new(run),
      .rules = {is_differentiable, is_differentiable, NULL, run->options[OPTION_SIZE].number}};
  // The calls come last, since the alias database knows nothing of new functions.
  rewriter_walk(&outliner.r, gather_region, &outliner);
  for (uint32_t i = 0; i < outliner.clusters.count; i++)
    outline_cluster(&outliner.r, outliner.clusters.at[i]);
  return rewriter_finish(&outliner.r);
}

const Pass pass_outline = {
    .name = "outline",
    .summary = "Gathers differentiable ops on floats into functions",
    .run = run_outline,
    .options = options,
    .option_count = COUNT_OF(options),
    .rewrites = rewrites,
    .rewrite_count = COUNT_OF(rewrites),
};
