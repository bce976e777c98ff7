// Duplicates and near-duplicates: what a pass must merge, and what it only just must not.
#include "harness/gen/numbers.h"
#include "harness/gen/rules.h"
#include "src/ir/clone.h"

Run gen_start_run(const Gen *g) {
  OpId before =
      g->at.before ? ir_op(g->m, g->at.before)->previous : ir_region(g->m, g->at.region)->last;
  return (Run){
      .region = g->at.region, .before = before, .size = g->emitted, .work = g->frame.work_left};
}

void gen_end_run(const Gen *g, Run *run) {
  run->last = gen_start_run(g).before;
  run->size = g->emitted - run->size;
  run->work = (run->work - g->frame.work_left) / g->frame.trips;
}

static OpId first_of(const Gen *g, const Run *run) {
  if (run->last == run->before)
    return 0;
  return run->before ? ir_op(g->m, run->before)->next : ir_region(g->m, run->region)->first;
}

static OpId next_in(const Gen *g, const Run *run, OpId op) {
  return op == run->last ? 0 : ir_op(g->m, op)->next;
}

static OpId copy_op(Gen *g, Cloner *cloner, OpId original) {
  OpId id = clone_op(cloner, &g->at, original);
  const Op *op = ir_op(g->m, original), *copy = ir_op(g->m, id);
  if (op_table[op->kind].attrs & ATTR_CHANNEL && !gen_one_in(g, 4))
    op_set_kind(g->m, id, op->kind,
                &(Attrs){.channel = ++g->channels, .combine = op->attrs.combine});
  for (uint32_t i = 0; i < copy->result_count; i++) {
    Fact fact = *gen_fact(g, op->results[i]);
    ValueId value = copy->results[i], base = cloner_value(cloner, fact.base);
    // An empty list may have got its items after the run.
    if (gen_type_of(g, value)->kind == TYPE_LIST)
      fact.range.low = op->kind == OP_LIST ? (int32_t)op->operand_count : 1;
    gen_note(g, value, fact.range);
    gen_fact(g, value)->base = base == value ? value : gen_fact(g, base)->base;
    gen_fact(g, value)->fresh = fact.fresh;
    gen_fact(g, value)->contiguous = fact.contiguous;
    gen_fact(g, value)->used = op->kind == OP_CONST;
    gen_fact(g, value)->is_private = fact.is_private;
    if (!fact.is_private)
      gen_offer(g, value);
  }
  for (uint32_t i = 0; i < copy->operand_count; i++)
    gen_fact(g, copy->operands[i])->used = true;
  return id;
}

// An op with attributes has more ways to differ.
static OpId op_to_alter(Gen *g, const Run *run) {
  OpId chosen = 0;
  uint32_t total = 0;
  for (OpId id = first_of(g, run); id; id = next_in(g, run, id)) {
    const OpInfo *info = &op_table[ir_op(g->m, id)->kind];
    uint32_t weight = info->rule == RULE_CONST                       ? 0
                      : info->attrs || ir_op(g->m, id)->region_count ? 4
                                                                     : 1;
    total += weight;
    chosen = gen_below(g, total) < weight ? id : chosen;
  }
  return chosen;
}

void gen_copy_run(Gen *g, const Run *run, const Values *from, const Values *to, Values *results) {
  Cloner cloner = cloner_new(g->m, g->m, g->scratch);
  for (uint32_t i = 0; i < from->count; i++)
    cloner_bind(&cloner, from->at[i], to->at[i]);
  OpId altered = gen_chance(g, CHANCE_NEAR_MISS) ? op_to_alter(g, run) : 0;
  for (OpId op = first_of(g, run); op; op = next_in(g, run, op)) {
    OpId copy = copy_op(g, &cloner, op);
    if (op == altered)
      gen_alter(g, op, copy);
  }
  for (uint32_t i = 0; i < results->count; i++)
    results->at[i] = cloner_value(&cloner, results->at[i]);
  g->emitted += run->size;
  gen_charge(g, run->work);
}

ValueId gen_object_of(Gen *g, const Op *op) {
  for (uint32_t i = 0, first = gen_below(g, op->operand_count); i < op->operand_count; i++) {
    ValueId operand = op->operands[(first + i) % op->operand_count];
    if (gen_type_of(g, operand)->holds_mutable)
      return operand;
  }
  return op->result_count ? op->results[0] : 0;
}

static bool has_attributes(const Gen *g, ValueId value) {
  OpId op = value_op(g->m, value);
  return op && op_table[ir_op(g->m, op)->kind].attrs & ~ATTR_LITERAL;
}

void gen_duplicate_rule(Gen *g, OpKind kind) {
  (void)kind;
  ValueId value = gen_find_among(g, KINDS_ALL, ELEMS_ALL);
  for (uint32_t tries = 0; tries < 2 && value && !has_attributes(g, value); tries++) {
    ValueId other = gen_find_among(g, KINDS_ARRAY, ELEMS_ALL);
    value = other && has_attributes(g, other) ? other : value;
  }
  OpId id = value ? value_op(g->m, value) : 0;
  // The cost of a call or a region may be too much here; twin runs copy those.
  if (!id || id < g->first_copyable || !kind_is_plain(ir_op(g->m, id)->kind) ||
      gen_is_private(g, ir_op(g->m, id)) || kind_has(ir_op(g->m, id)->kind, TRAIT_MEMORY))
    return;
  const Op *op = ir_op(g->m, id);
  if (op->kind == OP_CONST && !op->attrs.cells && !g->profile.avoided && !g->bounds.rounds &&
      gen_one_in(g, 2)) {
    Elem from = value_type_id(g->m, value);
    Elem to = gen_one_in(g, 3) ? gen_elem(g, TYPE_SCALAR, ELEMS_ALL) : from;
    ValueId near = gen_splat(g, to, number_near(&g->rng, to, from, op->attrs.cell));
    gen_fact(g, near)->used = false;
    return;
  }
  if (gen_vary_arity(g, op))
    return;
  gen_interlude(g, gen_object_of(g, op));
  Run run = {.region = ir_op(g->m, id)->parent,
             .before = ir_op(g->m, id)->previous,
             .last = id,
             .size = 1,
             .work = 1 + gen_type_of(g, value)->cell_count};
  gen_repeat_run(g, &run);
  // Two equal objects are not the same object.
  if (type_kind_is_mutable(gen_type_of(g, value)->kind) && gen_one_in(g, 2)) {
    gen_write_to(g, gen_one_in(g, 2) ? value : VEC_LAST(&g->pool));
    gen_fact(g, value)->used = false;
  }
}

void gen_twin_run_rule(Gen *g, OpKind kind) {
  (void)kind;
  if (!gen_can_nest(g))
    return;
  Run run = gen_start_run(g);
  static const OpKind with_regions[] = {OP_IF, OP_SWITCH, OP_SWITCH, OP_FOR};
  g->depth++;
  if (gen_one_in(g, 4))
    gen_rule(g, with_regions[gen_below(g, COUNT_OF(with_regions))]);
  else
    gen_statements(g, gen_between(g, 1, 3));
  g->depth--;
  gen_end_run(g, &run);
  if (!run.size || run.size > 24 || !gen_affords(g, run.work))
    return;
  ValueId target = gen_object_of(g, ir_op(g->m, run.last));
  gen_interlude(g,
                target && gen_one_in(g, 2) ? target : gen_find_among(g, KINDS_MUTABLE, ELEMS_ALL));
  gen_repeat_run(g, &run);
}
