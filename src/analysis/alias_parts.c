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

static StorageMask deal_bit_if(BitDealer *dealer, bool wild, bool condition) {
  uint32_t wild_bit = dealer->wild_count % WILDCARD_BITS;
  uint32_t other_bit = WILDCARD_BITS + dealer->other_count % (MASK_BITS - WILDCARD_BITS);
  dealer->wild_count += condition & wild;
  dealer->other_count += condition & !wild;
  return (StorageMask)condition << pick_if(wild, wild_bit, other_bit);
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
    node->flags |= NODE_WRITTEN_BY_CALLEE & mask_if(alias_body_of(db, op) != db->once_body);
    node->first_write_time = db->times[op];
  }
}

// Returns the bits of the wildcards that are written.
static StorageMask deal_bits(AliasDb *db) {
  bool opaque_writes = runs_opaque_code(db);
  StorageMask written_wildcards = opaque_writes ? STORAGE_WILDCARDS : 0;
  BitDealer written = {0}, all = {0};
  for (uint32_t i = 0; i < db->leaders.count; i++) {
    AliasNode *node = &db->nodes.at[db->leaders.at[i]];
    bool is_set = type_kind_is_mutable(node_type(db, node)->kind), wild = node->flags & NODE_WILD;
    node->flags |= (NODE_WRITTEN | NODE_WRITTEN_BY_CALLEE) & mask_if(is_set & wild & opaque_writes);
    node->held_sets = deal_bit_if(&all, wild, is_set);
    node->bit = node->held_bits = deal_bit_if(&written, wild, node->flags & NODE_WRITTEN);
    written_wildcards |= node->bit & STORAGE_WILDCARDS;
    db->observed_bits |= node->bit & mask_if(node->flags & NODE_OBSERVED);
    node->flags |= NODE_HOLDS_OBSERVED & mask_if(node->flags & NODE_OBSERVED);
  }
  db->observed_bits |= STORAGE_WILDCARDS;
  return written_wildcards;
}

// The nodes that may hold others. Most are of buffers, which hold nothing.
static IdVec find_holders(const AliasDb *db) {
  IdVec holders = ids_with_room(db->arena, db->leaders.count + 1);
  ids_add_if(&holders, NODE_CAPTURES, db->nodes.at[NODE_CAPTURES].part_count);
  for (uint32_t i = 0; i < db->leaders.count; i++) {
    NodeId id = db->leaders.at[i];
    ids_add_if(&holders, id, node_type(db, &db->nodes.at[id])->kind != TYPE_BUFFER);
  }
  return holders;
}

static void spread_flags_down(AliasDb *db, IdVec holders) {
  enum { INHERITED = NODE_OBSERVED | NODE_CROSSES_FRAMES };
  IdVec pending = holders;
  pending.at = arena_copy(db->arena, holders.at, holders.capacity * sizeof *holders.at);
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
static Graph holding_graph(AliasDb *db, IdVec holders, StorageMask written_wildcards) {
  Graph graph = graph_new(db->arena, db->nodes.count);
  for (uint32_t h = 0; h < holders.count; h++) {
    NodeId id = holders.at[h];
    AliasNode *node = &db->nodes.at[id];
    const Type *type = node_type(db, node);
    bool wild = node->flags & NODE_WILD;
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

static void gather_masks_up(AliasDb *db, IdVec holders, Graph *graph) {
  AliasNode *nodes = db->nodes.at;
  for (uint32_t i = 0; i < holders.count; i++)
    if (graph->vertices[holders.at[i]].first_edge)
      graph_visit(graph, holders.at[i]);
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
  IdVec holders = find_holders(db);
  spread_flags_down(db, holders);
  Graph graph = holding_graph(db, holders, deal_bits(db));
  gather_masks_up(db, holders, &graph);
}
