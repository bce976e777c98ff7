// One walk over the program that unifies the nodes of values that may be the same object, in the
// manner of Steensgaard. The order of the ops does not matter, so loops need no fixed point.
#include "src/analysis/alias_db.h"
#include "src/analysis/call_graph.h"

typedef struct Unifier {
  AliasDb *db;
  const Module *m;
  NodeId *wildcards; // by TypeId; those of buffers by element type, since views change the shape
  bool *called;      // by FuncId
  IdVec pending;     // pairs of nodes to unify
  IdVec tracked_results; // the first of each op; those that no link reaches get their nodes last
  uint32_t clock;
} Unifier;

// Where the walk is.
typedef struct Place {
  RegionId body;
  uint32_t loop_time; // 0 outside loops
  bool in_closure;
} Place;

static NodeId new_node(Unifier *u, TypeId type, uint32_t flags) {
  AliasDb *db = u->db;
  VEC_RESERVE(db->arena, &db->nodes, 1);
  NodeId id = db->nodes.count++;
  db->nodes.at[id] = (AliasNode){.leader = id, .type = type, .flags = flags};
  return id;
}

static NodeId find(const AliasDb *db, NodeId id) {
  AliasNode *nodes = db->nodes.at;
  while (nodes[id].leader != id) {
    nodes[id].leader = nodes[nodes[id].leader].leader;
    id = nodes[id].leader;
  }
  return id;
}

static NodeId wildcard(Unifier *u, TypeId type_id) {
  const Type *type = ir_type(u->m, type_id);
  NodeId *slot = &u->wildcards[type->kind == TYPE_BUFFER ? type->elem : type_id];
  if (!*slot)
    *slot = new_node(u, type_id, NODE_WILD | NODE_OBSERVED | NODE_CROSSES_FRAMES);
  return *slot;
}

static void postpone(Unifier *u, NodeId a, NodeId b) {
  VEC_PUSH(u->db->arena, &u->pending, a);
  VEC_PUSH(u->db->arena, &u->pending, b);
}

// A wildcard lists no parts: each of them is the wildcard of its type.
static void merge(Unifier *u, NodeId kept_id, NodeId gone_id) {
  AliasNode *kept = &u->db->nodes.at[kept_id], *gone = &u->db->nodes.at[gone_id];
  gone->leader = kept_id;
  kept->flags |= gone->flags;
  NodeId *parts = gone->parts;
  uint32_t count = gone->part_count;
  if (!kept->parts) {
    kept->parts = parts;
    kept->part_count = count;
    count = 0;
  }
  for (uint32_t i = 0; i < count; i++) {
    if (!kept->parts[i])
      kept->parts[i] = parts[i];
    else if (parts[i])
      postpone(u, kept->parts[i], parts[i]);
  }
  if (!(kept->flags & NODE_WILD))
    return;
  parts = kept->parts;
  count = kept->part_count;
  kept->parts = NULL;
  kept->part_count = 0;
  for (uint32_t i = 0; i < count; i++)
    if (parts[i])
      postpone(u, parts[i], wildcard(u, u->db->nodes.at[parts[i]].type));
}

static void unify(Unifier *u, NodeId a, NodeId b) {
  for (;;) {
    a = find(u->db, a);
    b = find(u->db, b);
    if (a != b)
      merge(u, min_u64(a, b), max_u64(a, b));
    if (!u->pending.count)
      return;
    a = VEC_POP(&u->pending);
    b = VEC_POP(&u->pending);
  }
}

static inline NodeId node_of(Unifier *u, ValueId value) {
  NodeId *slot = &u->db->value_nodes.at[value];
  if (!alias_tracks(u->m, value))
    return NODE_NONE;
  return *slot ? find(u->db, *slot) : (*slot = new_node(u, value_type_id(u->m, value), 0));
}

static void put_in_node(Unifier *u, ValueId value, NodeId node) {
  NodeId *slot = &u->db->value_nodes.at[value];
  if (*slot)
    unify(u, *slot, node);
  else
    *slot = node;
}

static void flow(Unifier *u, const ValueId *from, const ValueId *to, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (alias_tracks(u->m, from[i]))
      put_in_node(u, to[i], node_of(u, from[i]));
}

static void make_wild(Unifier *u, const ValueId *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (alias_tracks(u->m, values[i]))
      put_in_node(u, values[i], wildcard(u, value_type_id(u->m, values[i])));
}

