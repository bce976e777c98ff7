// Changing one detail of a copied op, so that it keeps its type and all that is known of its value.
#include "harness/gen/numbers.h"
#include "harness/gen/rules.h"
#include "src/ir/typing.h"

// Whether no guard or bound counts on what the op computes.
static bool is_free_to_differ(const Gen *g, const Op *op) {
  return !g->profile.avoided && !g->bounds.rounds &&
         type_has_cells(gen_type_of(g, op->results[0])) &&
         (range_is_any(gen_range(g, op->results[0])) || op_table[op->kind].rule == RULE_COMPARE);
}

static void change_if_valid(Gen *g, OpId id, OpKind kind, Attrs attrs) {
  const Op *op = ir_op(g->m, id);
  bool same = kind == op->kind && attrs.number == op->attrs.number &&
              attrs.combine == op->attrs.combine && !memcmp(attrs.perm, op->attrs.perm, MAX_RANK);
  if (same || kind == OP_KIND_COUNT || attrs.combine == OP_KIND_COUNT ||
      (kind != op->kind && !gen_allows_on(g, kind, op->operands[0])))
    return;
  TypeId type = value_type_id(g->m, op->results[0]);
  Typing typing = op_result_type(g->m, kind, op->operands, op->operand_count, &attrs, type);
  if (!typing.error && typing.result == type)
    op_set_kind(g->m, id, kind, &attrs);
}

// An attribute that only chooses among elements or items. Tells whether the op has one.
static bool alter_arrangement(Gen *g, OpId id) {
  const Op *op = ir_op(g->m, id);
  Attrs attrs = op->attrs;
  uint32_t rank = gen_type_of(g, op->results[0])->shape.rank;
  switch (op_table[op->kind].attrs) {
  case ATTR_LAYOUT:
    attrs.layout = (attrs.layout + 1) % LAYOUT_COUNT;
    break;
  case ATTR_PERM:
    gen_draw_perm(g, attrs.perm, rank);
    break;
  case ATTR_STEPS:
    memset(attrs.steps, 1, rank);
    break;
  case ATTR_INDEX:
    attrs.index = gen_below(g, gen_type_of(g, op->operands[0])->member_count);
    break;
  default:
    return false;
  }
  change_if_valid(g, id, op->kind, attrs);
  return true;
}

// A constant operand itself stays, since it may also be a guard's mask or a loop's bound.
static void alter_operand(Gen *g, OpId id) {
  const Op *op = ir_op(g->m, id);
  uint32_t place = gen_one_in(g, 3) ? gen_below(g, op->operand_count) : op->operand_count - 1;
  TypeId type_id = value_type_id(g->m, op->operands[place]);
  const Op *constant = value_op_if(g->m, op->operands[place], OP_CONST);
  ValueId other = gen_find(g, type_id);
  if (constant && ir_type(g->m, type_id)->cell_count && (!other || !gen_one_in(g, 3))) {
    const Type *type = ir_type(g->m, type_id);
    uint64_t *cells =
        arena_copy(g->scratch, const_cells(constant), type->cell_count * sizeof *cells);
    uint64_t *cell = &cells[gen_below(g, type->cell_count)];
    *cell = number_near(&g->rng, type->elem, type->elem, *cell);
    Builder at = builder_before(g->m, id);
    other = build_const_cells(&at, type_id, cells);
    gen_note(g, other, RANGE_ANY);
  }
  // The results of the op, and of the one that holds it, are on offer already.
  OpId maker = other ? value_op(g->m, other) : 0;
  bool is_later = maker && (maker == id || maker == op_parent(g->m, id));
  if (other && !is_later && type_has_cells(ir_type(g->m, type_id)))
    op_set_operand(g->m, id, place, other);
}

static void swap_last_operands(Gen *g, OpId id) {
  const Op *op = ir_op(g->m, id);
  uint32_t place = op->operand_count - 2;
  ValueId first = op->operands[place], second = op->operands[place + 1];
  if (value_type_id(g->m, first) == value_type_id(g->m, second)) {
    op_set_operand(g->m, id, place, second);
    op_set_operand(g->m, id, place + 1, first);
  }
}

