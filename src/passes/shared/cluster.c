#include "src/passes/shared/cluster.h"

// A move takes time in proportion to its distance.
enum { MAX_DISTANCE = 48 };

typedef struct Cluster {
  Rewriter *r;
  const ClusterRules *rules;
  OpId holder; // the fused op, or the first op while it is alone
  uint32_t size;
  IdVec candidates;
} Cluster;

static uint32_t size_of(const Module *m, const Op *op, uint32_t limit) {
  Extent extent = {0};
  if (op->kind != OP_FUSED)
    return 1;
  return extent_add_region(m, op->regions[0], limit, &extent) ? extent.ops : limit + 1;
}

static void add_candidates(Cluster *c, const Op *user) {
  const Module *m = c->r->m;
  if (user->kind == OP_FUSED) {
    FOR_OPS(inner, m, user->regions[0])
      add_candidates(c, ir_op(m, inner));
    return;
  }
  for (uint32_t i = 0; i < user->operand_count; i++) {
    OpId producer = value_op(m, user->operands[i]);
    if (producer && ir_op(m, producer)->parent == ir_op(m, c->holder)->parent &&
        c->rules->may_join(m, ir_op(m, producer)))
      VEC_PUSH(c->r->scratch, &c->candidates, producer);
  }
}

// The nearest goes first, so that its own producers need not carry it. 0 if there is none.
static OpId take_candidate(Cluster *c) {
  const Module *m = c->r->m;
  const Op *holder = ir_op(m, c->holder);
  OpId nearest = 0;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < c->candidates.count; i++) {
    OpId id = c->candidates.at[i];
    if (id == nearest || ir_op(m, id)->parent != holder->parent)
      continue;
    OpId other = id;
    if (!nearest || op_is_before(m, nearest, id)) {
      other = nearest;
      nearest = id;
    }
    if (other)
      c->candidates.at[kept++] = other;
  }
  c->candidates.count = kept;
  return nearest;
}

static bool is_within_reach(const Module *m, OpId producer, OpId holder) {
  for (uint32_t distance = 0; distance < MAX_DISTANCE && producer && producer != holder; distance++)
    producer = ir_op(m, producer)->next;
  return producer == holder;
}

static bool is_used_by(const Module *m, UseId use, OpId holder) {
  return use_op(m, use) == holder || op_parent(m, use_op(m, use)) == holder;
}

static bool has_other_users(const Module *m, const Op *op, OpId holder) {
  for (uint32_t i = 0; i < op->result_count; i++)
    FOR_USES(use, m, op->results[i])
      if (!is_used_by(m, use, holder))
        return true;
  return false;
}

// The op stands just before the holder.
static void move_inside(Cluster *c, OpId id) {
  Module *m = c->r->m;
  RegionId inside = ir_op(m, c->holder)->regions[0];
  Builder start = builder_at_start(m, inside);
  op_move(&start, id);
  ValueId value = ir_op(m, id)->results[0], result = 0;
  FOR_USES(use, m, value) {
    if (is_used_by(m, use, c->holder))
      continue;
    if (!result)
      result = op_add_result(m, c->holder, value_type_id(m, value));
    op_set_operand(m, use_op(m, use), use_operand_index(m, use), result);
  }
  if (!result)
    return;
  op_add_operand(m, ir_region(m, inside)->last, value);
  if (c->r->aliases)
    alias_inherit(c->r->aliases, result, value);
}

static void make_holder(Cluster *c) {
  Module *m = c->r->m;
  OpId first = c->holder;
  Builder after = builder_after(m, first);
  c->holder = build_op(&after, &(OpSpec){.kind = OP_FUSED, .region_count = 1});
  Builder end = builder_at_end(m, ir_op(m, c->holder)->regions[0]);
  build_statement(&end, OP_YIELD, NULL, 0);
  move_inside(c, first);
}

static void absorb(Cluster *c, OpId id) {
  Module *m = c->r->m;
  const Op *op = ir_op(m, id);
  OpId boundary = op->previous;
  add_candidates(c, op);
  if (op->kind == OP_FUSED)
    op_replace_by_region(m, id, op->regions[0], NULL);
  while (ir_op(m, c->holder)->previous != boundary)
    move_inside(c, ir_op(m, c->holder)->previous);
  if (c->r->aliases)
    effects_refresh(c->r->aliases, c->holder);
}

static const Op *last_op_of(const Module *m, const Op *holder) {
  return holder->kind == OP_FUSED ? ir_op(m, region_terminator(m, holder->regions[0])->previous)
                                  : holder;
}

static void try_to_add(Cluster *c, OpId id, IdVec *made) {
  Rewriter *r = c->r;
  const Op *op = ir_op(r->m, id), *holder = ir_op(r->m, c->holder);
  uint32_t size = c->size + size_of(r->m, op, c->rules->most_ops);
  bool is_adjacent = op->next == c->holder;
  if (size > c->rules->most_ops || !is_within_reach(r->m, id, c->holder) ||
      (!is_adjacent && !move_is_legal(rewriter_mover(r), id, MOVE_BEFORE, c->holder)))
    return;
  ClusterRewrite usual = CLUSTER_PRODUCER;
  if (!is_adjacent && move_carried_count(r->mover))
    usual = CLUSTER_CARRYING;
  else if (has_other_users(r->m, op, c->holder))
    usual = CLUSTER_SHARED_PRODUCER;
  if (!rewriter_begin(
          r, c->rules->name ? c->rules->name(op, last_op_of(r->m, holder), usual) : usual, id))
    return;
  if (!is_adjacent)
    move_commit(r->mover);
  if (holder->kind != OP_FUSED) {
    make_holder(c);
    VEC_PUSH(r->scratch, made, c->holder);
  }
  absorb(c, id);
  c->size = size;
}

void cluster_region(Rewriter *r, const ClusterRules *rules, RegionId region, IdVec *made) {
  const Module *m = r->m;
  IdVec starts = {0}; // listed first, since moves reorder the region
  FOR_OPS(id, m, region)
    if (rules->may_start(m, ir_op(m, id)))
      VEC_PUSH(r->scratch, &starts, id);
  Cluster c = {.r = r, .rules = rules};
  while (starts.count) {
    c.holder = VEC_POP(&starts);
    const Op *first = ir_op(m, c.holder);
    if (first->parent != region || first->operand_count > rules->most_ops)
      continue;
    c.size = size_of(m, first, rules->most_ops);
    c.candidates.count = 0;
    if (c.size < rules->most_ops)
      add_candidates(&c, first);
    for (OpId id = take_candidate(&c); id; id = take_candidate(&c))
      try_to_add(&c, id, made);
  }
}