static void add_flags(Unifier *u, const ValueId *values, uint32_t count, uint32_t flags) {
  for (uint32_t i = 0; i < count; i++) {
    NodeId node = node_of(u, values[i]);
    if (node)
      u->db->nodes.at[node].flags |= flags;
  }
}

// The parts of a sum are the fields of all its constructors, in a row.
static uint32_t first_field(const Type *sum, uint32_t constructor) {
  uint32_t index = 0;
  for (uint32_t i = 0; i < constructor; i++)
    index += sum->constructors[i].field_count;
  return index;
}

// The values are the holder's parts from `first` on.
static void link_parts(Unifier *u, ValueId holder, uint32_t first, const ValueId *values,
                       uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    if (!alias_tracks(u->m, values[i]))
      continue;
    NodeId holder_id = node_of(u, holder);
    AliasNode *node = &u->db->nodes.at[holder_id];
    if (node->flags & NODE_WILD) {
      make_wild(u, &values[i], 1);
      continue;
    }
    if (!node->parts) {
      const Type *type = value_type(u->m, holder);
      node->part_count =
          type->kind == TYPE_SUM ? first_field(type, type->constructor_count) : type->member_count;
      node->parts = ARENA_ZEROED(u->db->arena, NodeId, node->part_count);
    }
    NodeId *part = &node->parts[first + i];
    if (*part)
      put_in_node(u, values[i], *part);
    else
      *part = node_of(u, values[i]);
  }
}

// `hidden` parameters come before the arguments.
static void link_body(Unifier *u, ValueId function, RegionId body, uint32_t hidden) {
  const Region *region = ir_region(u->m, body);
  const Op *end = region_terminator(u->m, body);
  uint32_t param_count = region->param_count - hidden;
  if (param_count)
    link_parts(u, function, 0, region->params + hidden, param_count);
  link_parts(u, function, param_count, end->operands, end->operand_count);
  VEC_PUSH(u->db->arena, &u->db->targets, (CallTarget){node_of(u, function), body});
}

static void link_call(Unifier *u, const Op *op) {
  const Func *callee = ir_func(u->m, op->attrs.callee);
  u->called[op->attrs.callee] = true;
  if (callee->opaque) {
    make_wild(u, op->operands, op->operand_count);
    make_wild(u, op->results, op->result_count);
  } else if (op->kind == OP_FUNC_REF) {
    link_body(u, op->results[0], callee->body, 0);
  } else {
    flow(u, op->operands, ir_region(u->m, callee->body)->params, op->operand_count);
    flow(u, region_terminator(u->m, callee->body)->operands, op->results, op->result_count);
  }
}

static void link_loop(Unifier *u, const Op *op) {
  const Region *first = ir_region(u->m, op->regions[0]);
  const Op *first_end = ir_op(u->m, first->last);
  if (op->kind == OP_FOR) {
    flow(u, op->operands + 3, op->results, op->result_count);
    flow(u, op->results, first->params + 1, op->result_count);
    flow(u, op->results, first_end->operands, op->result_count);
    return;
  }
  const Region *second = ir_region(u->m, op->regions[1]);
  flow(u, op->operands, first->params, op->operand_count);
  flow(u, first->params, ir_op(u->m, second->last)->operands, op->operand_count);
  flow(u, first_end->operands + 1, op->results, op->result_count);
  flow(u, op->results, second->params, op->result_count);
}

static void link_arms(Unifier *u, const Op *op) {
  uint32_t field = 0;
  for (uint32_t r = 0; r < op->region_count; r++) {
    const Region *arm = ir_region(u->m, op->regions[r]);
    if (op->kind == OP_MATCH)
      link_parts(u, op->operands[0], field, arm->params, arm->param_count);
    field += arm->param_count;
    flow(u, ir_op(u->m, arm->last)->operands, op->results, op->result_count);
  }
}

static void link_containment(Unifier *u, const Op *op) {
  if (kind_has(op->kind, TRAIT_WRITES)) {
    link_parts(u, op->operands[0], 0, &op->operands[op->operand_count - 1], 1);
    return;
  }
  ValueId holder = op->results[0];
  const Type *type = value_type(u->m, holder);
  if (type->kind == TYPE_LIST) {
    for (uint32_t i = 0; i < op->operand_count; i++)
      link_parts(u, holder, 0, &op->operands[i], 1);
    return;
  }
  uint32_t first = type->kind == TYPE_SUM ? first_field(type, op->attrs.constructor) : 0;
  link_parts(u, holder, first, op->operands, op->operand_count);
}

