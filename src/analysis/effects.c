// Effects of ops, and their sums over regions and, callees first, over bodies.
#include "src/analysis/alias_db.h"
#include "src/analysis/graph.h"

static const Effects ANY_EFFECT = {STORAGE_ALL, STORAGE_ALL, EFFECT_ALL};

Effects effects_of_calling(const AliasDb *db, NodeId function) {
  return db->nodes.at[function].flags & NODE_WILD ? ANY_EFFECT : db->call_effects[function];
}

Effects effects_of_func(const AliasDb *db, FuncId id) {
  const Func *func = ir_func(db->module, id);
  return func->opaque || id >= db->func_limit ? ANY_EFFECT : db->regions.at[func->body].effects;
}

StorageMask effects_within_reach(const AliasDb *db, const ValueId *values, uint32_t count) {
  StorageMask bits = 0;
  for (uint32_t i = 0; i < count; i++)
    bits |= alias_node(db, values[i])->held_bits;
  return bits;
}

static bool has_tracked_result(const AliasDb *db, const Op *op) {
  for (uint32_t i = 0; i < op->result_count; i++)
    if (alias_node_id(db, op->results[i]))
      return true;
  return false;
}

// There are no globals, so all else that the callee touches is storage that it made itself.
static Effects call_effects(const AliasDb *db, const Op *op) {
  Effects effects = op->kind == OP_CALL
                        ? effects_of_func(db, op->attrs.callee)
                        : effects_of_calling(db, alias_node_id(db, op->operands[0]));
  StorageMask reach = effects_within_reach(db, op->operands, op->operand_count);
  effects.reads &= reach;
  effects.writes &= reach;
  if (!has_tracked_result(db, op))
    effects.flags &= ~EFFECT_ALLOCATES;
  return effects;
}

// Of an op that has no regions or callee to answer for, this is all but the reads of a wide one.
__attribute__((always_inline)) static inline Effects direct_effects(const AliasDb *db,
                                                                    const Op *op) {
  uint32_t traits = op_table[op->kind].traits, read_count = alias_read_operand_count(op);
  const AliasNode *first = alias_node(db, op->operands[0]);
  Effects effects = {.reads = first->held_bits & mask_if(traits & TRAIT_READS_ITEMS),
                     .writes = first->bit & mask_if(traits & TRAIT_WRITES)};
  FOR_FIXED_OPERANDS(i)
    effects.reads |= alias_node(db, op->operands[i])->bit & mask_if(i < read_count);
  effects.flags =
      traits & EFFECT_ALL & ~(EFFECT_ALLOCATES & mask_if(!alias_node_id(db, op->results[0])));
  return effects;
}

static inline bool has_further_effects(const Op *op) {
  uint32_t read_count = alias_read_operand_count(op);
  return (op->region_count != 0) | kind_has(op->kind, TRAIT_CALLS) | (read_count > FIXED_OPERANDS);
}

// Without the op's regions.
static Effects further_effects(const AliasDb *db, const Op *op) {
  if (kind_has(op->kind, TRAIT_CALLS))
    return call_effects(db, op);
  Effects effects = {0};
  for (uint32_t i = FIXED_OPERANDS, count = alias_read_operand_count(op); i < count; i++)
    effects.reads |= alias_node(db, op->operands[i])->bit;
  return effects;
}

static uint32_t run_region_count(const Op *op) {
  return op->kind == OP_CLOSURE ? 0 : op->region_count;
}

Effects effects_of(const AliasDb *db, OpId id) {
  const Op *op = ir_op(db->module, id);
  Effects effects = direct_effects(db, op);
  if (!has_further_effects(op))
    return effects;
  effects = effects_join(effects, further_effects(db, op));
  for (uint32_t r = 0; r < run_region_count(op); r++)
    effects = effects_join(effects, effects_of_region(db, op->regions[r]));
  return effects;
}

static bool is_summed(const AliasDb *db, RegionId region) {
  return region < db->regions.count && db->regions.at[region].summed;
}

Effects effects_of_region(const AliasDb *db, RegionId region) {
  if (is_summed(db, region))
    return db->regions.at[region].effects;
  Effects effects = {0};
  FOR_OPS(op, db->module, region) {
    effects = effects_join(effects, effects_of(db, op));
  }
  return effects;
}

static Effects remember(AliasDb *db, RegionId region, Effects effects) {
  db->regions.at[region].summed = true;
  return db->regions.at[region].effects = effects;
}

// Sums a region and all in it, as they were when the database was built.
static Effects sum_region(AliasDb *db, RegionId region) {
  Effects effects = {0};
  for (OpId id = db->regions.at[region].last_active; id; id = db->previous_active[id]) {
    const Op *op = ir_op(db->module, id);
    Effects own = direct_effects(db, op);
    db->read_bits |= own.reads & ~(own.writes & mask_if(!kind_has(op->kind, TRAIT_TRAPS)));
    effects = effects_join(effects, own);
    if (!has_further_effects(op))
      continue;
    own = further_effects(db, op);
    db->read_bits |= own.reads;
    effects = effects_join(effects, own);
    for (uint32_t r = 0; r < run_region_count(op); r++)
      effects = effects_join(effects, sum_region(db, op->regions[r]));
  }
  return remember(db, region, effects);
}