static void alter_computation(Gen *g, OpId id) {
  const Op *op = ir_op(g->m, id);
  const OpInfo *info = &op_table[op->kind];
  Attrs attrs = op->attrs;
  if (gen_one_in(g, info->attrs ? 6 : 2)) {
    alter_operand(g, id);
  } else if (info->attrs & ATTR_AXIS && (!(info->attrs & ATTR_COMBINE) || gen_one_in(g, 2))) {
    attrs.axis = !attrs.axis;
    change_if_valid(g, id, op->kind, attrs);
  } else if (info->attrs & ATTR_COMBINE) {
    attrs.combine = gen_kind_for(g, RULE_BINARY, TRAIT_COMBINER, op->operands[0]);
    change_if_valid(g, id, op->kind, attrs);
  } else if (op->operand_count > 1 && (info->family != FAMILY_ELEMENTWISE || gen_one_in(g, 2))) {
    swap_last_operands(g, id);
  } else if (op->kind == OP_CONVERT || op->kind == OP_UCONVERT) {
    change_if_valid(g, id, op->kind == OP_CONVERT ? OP_UCONVERT : OP_CONVERT, attrs);
  } else if (kind_is_arithmetic(op->kind)) {
    change_if_valid(g, id, gen_kind_for(g, info->rule, 0, op->operands[0]), attrs);
  }
}

// What is known of the original holds for the copy.
static void alter_plain(Gen *g, OpId original, OpId id) {
  const Op *op = ir_op(g->m, original);
  if (op->result_count != 1 || !op->operand_count || !kind_is_plain(op->kind) ||
      gen_is_private(g, op))
    return;
  uint64_t edits = g->m->edit_count;
  for (uint32_t tries = 3; tries && g->m->edit_count == edits; tries--)
    if (!alter_arrangement(g, id) && is_free_to_differ(g, op))
      alter_computation(g, id);
}

// One arm fewer, or a detail inside a region.
static void alter_control(Gen *g, const Op *original, OpId id) {
  const Op *copy = ir_op(g->m, id);
  if (copy->kind == OP_SWITCH && copy->region_count > 1 && !gen_avoids(g, HAZARD_SWITCH_RANGE) &&
      !gen_one_in(g, 3)) {
    bool *drop = ARENA_ZEROED(g->scratch, bool, copy->region_count);
    drop[copy->region_count - 1] = true;
    op_drop_regions(g->m, id, drop);
    return;
  }
  uint32_t arm = gen_below(g, copy->region_count);
  OpId inner = ir_region(g->m, copy->regions[arm])->first;
  uint64_t edits = g->m->edit_count;
  FOR_OPS(model, g->m, original->regions[arm]) {
    if (g->m->edit_count == edits && gen_one_in(g, 2))
      alter_plain(g, model, inner);
    inner = ir_op(g->m, inner)->next;
  }
}

void gen_alter(Gen *g, OpId original, OpId copy) {
  const Op *op = ir_op(g->m, original);
  if (!op->region_count)
    alter_plain(g, original, copy);
  else if (!g->is_wide && (kind_has(op->kind, TRAIT_BRANCH) || op->kind == OP_FOR))
    alter_control(g, op, copy);
}

bool gen_vary_arity(Gen *g, const Op *op) {
  if ((op->kind != OP_CONCAT && op->kind != OP_LIST && op->kind != OP_TUPLE) ||
      !op->operand_count || op->operand_count > 4 || !gen_chance(g, CHANCE_NEAR_MISS))
    return false;
  Values operands = {0};
  for (uint32_t i = 0; i < op->operand_count; i++)
    values_add(&operands, op->operands[i]);
  if (operands.count > 1 && gen_one_in(g, 2))
    operands.count--;
  else
    values_add(&operands, operands.at[0]);
  if (op->kind == OP_CONCAT)
    gen_concat(g, &operands, op->attrs.axis);
  else
    gen_offer(g, gen_pack(g, op->kind, &operands));
  return true;
}