static void link_op(Unifier *u, const Op *op) {
  if (kind_has(op->kind, TRAIT_VIEWS)) {
    flow(u, op->operands, op->results, 1);
  } else if (kind_has(op->kind, TRAIT_CONTAINS)) {
    link_containment(u, op);
  } else if (op_table[op->kind].attrs & ATTR_CALLEE) {
    link_call(u, op);
  } else if (op->kind == OP_APPLY) {
    link_parts(u, op->operands[0], 0, op->operands + 1, op->operand_count - 1);
    link_parts(u, op->operands[0], op->operand_count - 1, op->results, op->result_count);
  } else if (op->kind == OP_CLOSURE) {
    flow(u, op->results, ir_region(u->m, op->regions[0])->params, 1);
    link_body(u, op->results[0], op->regions[0], 1);
  } else if (kind_has(op->kind, TRAIT_LOOP)) {
    link_loop(u, op);
  } else if (op->region_count) {
    link_arms(u, op);
  } else if (kind_has(op->kind, TRAIT_EXTRACTS)) {
    link_parts(u, op->operands[0], op->attrs.index, op->results, 1);
  }
}

static void note_captures(Unifier *u, const Op *op, RegionId body, IdVec *captured) {
  for (uint32_t i = 0; i < op->operand_count; i++) {
    ValueId value = op->operands[i];
    if (alias_tracks(u->m, value) && u->db->regions.at[value_region(u->m, value)].body != body) {
      add_flags(u, &value, 1, NODE_CROSSES_FRAMES);
      VEC_PUSH(u->db->arena, captured, node_of(u, value));
    }
  }
}

static void walk_body(Unifier *u, RegionId body, bool is_closure, IdVec *captured);
static void walk_region(Unifier *u, RegionId region, Place place, IdVec *captured);

static void walk_linking_op(Unifier *u, OpId id, Place place, IdVec *captured) {
  const Op *op = ir_op(u->m, id);
  ids_add_if(&u->db->calls, id, kind_has(op->kind, TRAIT_CALLS));
  link_op(u, op);
  for (uint32_t i = 1; i < op->result_count; i++)
    node_of(u, op->results[i]);
  if (op->kind == OP_CLOSURE) {
    walk_body(u, op->regions[0], true, captured);
    return;
  }
  if (kind_has(op->kind, TRAIT_LOOP) && !place.loop_time)
    place.loop_time = (u->clock += 2) + 1;
  for (uint32_t r = 0; r < op->region_count; r++)
    walk_region(u, op->regions[r], place, captured);
}

// Most ops compute on scalars or tensors, and concern no analysis here. Of those that take a buffer
// or list, either the first operand or the result is mutable.
static bool is_inert(const Module *m, const Op *op) {
  const Type *result = value_type(m, op->results[0]), *first = value_type(m, op->operands[0]);
  return (op_table[op->kind].family <= FAMILY_ARRAY) &
         !(result->holds_mutable | first->holds_mutable);
}

static bool may_link(const Module *m, const Op *op) {
  bool passes_on = kind_has(op->kind, TRAIT_VIEWS | TRAIT_CONTAINS | TRAIT_EXTRACTS);
  ValueId receiver = pick_if(op->result_count, op->results[0], op->operands[0]);
  bool passes_tracked = passes_on & alias_tracks(m, receiver);
  return passes_tracked | kind_has(op->kind, TRAIT_CALLS) | (op->region_count != 0) |
         (op->kind == OP_FUNC_REF);
}

static void walk_region(Unifier *u, RegionId region, Place place, IdVec *captured) {
  AliasDb *db = u->db;
  const Module *m = u->m;
  db->regions.at[region].body = place.body;
  OpId last_active = 0;
  FOR_OPS(id, m, region) {
    const Op *op = ir_op(m, id);
    u->clock += 2 * !place.loop_time;
    db->times[id] = pick_if(place.loop_time, place.loop_time, u->clock);
    db->previous_active[id] = last_active;
    last_active = pick_if(!is_inert(m, op) & (op->next != 0), id, last_active);
    ids_add_if(&db->writes, id, kind_has(op->kind, TRAIT_WRITES));
    ids_add_if(&u->tracked_results, op->results[0], alias_tracks(m, op->results[0]));
    if (place.in_closure)
      note_captures(u, op, place.body, captured);
    if (may_link(m, op))
      walk_linking_op(u, id, place, captured);
  }
  db->regions.at[region].last_active = last_active;
}