static void refresh_region(AliasDb *db, RegionId region) {
  FOR_OPS(id, db->module, region) {
    const Op *op = ir_op(db->module, id);
    for (uint32_t r = 0; r < op->region_count; r++)
      if (!is_summed(db, op->regions[r]))
        refresh_region(db, op->regions[r]);
  }
  db->regions.at[region].summed = false;
  remember(db, region, effects_of_region(db, region));
}

void effects_refresh(AliasDb *db, OpId id) {
  while (db->regions.count < ir_region_limit(db->module))
    VEC_PUSH(db->arena, &db->regions, (RegionFacts){0});
  const Op *op = ir_op(db->module, id);
  for (uint32_t r = 0; r < op->region_count; r++)
    refresh_region(db, op->regions[r]);
}

bool effects_is_cheap(const Module *m, const Op *op) {
  enum { MOST_CELLS = 1024 };
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (value_type(m, op->operands[i])->cell_count > MOST_CELLS)
      return false;
  return !op->result_count || value_type(m, op->results[0])->cell_count <= MOST_CELLS;
}

bool effects_may_share(const AliasDb *db, OpId id) {
  Effects effects = effects_of(db, id);
  if (effects.writes || (effects.flags & EFFECT_ORDERED))
    return false;
  const Op *op = ir_op(db->module, id);
  if (effects.flags & EFFECT_ALLOCATES)
    for (uint32_t i = 0; i < op->result_count; i++)
      if (alias_identity_matters(db, op->results[i]))
        return false;
  return true;
}

// The vertices of this graph are the bodies, and after all regions the nodes of function values.
static Graph calling_graph(const AliasDb *db) {
  uint32_t first_node = db->regions.count;
  Graph graph = graph_new(db->arena, first_node + (db->targets.count ? db->nodes.count : 0));
  for (uint32_t i = 0; i < db->targets.count; i++)
    graph_add_edge(&graph, first_node + db->targets.at[i].function, db->targets.at[i].body);
  for (uint32_t i = 0; i < db->calls.count; i++) {
    const Op *op = ir_op(db->module, db->calls.at[i]);
    RegionId caller = alias_body_of(db, db->calls.at[i]);
    if (op->kind == OP_APPLY) {
      if (db->targets.count)
        graph_add_edge(&graph, caller, first_node + alias_node_id(db, op->operands[0]));
    } else if (!ir_func(db->module, op->attrs.callee)->opaque) {
      graph_add_edge(&graph, caller, ir_func(db->module, op->attrs.callee)->body);
    }
  }
  for (uint32_t i = 0; i < db->bodies.count; i++)
    graph_visit(&graph, db->bodies.at[i]);
  for (uint32_t i = 0; i < db->targets.count; i++)
    graph_visit(&graph, first_node + db->targets.at[i].function);
  return graph;
}

static Effects *vertex_effects(AliasDb *db, uint32_t vertex) {
  return vertex < db->regions.count ? &db->regions.at[vertex].effects
                                    : &db->call_effects[vertex - db->regions.count];
}

static Effects sum_vertex(AliasDb *db, const Graph *graph, uint32_t vertex) {
  if (vertex < db->regions.count)
    return sum_region(db, vertex);
  Effects effects = {0};
  FOR_SUCCESSORS(body, graph, vertex) {
    effects = effects_join(effects, db->regions.at[body].effects);
  }
  return *vertex_effects(db, vertex) = effects;
}

// Bodies that call each other all get the join of their effects. The sums that were made on the way
// took the other members to do nothing, so they are made again.
static void sum_component(AliasDb *db, const Graph *graph, const uint32_t *members,
                          uint32_t count) {
  Effects joined = {.flags = EFFECT_DIVERGES};
  for (uint32_t i = 0; i < count; i++)
    joined = effects_join(joined, sum_vertex(db, graph, members[i]));
  if (!graph_is_on_cycle(graph, members[0]))
    return;
  for (uint32_t i = 0; i < count; i++)
    *vertex_effects(db, members[i]) = joined;
  for (uint32_t i = 0; i < count; i++) {
    sum_vertex(db, graph, members[i]);
    *vertex_effects(db, members[i]) = joined;
  }
}

void effects_sum_program(AliasDb *db) {
  db->call_effects = ARENA_ZEROED(db->arena, Effects, db->nodes.count);
  Graph graph = calling_graph(db);
  for (uint32_t start = 0, end; start < graph.order.count; start = end) {
    end = graph_component_end(&graph, start);
    sum_component(db, &graph, graph.order.at + start, end - start);
  }
}
