// What follows from the unified nodes: which sets are written, and what containers pass down to
// their parts and take from them.
#include "src/analysis/alias_db.h"
#include "src/analysis/graph.h"

enum { WILDCARD_BITS = 12, MASK_BITS = 64 };

// Deals out the bits of a mask in turn. The wildcards have theirs to themselves, so that a mask
// tells whether the caller can see a write.
typedef struct BitDealer {
  uint32_t wild_count, other_count;
} BitDealer;

static StorageMask deal_bit(BitDealer *dealer, const AliasNode *node) {
  if (node->flags & NODE_WILD)
    return 1ULL << (dealer->wild_count++ % WILDCARD_BITS);
  return 1ULL << (WILDCARD_BITS + dealer->other_count++ % (MASK_BITS - WILDCARD_BITS));
}

static const Type *node_type(const AliasDb *db, const AliasNode *node) {
  return ir_type(db->module, node->type);
}

static uint32_t held_part_count(const AliasDb *db, const AliasNode *node) {
  return node->part_count && node_type(db, node)->kind != TYPE_FUNCTION ? node->part_count : 0;
}

static bool runs_opaque_code(const AliasDb *db) {
  if (ir_func(db->module, module_main(db->module))->opaque)
    return true;
  for (uint32_t i = 0; i < db->calls.count; i++) {
    const Op *op = ir_op(db->module, db->calls.at[i]);
    if (op->kind == OP_CALL ? ir_func(db->module, op->attrs.callee)->opaque
                            : alias_is_wildcard(db, op->operands[0]))
      return true;
  }
  return false;
}

static void note_writes(AliasDb *db) {
  for (uint32_t i = db->writes.count; i--;) {
    OpId op = db->writes.at[i];
    AliasNode *node = &db->nodes.at[alias_node_id(db, ir_op(db->module, op)->operands[0])];
    node->flags |= NODE_WRITTEN;
    if (alias_body_of(db, op) != db->once_body)
      node->flags |= NODE_WRITTEN_BY_CALLEE;
    node->first_write_time = db->times[op];
  }
}

// Returns the bits of the wildcards that are written.
static StorageMask deal_bits(AliasDb *db) {
  bool opaque_writes = runs_opaque_code(db);
  StorageMask written_wildcards = opaque_writes ? STORAGE_WILDCARDS : 0;
  BitDealer written = {0}, all = {0};
  for (NodeId id = NODE_FIRST; id < db->nodes.count; id++) {
    AliasNode *node = &db->nodes.at[id];
    if (node->leader != id || !type_kind_is_mutable(node_type(db, node)->kind))
      continue;
    if (opaque_writes && (node->flags & NODE_WILD))
      node->flags |= NODE_READ | NODE_WRITTEN | NODE_WRITTEN_BY_CALLEE;
    node->held_sets = deal_bit(&all, node);
    if (node->flags & NODE_WRITTEN)
      node->bit = node->held_bits = deal_bit(&written, node);
    written_wildcards |= node->bit & STORAGE_WILDCARDS;
    if (node->flags & NODE_OBSERVED)
      db->observed_bits |= node->bit;
  }
  db->observed_bits |= STORAGE_WILDCARDS;
  return written_wildcards;
}

static void spread_flags_down(AliasDb *db) {
  enum { INHERITED = NODE_OBSERVED | NODE_CROSSES_FRAMES };
  IdVec pending = {0};
  for (NodeId id = NODE_FIRST; id < db->nodes.count; id++)
    if (db->nodes.at[id].leader == id && db->nodes.at[id].parts)
      VEC_PUSH(db->arena, &pending, id);
  while (pending.count) {
    const AliasNode *holder = &db->nodes.at[VEC_POP(&pending)];
    for (uint32_t i = 0, count = held_part_count(db, holder); i < count; i++) {
      AliasNode *part = &db->nodes.at[holder->parts[i]];
      if (holder->parts[i] && (holder->flags & INHERITED & ~part->flags)) {
        part->flags |= holder->flags & INHERITED;
        VEC_PUSH(db->arena, &pending, holder->parts[i]);
      }
    }
  }
}

static bool may_have_parts(const Module *m, const Type *type) {
  if (type->kind == TYPE_LIST || type->kind == TYPE_REF)
    type = ir_type(m, type->members[0]);
  else if (type->kind == TYPE_BUFFER)
    return false;
  return type->holds_mutable || type->holds_function;
}

static void absorb(AliasNode *holder, const AliasNode *part) {
  holder->flags |= part->flags & NODE_HOLDS_OBSERVED;
  holder->held_bits |= part->held_bits;
  holder->held_sets |= part->held_sets;
}

// Gives each node what it holds by itself, and returns the graph of which holds which.
static Graph holding_graph(AliasDb *db, StorageMask written_wildcards) {
  Graph graph = graph_new(db->arena, db->nodes.count);
  for (NodeId id = NODE_CAPTURES; id < db->nodes.count; id++) {
    AliasNode *node = &db->nodes.at[id];
    if (node->leader != id)
      continue;
    const Type *type = node_type(db, node);
    bool wild = node->flags & NODE_WILD;
    if (node->flags & NODE_OBSERVED)
      node->flags |= NODE_HOLDS_OBSERVED;
    if (wild && may_have_parts(db->module, type)) {
      node->held_bits |= written_wildcards;
      node->held_sets |= STORAGE_WILDCARDS;
    }
    if (type->kind == TYPE_FUNCTION || (wild && type->holds_function))
      graph_add_edge(&graph, id, NODE_CAPTURES);
    for (uint32_t i = 0, count = held_part_count(db, node); i < count; i++)
      if (node->parts[i])
        graph_add_edge(&graph, id, node->parts[i]);
  }
  return graph;
}

static void gather_masks_up(AliasDb *db, Graph *graph) {
  AliasNode *nodes = db->nodes.at;
  for (NodeId id = NODE_CAPTURES; id < db->nodes.count; id++)
    if (graph->vertices[id].first_edge)
      graph_visit(graph, id);
  for (uint32_t start = 0, end; start < graph->order.count; start = end) {
    end = graph_component_end(graph, start);
    AliasNode *first = &nodes[graph->order.at[start]];
    for (uint32_t i = start; i < end; i++) {
      FOR_SUCCESSORS(part, graph, graph->order.at[i]) {
        absorb(first, &nodes[part]);
      }
    }
    for (uint32_t i = start + 1; i < end; i++)
      absorb(&nodes[graph->order.at[i]], first);
  }
}

void alias_close_over_parts(AliasDb *db) {
  db->nodes.at[NODE_UNKNOWN] = (AliasNode){.leader = NODE_UNKNOWN,
                                           .flags = NODE_ALL_FLAGS,
                                           .bit = STORAGE_ALL,
                                           .held_bits = STORAGE_ALL,
                                           .held_sets = STORAGE_ALL};
  note_writes(db);
  spread_flags_down(db);
  Graph graph = holding_graph(db, deal_bits(db));
  gather_masks_up(db, &graph);
}
