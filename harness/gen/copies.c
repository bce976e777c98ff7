// Duplicates and near-duplicates: what a pass must merge, and what it only just must not.
#include "harness/gen/numbers.h"
#include "harness/gen/rules.h"
#include "src/ir/clone.h"
#include "src/ir/typing.h"

// Whether no guard or bound counts on what the op computes.
static bool is_free_to_differ(const Gen *g, const Op *op) {
  if (op->result_count != 1 || !type_has_cells(gen_type_of(g, op->results[0])) ||
      g->profile.avoided)
    return false;
  return range_is_any(gen_range(g, op->results[0]));
}

static bool keeps_type(Gen *g, const Op *op, OpKind kind, const Attrs *attrs) {
  TypeId type = value_type_id(g->m, op->results[0]);
  Typing typing = op_result_type(g->m, kind, op->operands, op->operand_count, attrs, type);
  return !typing.error && typing.result == type;
}

static bool attrs_differ(const Attrs *a, const Attrs *b) {
  return a->number != b->number || a->combine != b->combine ||
         memcmp(a->perm, b->perm, MAX_RANK) != 0;
}

// A constant operand itself stays, since it may also be a guard's mask or a loop's bound.
static void alter_operand(Gen *g, OpId id) {
  const Op *op = ir_op(g->m, id);
  uint32_t place = gen_one_in(g, 3) ? gen_below(g, op->operand_count) : op->operand_count - 1;
  TypeId type_id = value_type_id(g->m, op->operands[place]);
  const Op *constant = value_op_if(g->m, op->operands[place], OP_CONST);
  ValueId other = gen_find(g, type_id);
  if (constant && (!other || !gen_one_in(g, 3))) {
    const Type *type = ir_type(g->m, type_id);
    uint64_t *cells =
        arena_copy(g->scratch, const_cells(constant), type->cell_count * sizeof *cells);
    uint64_t *cell = &cells[gen_below(g, type->cell_count)];
    *cell = number_near(&g->rng, type->elem, type->elem, *cell);
    Builder at = builder_before(g->m, id);
    other = build_const_cells(&at, type_id, cells);
    gen_note(g, other, RANGE_ANY);
  }
  if (other && other != op->results[0] && type_has_cells(ir_type(g->m, type_id)))
    op_set_operand(g->m, id, place, other);
}

// Changes one detail of an op that has no regions, and keeps its type and what is known of it.
static void alter(Gen *g, OpId id) {
  const Op *op = ir_op(g->m, id);
  const OpInfo *info = &op_table[op->kind];
  Attrs attrs = op->attrs;
  OpKind kind = op->kind;
  if (op->result_count != 1 || info->rule >= RULE_CALL)
    return;
  ValueId result = op->results[0];
  if (info->attrs & ATTR_LAYOUT) {
    attrs.layout = (attrs.layout + 1) % LAYOUT_COUNT;
  } else if (info->attrs & ATTR_PERM) {
    gen_draw_perm(g, attrs.perm, gen_type_of(g, result)->shape.rank);
  } else if (kind == OP_VIEW_SLICE) {
    for (uint32_t axis = 0; axis < gen_type_of(g, result)->shape.rank; axis++)
      attrs.steps[axis] = 1;
  } else if (kind == OP_PROJECT) {
    attrs.index = gen_below(g, gen_type_of(g, op->operands[0])->member_count);
  } else if (!is_free_to_differ(g, op) && (info->rule != RULE_COMPARE || g->profile.avoided)) {
    return;
  } else if (op->operand_count && gen_one_in(g, info->attrs ? 6 : 2)) {
    alter_operand(g, id);
    return;
  } else if (info->attrs & ATTR_AXIS && (!(info->attrs & ATTR_COMBINE) || gen_one_in(g, 2))) {
    attrs.axis = !attrs.axis;
  } else if (info->attrs & ATTR_COMBINE) {
    attrs.combine = gen_kind_for(g, RULE_BINARY, TRAIT_COMBINER, op->operands[0]);
    if (attrs.combine == OP_KIND_COUNT)
      return;
  } else if (info->rule == RULE_CONVERT) {
    kind = kind == OP_CONVERT ? OP_UCONVERT : OP_CONVERT;
  } else if (op->operand_count > 1 && (info->family != FAMILY_ELEMENTWISE || gen_one_in(g, 2))) {
    ValueId last = op->operands[op->operand_count - 1], other = op->operands[op->operand_count - 2];
    if (value_type_id(g->m, last) == value_type_id(g->m, other)) {
      op_set_operand(g->m, id, op->operand_count - 1, other);
      op_set_operand(g->m, id, op->operand_count - 2, last);
    }
    return;
  } else if (info->rule >= RULE_UNARY && info->rule <= RULE_COMPARE) {
    kind = gen_kind_for(g, info->rule, 0, op->operands[0]);
  }
  if (kind != OP_KIND_COUNT &&
      (kind == op->kind ? attrs_differ(&attrs, &op->attrs)
                        : gen_allows_on(g, kind, op->operands[0])) &&
      keeps_type(g, op, kind, &attrs))
    op_set_kind(g->m, id, kind, &attrs);
}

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
    uint32_t weight = info->rule == RULE_CONST ? 0 : info->attrs ? 4 : 1;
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
    uint64_t edits = g->m->edit_count;
    for (uint32_t tries = op == altered ? 3 : 0; tries && g->m->edit_count == edits; tries--)
      alter(g, copy);
  }
  for (uint32_t i = 0; i < results->count; i++)
    results->at[i] = cloner_value(&cloner, results->at[i]);
  g->emitted += run->size;
  gen_charge(g, run->work);
}

ValueId gen_object_of(Gen *g, const Op *op) {
  for (uint32_t i = 0, first = gen_below(g, op->operand_count); i < op->operand_count; i++) {
    ValueId operand = op->operands[(first + i) % op->operand_count];
    if (type_kind_is_mutable(gen_type_of(g, operand)->kind))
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
  if (!id || id < g->first_copyable || op_table[ir_op(g->m, id)->kind].rule >= RULE_CALL)
    return;
  const Op *op = ir_op(g->m, id);
  if (op->kind == OP_CONST && !op->attrs.cells && !g->profile.avoided && gen_one_in(g, 2)) {
    Elem from = value_type_id(g->m, value);
    Elem to = gen_one_in(g, 3) ? gen_elem(g, TYPE_SCALAR, ELEMS_ALL) : from;
    ValueId near = gen_splat(g, to, number_near(&g->rng, to, from, op->attrs.cell));
    gen_fact(g, near)->used = false;
    return;
  }
  gen_interlude(g, gen_object_of(g, op));
  Run run = {.region = ir_op(g->m, id)->parent,
             .before = ir_op(g->m, id)->previous,
             .last = id,
             .size = 1,
             .work = 1 + gen_type_of(g, value)->cell_count};
  gen_copy_run(g, &run, &(Values){0}, &(Values){0}, &(Values){0});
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
  g->depth++;
  gen_statements(g, gen_between(g, 1, 3));
  g->depth--;
  gen_end_run(g, &run);
  if (run.size > 24 || !gen_affords(g, run.work))
    return;
  ValueId target = gen_object_of(g, ir_op(g->m, run.last));
  gen_interlude(g,
                target && gen_one_in(g, 2) ? target : gen_find_among(g, KINDS_MUTABLE, ELEMS_ALL));
  gen_copy_run(g, &run, &(Values){0}, &(Values){0}, &(Values){0});
}