static void walk_body(Unifier *u, RegionId body, bool is_closure, IdVec *captured) {
  const Region *region = ir_region(u->m, body);
  const Op *end = ir_op(u->m, region->last);
  VEC_PUSH(u->db->arena, &u->db->bodies, body);
  add_flags(u, region->params, region->param_count, NODE_CROSSES_FRAMES);
  walk_region(u, body, (Place){.body = body, .in_closure = is_closure}, captured);
  add_flags(u, end->operands, end->operand_count, NODE_CROSSES_FRAMES);
}

// An opaque function may pass anything to the functions that it names, and keep what they return.
static void expose_callees(Unifier *u, RegionId opaque_body) {
  IdVec sites = {0};
  call_graph_find_sites(u->db->arena, u->m, opaque_body, &sites);
  for (uint32_t i = 0; i < sites.count; i++) {
    FuncId callee = ir_op(u->m, sites.at[i])->attrs.callee;
    u->called[callee] = true;
    if (ir_func(u->m, callee)->opaque)
      continue;
    const Region *body = ir_region(u->m, ir_func(u->m, callee)->body);
    const Op *end = ir_op(u->m, body->last);
    make_wild(u, body->params, body->param_count);
    make_wild(u, end->operands, end->operand_count);
  }
}

// @main gets its arguments from outside, and so, for all we know, does a function that nobody
// calls.
static void expose_entries(Unifier *u) {
  FuncId entry = module_main(u->m);
  FOR_FUNCS(func, u->m) {
    if (ir_func(u->m, func)->opaque || (func != entry && u->called[func]))
      continue;
    const Region *body = ir_region(u->m, ir_func(u->m, func)->body);
    const Op *end = ir_op(u->m, body->last);
    make_wild(u, body->params, body->param_count);
    add_flags(u, end->operands, end->operand_count, NODE_OBSERVED);
    if (func == entry && !u->called[func])
      u->db->once_body = ir_func(u->m, func)->body;
  }
}

static void point_at_leaders(const AliasDb *db, NodeId *ids, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    ids[i] = db->nodes.at[ids[i]].leader;
}

// A leader is older than its followers, so one pass in order flattens every tree.
static void flatten(AliasDb *db) {
  AliasNode *nodes = db->nodes.at;
  db->leaders = ids_with_room(db->arena, db->nodes.count);
  for (NodeId id = NODE_FIRST; id < db->nodes.count; id++) {
    nodes[id].leader = nodes[nodes[id].leader].leader;
    ids_add_if(&db->leaders, id, nodes[id].leader == id);
  }
  point_at_leaders(db, nodes[NODE_CAPTURES].parts, nodes[NODE_CAPTURES].part_count);
  for (uint32_t i = 0; i < db->leaders.count; i++)
    point_at_leaders(db, nodes[db->leaders.at[i]].parts, nodes[db->leaders.at[i]].part_count);
  point_at_leaders(db, db->value_nodes.at, db->value_nodes.count);
  for (uint32_t i = 0; i < db->targets.count; i++)
    point_at_leaders(db, &db->targets.at[i].function, 1);
}

void alias_unify(AliasDb *db) {
  const Module *m = db->module;
  Unifier u = {
      .db = db,
      .m = m,
      .wildcards = ARENA_ZEROED(db->arena, NodeId, m->types.all.count),
      .called = ARENA_ZEROED(db->arena, bool, ir_func_limit(m)),
      .tracked_results = ids_with_room(db->arena, m->op_count),
  };
  db->writes = ids_with_room(db->arena, m->op_count);
  db->calls = ids_with_room(db->arena, m->op_count);
  VEC_RESERVE(db->arena, &db->nodes, NODE_FIRST + m->op_count / 2);
  while (db->nodes.count < NODE_FIRST)
    new_node(&u, ELEM_BOOL, 0);

  IdVec captured = {0};
  FOR_FUNCS(func, m) {
    if (ir_func(m, func)->opaque)
      expose_callees(&u, ir_func(m, func)->body);
    else
      walk_body(&u, ir_func(m, func)->body, false, &captured);
  }
  expose_entries(&u);
  for (uint32_t i = 0; i < u.tracked_results.count; i++)
    node_of(&u, u.tracked_results.at[i]);
  db->nodes.at[NODE_CAPTURES].parts = captured.at;
  db->nodes.at[NODE_CAPTURES].part_count = captured.count;
  flatten(db);
}
