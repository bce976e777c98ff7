// Dead code at the level of functions: parameters, results, and whole functions.
#include "src/analysis/call_graph.h"
#include "src/ir/edit.h"
#include "src/passes/dce/dce.h"

static void trim_parameters(PassRun *run, const Func *func, IdVec sites) {
  Module *m = run->module;
  const Region *body = ir_region(m, func->body);
  bool *drop = ARENA_ARRAY(run->scratch, bool, body->param_count), any = false;
  for (uint32_t i = 0; i < body->param_count; i++) {
    drop[i] = !value_use_count(m, body->params[i]) && pass_rewrite(run, DCE_PARAMETER, sites.at[0]);
    any |= drop[i];
  }
  if (!any)
    return;
  for (uint32_t i = 0; i < sites.count; i++)
    op_drop_operands(m, sites.at[i], drop);
  region_drop_params(m, func->body, drop);
}

static bool is_result_used(const Module *m, IdVec sites, uint32_t index) {
  for (uint32_t i = 0; i < sites.count; i++)
    if (value_use_count(m, ir_op(m, sites.at[i])->results[index]))
      return true;
  return false;
}

static void trim_results(PassRun *run, FuncId id, IdVec sites) {
  Module *m = run->module;
  const Func *func = ir_func(m, id);
  bool *drop = ARENA_ARRAY(run->scratch, bool, func->result_count);
  TypeId *kept = ARENA_ARRAY(run->scratch, TypeId, func->result_count);
  uint32_t kept_count = 0;
  for (uint32_t i = 0; i < func->result_count; i++) {
    drop[i] = !is_result_used(m, sites, i) && pass_rewrite(run, DCE_FUNCTION_RESULT, sites.at[0]);
    if (!drop[i])
      kept[kept_count++] = func->results[i];
  }
  if (kept_count == func->result_count)
    return;
  for (uint32_t i = 0; i < sites.count; i++)
    op_drop_results(m, sites.at[i], drop);
  op_drop_operands(m, ir_region(m, func->body)->last, drop);
  func_set_results(m, id, kept, kept_count);
}

void dce_trim_signatures(PassRun *run) {
  const Module *m = run->module;
  if (!func_after(m, func_after(m, 0)))
    return;
  CallGraph graph = call_graph_new(run->scratch, m);
  for (uint32_t i = 0; i < graph.bottom_up.count; i++) {
    FuncId func = graph.bottom_up.at[i];
    const CallNode *node = &graph.nodes[func];
    if (!node->reachable || node->exposed || ir_func(m, func)->opaque)
      continue;
    // Within a recursion, a call that returns more than its caller would no longer be a tail call.
    if (!node->recursive)
      trim_results(run, func, node->sites);
    trim_parameters(run, ir_func(m, func), node->sites);
  }
}

// Callers go first, and functions that call each other go together.
void dce_drop_unreachable_functions(PassRun *run) {
  CallGraph graph = call_graph_new(run->scratch, run->module);
  uint32_t paid_component = 0;
  for (uint32_t i = graph.bottom_up.count; i--;) {
    const CallNode *node = &graph.nodes[graph.bottom_up.at[i]];
    if (node->reachable)
      continue;
    if (node->component != paid_component && !pass_rewrite(run, DCE_FUNCTION, 0))
      return;
    paid_component = node->component;
    func_erase(run->module, graph.bottom_up.at[i]);
  }
}
