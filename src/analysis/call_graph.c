#include "src/analysis/call_graph.h"

#include "src/analysis/graph.h"

void call_graph_find_sites(Arena *arena, const Module *m, RegionId region, IdVec *sites) {
  FOR_OPS(id, m, region) {
    const Op *op = ir_op(m, id);
    if (op_table[op->kind].attrs & ATTR_CALLEE)
      VEC_PUSH(arena, sites, id);
    for (uint32_t r = 0; r < op->region_count; r++)
      call_graph_find_sites(arena, m, op->regions[r], sites);
  }
}

CallGraph call_graph_new(Arena *arena, const Module *m) {
  CallNode *nodes = ARENA_ZEROED(arena, CallNode, ir_func_limit(m));
  Graph graph = graph_new(arena, ir_func_limit(m));
  IdVec sites = {0};
  FOR_FUNCS(caller, m) {
    const Func *func = ir_func(m, caller);
    sites.count = 0;
    call_graph_find_sites(arena, m, func->body, &sites);
    for (uint32_t i = 0; i < sites.count; i++) {
      const Op *site = ir_op(m, sites.at[i]);
      CallNode *callee = &nodes[site->attrs.callee];
      graph_add_edge(&graph, caller, site->attrs.callee);
      callee->exposed |= func->opaque || site->kind == OP_FUNC_REF;
      if (!func->opaque)
        VEC_PUSH(arena, &callee->sites, sites.at[i]);
    }
  }

  FuncId entry = module_main(m);
  if (entry) {
    nodes[entry].exposed = true;
    graph_visit(&graph, entry);
  }
  for (uint32_t i = 0; i < graph.order.count; i++)
    nodes[graph.order.at[i]].reachable = true;
  FOR_FUNCS(func, m) {
    graph_visit(&graph, func);
    nodes[func].component = graph.vertices[func].component;
    nodes[func].recursive = graph_is_on_cycle(&graph, func);
  }
  return (CallGraph){nodes, graph.order};
}
