// Drawing the next rule. Ops are drawn by the rule that the op table gives them, so a new
// element-wise op needs nothing here.
#include "harness/gen/wide/wide.h"

typedef struct Weighted {
  Rule *rule;
  uint8_t weight;
} Weighted;

// For each op of the rule. The others come with the op that they serve, or when the program is
// done.
static const Weighted op_rules[RULE_COUNT] = {
    [RULE_CONST] = {gen_const_rule, 6},
    [RULE_UNARY] = {gen_unary_rule, 3},
    [RULE_BINARY] = {gen_binary_rule, 3},
    [RULE_COMPARE] = {gen_binary_rule, 1},
    [RULE_SELECT] = {gen_select_rule, 7},
    [RULE_CONVERT] = {gen_convert_rule, 4},
    [RULE_MATMUL] = {gen_matmul_rule, 3},
    [RULE_REDUCE] = {gen_reduce_rule, 4},
    [RULE_RESHAPE] = {gen_reshape_rule, 3},
    [RULE_TRANSPOSE] = {gen_transpose_rule, 3},
    [RULE_BROADCAST] = {gen_broadcast_rule, 3},
    [RULE_CONCAT] = {gen_concat_rule, 3},
    [RULE_CONCAT_LIST] = {gen_concat_list_rule, 3},
    [RULE_COPY] = {gen_copy_rule, 4},
    [RULE_FROM_ELEMENTS] = {gen_from_elements_rule, 3},
    [RULE_EXTRACT] = {gen_extract_rule, 5},
    [RULE_INSERT] = {gen_insert_rule, 5},
    [RULE_EXTRACT_SLICE] = {gen_slice_rule, 3},
    [RULE_INSERT_SLICE] = {gen_insert_slice_rule, 3},
    [RULE_ALLOC] = {gen_alloc_rule, 2},
    [RULE_VIEW_SLICE] = {gen_slice_rule, 4},
    [RULE_VIEW_INDEX] = {gen_view_index_rule, 3},
    [RULE_WRITE_ALL] = {gen_write_rule, 6},
    [RULE_FILL] = {gen_write_rule, 2},
    [RULE_TO_TENSOR] = {gen_transfer_rule, 3},
    [RULE_TO_BUFFER] = {gen_transfer_rule, 2},
    [RULE_TUPLE] = {gen_pack_rule, 6},
    [RULE_PROJECT] = {gen_project_rule, 6},
    [RULE_LIST] = {gen_pack_rule, 3},
    [RULE_LIST_APPEND] = {gen_list_rule, 3},
    [RULE_LIST_GET] = {gen_list_rule, 4},
    [RULE_LIST_SET] = {gen_list_rule, 2},
    [RULE_LIST_LEN] = {gen_list_rule, 2},
    [RULE_REF_NEW] = {gen_pack_rule, 3},
    [RULE_REF_READ] = {gen_ref_rule, 5},
    [RULE_REF_WRITE] = {gen_ref_rule, 5},
    [RULE_CONSTRUCT] = {gen_construct_rule, 2},
    [RULE_FUNC_REF] = {gen_func_ref_rule, 2},
    [RULE_PRINT] = {gen_print_rule, 4},
    [RULE_RAND] = {gen_rand_rule, 4},
    [RULE_ASSERT] = {gen_assert_rule, 2},
    [RULE_ALL_REDUCE] = {gen_all_reduce_rule, 2},
    [RULE_CALL] = {gen_call_rule, 11},
    [RULE_APPLY] = {gen_apply_rule, 5},
    [RULE_MATCH] = {gen_branch_rule, 4},
    [RULE_IF] = {gen_branch_rule, 14},
    [RULE_SWITCH] = {gen_branch_rule, 4},
    [RULE_FOR] = {gen_for_rule, 13},
    [RULE_WHILE] = {gen_while_rule, 5},
    [RULE_CLOSURE] = {gen_closure_rule, 4},
    [RULE_FUSED] = {gen_chain_rule, 1},
    [RULE_TERNARY] = {gen_ternary_rule, 6},
    [RULE_DIM] = {gen_dim_rule, 2},
    [RULE_RESERVE] = {gen_lifetime_rule, 5},
    [RULE_GLOBAL] = {gen_global_rule, 5},
    [RULE_VIEW_AT] = {gen_view_at_rule, 7},
    [RULE_LOAD_AT] = {gen_pointer_rule, 3},
    [RULE_STORE_AT] = {gen_pointer_rule, 3},
    [RULE_SCOPE] = {gen_scope_rule, 3},
    [RULE_BLOCKS] = {gen_blocks_rule, 9},
    [RULE_EXTERN] = {gen_extern_rule, 8},
    [RULE_ACTIVATION] = {gen_composite_rule, 2},
    [RULE_ALONG_AXIS] = {gen_composite_rule, 3},
    [RULE_OVER_AXIS] = {gen_composite_rule, 3},
    [RULE_NORM] = {gen_composite_rule, 3},
    [RULE_BATCH_NORM] = {gen_composite_rule, 3},
    [RULE_ARG_EXTREME] = {gen_composite_rule, 2},
    [RULE_IOTA] = {gen_iota_rule, 3},
    [RULE_GATHER] = {gen_indexed_rule, 4},
    [RULE_SCATTER] = {gen_indexed_rule, 3},
    [RULE_PAD] = {gen_pad_rule, 6},
    [RULE_POOL] = {gen_pool_rule, 4},
    [RULE_CONV] = {gen_conv_rule, 5},
    [RULE_BATCH_MATMUL] = {gen_batch_matmul_rule, 5},
};

// An idiom needs its feature, and comes and goes with the op that it is built around.
static const struct {
  Weighted weighted;
  Feature feature;
  OpKind around;
} idioms[] = {
    {{gen_duplicate_rule, 20}, FEATURE_DUPLICATES, OP_CONST},
    {{gen_twin_run_rule, 6}, FEATURE_TWIN_RUNS, OP_CONST},
    {{gen_alias_write_rule, 12}, FEATURE_ALIAS_WRITES, OP_CONST},
    {{gen_detour_rule, 6}, FEATURE_DETOURS, OP_CONST},
    {{gen_round_trip_rule, 40}, FEATURE_ROUND_TRIPS, OP_CONST},
    {{gen_corner_meeting_rule, 6}, FEATURE_ROUND_TRIPS, OP_CONST},
    {{gen_chain_rule, 5}, FEATURE_CHAINS, OP_CONST},
    {{gen_matmul_sum_rule, 9}, FEATURE_MATMUL_GROUPS, OP_MATMUL},
    {{gen_matmul_side_rule, 1}, FEATURE_MATMUL_GROUPS, OP_MATMUL},
    {{gen_alike_arms_rule, 12}, FEATURE_ALIKE_ARMS, OP_IF},
    {{gen_alike_arms_rule, 6}, FEATURE_ALIKE_ARMS, OP_SWITCH},
    {{gen_calling_arms_rule, 1}, FEATURE_CALLING_ARMS, OP_IF},
    {{gen_calling_arms_rule, 1}, FEATURE_CALLING_ARMS, OP_SWITCH},
    {{gen_guarded_op_rule, 1}, FEATURE_GUARDED_OPS, OP_IF},
    {{gen_guarded_op_rule, 2}, FEATURE_GUARDED_OPS, OP_FOR},
    {{gen_update_loop_rule, 4}, FEATURE_UPDATE_LOOPS, OP_FOR},
    {{gen_block_loop_rule, 3}, FEATURE_UPDATE_LOOPS, OP_INSERT_SLICE},
    {{gen_false_constant_rule, 2}, FEATURE_FALSE_CONSTANTS, OP_FOR},
    {{gen_false_constant_rule, 1}, FEATURE_FALSE_CONSTANTS, OP_CALL},
    {{gen_false_constant_rule, 1}, FEATURE_FALSE_CONSTANTS, OP_IF},
    {{gen_old_version_rule, 5}, FEATURE_OLD_VERSIONS, OP_INSERT},
    {{gen_loop_nest_rule, 2}, FEATURE_LOOP_NESTS, OP_FOR},
    {{gen_perfect_nest_rule, 1}, FEATURE_LOOP_NESTS, OP_FOR},
    {{gen_strip_rule, 1}, FEATURE_LOOP_NESTS, OP_FOR},
    {{gen_corner_loop_rule, 2}, FEATURE_EXTREME_LOOPS, OP_FOR},
    {{gen_trap_rule, 3}, FEATURE_EARLY_TRAPS, OP_ASSERT},
    {{gen_outsize_rule, 24}, FEATURE_OUTSIZE, OP_CONST},
    {{gen_formula_rule, 4}, FEATURE_FORMULAS, OP_CONST},
    {{gen_model_rule, 60}, FEATURE_MODEL_BLOCKS, OP_CONST},
    {{gen_folding_chain_rule, 20}, FEATURE_FOLDING_CHAINS, OP_CONST},
    {{gen_index_map_rule, 5}, FEATURE_INDEX_MAPS, OP_CONST},
    {{gen_structured_rule, 16}, FEATURE_STRUCTURED_OPS, OP_CONST},
    {{gen_empty_rule, 12}, FEATURE_EMPTY_AXES, OP_CONST},
};

// These need one of their flags, or with none, only a wide program.
static const struct {
  Weighted weighted;
  Flags flags;
  OpKind around;
} flag_idioms[] = {
    {{gen_parallel_rule, 14}, FLAG_PARALLEL, OP_FOR},
    {{gen_promise_rule, 14}, FLAGS_OF_INTS, OP_CONST},
    {{gen_overflow_rule, 24}, 0, OP_CONST},
};

// A ticket names an op, an idiom or a flag's idiom.
enum {
  MAX_WEIGHT = 64,
  FAVOUR = 8,
  FIRST_IDIOM = OP_KIND_COUNT,
  FIRST_FLAG_IDIOM = FIRST_IDIOM + COUNT_OF(idioms),
  TICKET_END = FIRST_FLAG_IDIOM + COUNT_OF(flag_idioms),
};
_Static_assert(TICKET_END < UINT8_MAX && (TICKET_END + 1) * MAX_WEIGHT <= MAX_TICKETS, "room");

static uint32_t deal(Gen *g, uint32_t count, uint32_t ticket, uint32_t weight) {
  memset(g->tickets + count, (int)ticket, MAX_WEIGHT);
  return count + min_u64(weight, MAX_WEIGHT);
}

static uint32_t draw_weight(Gen *g, OpKind kind, uint32_t factor) {
  static const uint8_t own_factors[] = {0, 1, 1, 1, 1, 1, 1, 3};
  const OpInfo *info = &op_table[kind];
  // The arithmetic that real programs are made of is what passes know best.
  uint32_t weight = op_rules[info->rule].weight * factor *
                    (kind == OP_ADD || kind == OP_SUB || kind == OP_MUL ? 3 : 1);
  // These are so many that they would crowd out the rest.
  if (info->family == FAMILY_ELEMENTWISE && kind_has(kind, TRAIT_WIDE))
    weight /= kind_has(kind, TRAIT_LIBRARY) ? 3 : 2;
  bool possible =
      gen_has_op(g, kind) && (info->family != FAMILY_BUFFER || g->usable[TYPE_BUFFER]) &&
      (info->family != FAMILY_ARRAY || g->usable[TYPE_TENSOR] || g->usable[TYPE_BUFFER]);
  weight *= possible ? own_factors[gen_below(g, COUNT_OF(own_factors))] : 0;
  return weight + (kind == OP_CONST);
}

void gen_deal_tickets(Gen *g, const uint8_t op_factors[OP_KIND_COUNT]) {
  g->tickets = ARENA_ARRAY(g->scratch, uint8_t, MAX_TICKETS);
  uint32_t count = 0;
  OpKind end = g->is_wide ? OP_KIND_COUNT : (OpKind)OP_BASIC_COUNT, first = 0;
  for (OpFamily family = 0; family < FAMILY_COUNT; family++) {
    // The basic ops of a family stand together in the table.
    OpKind kind = first;
    for (; kind < end && (g->is_wide || op_table[kind].family == family); kind++)
      if (op_table[kind].family == family)
        count = deal(g, count, kind, draw_weight(g, kind, op_factors[kind]));
    first = g->is_wide ? 0 : kind;
    g->family_start[family + 1] = count;
  }
  for (uint32_t i = 0; i < COUNT_OF(idioms); i++)
    if (gen_has(g, idioms[i].feature) && gen_has_op(g, idioms[i].around))
      count = deal(g, count, FIRST_IDIOM + i,
                   idioms[i].weighted.weight * op_factors[idioms[i].around] *
                       (g->profile.feature_favoured[idioms[i].feature] ? FAVOUR : 1));
  for (uint32_t i = 0; i < COUNT_OF(flag_idioms); i++)
    if ((flag_idioms[i].flags ? gen_has_flag(g, flag_idioms[i].flags) : g->is_wide) &&
        gen_has_op(g, flag_idioms[i].around))
      count = deal(g, count, FIRST_FLAG_IDIOM + i, flag_idioms[i].weighted.weight);
  g->ticket_count = count;
}

void gen_rule(Gen *g, OpKind kind) {
  Rule *rule = op_rules[op_table[kind].rule].rule;
  if (gen_has_op(g, kind) && rule)
    rule(g, kind);
  g->focus = 0;
}

OpKind gen_family_op(Gen *g, OpFamily first, OpFamily last) {
  uint32_t start = g->family_start[first], count = g->family_start[last + 1] - start;
  return count ? g->tickets[start + gen_below(g, count)] : OP_CONST;
}

void gen_statement(Gen *g) {
  uint32_t ticket = g->tickets[gen_below(g, g->ticket_count)];
  if (ticket < FIRST_IDIOM) {
    gen_rule(g, ticket);
    return;
  }
  g->focus = 0;
  if (ticket < FIRST_FLAG_IDIOM)
    idioms[ticket - FIRST_IDIOM].weighted.rule(g, idioms[ticket - FIRST_IDIOM].around);
  else
    flag_idioms[ticket - FIRST_FLAG_IDIOM].weighted.rule(
        g, flag_idioms[ticket - FIRST_FLAG_IDIOM].around);
}

// `const` always has a ticket and always succeeds, so the loop ends.
void gen_statements(Gen *g, uint32_t size) {
  uint32_t outer_end = g->end;
  g->end = g->emitted + size;
  g->focus = 0;
  while (g->emitted < g->end) {
    if (g->theme.read && gen_theme_statement(g))
      continue;
    if (!gen_chance(g, CHANCE_STRETCH)) {
      gen_statement(g);
      continue;
    }
    OpFamily family = gen_below(g, FAMILY_EFFECT);
    for (uint32_t length = gen_between(g, 3, 8); length && g->emitted < g->end; length--)
      gen_rule(g, gen_family_op(g, family, family));
  }
  g->end = outer_end;
}

uint32_t gen_body_size(Gen *g) {
  uint32_t left = g->end > g->emitted ? g->end - g->emitted : 0;
  if (g->depth > g->max_depth || gen_chance(g, CHANCE_EMPTY_BODY))
    return 0;
  // A theme needs room for a read, a write and a region; it gets less at each level.
  if (gen_in_scope(g, g->theme.read) && g->depth <= g->theme.depth + 1)
    return gen_between(g, 2, g->depth == g->theme.depth ? 12 : 6);
  uint32_t most = gen_one_in(g, 8) ? min_u64(left / 2, 400) : min_u64(left, 6);
  return 1 + gen_below(g, most);
}

void gen_interlude(Gen *g, ValueId target) {
  bool writes = target && gen_type_of(g, target)->holds_mutable && gen_in_scope(g, target) &&
                gen_chance(g, CHANCE_WRITE_BETWEEN);
  target = writes ? gen_mutable_part(g, target) : 0;
  if (target)
    gen_write_somehow(g, gen_one_in(g, 3) ? gen_other_name(g, target) : target);
  // A pass that stops looking after so many ops must not take the rest to be harmless.
  bool is_long = gen_takes_outsize(g, target ? 3 : 24);
  if (is_long || (!target && gen_can_nest(g) && gen_chance(g, CHANCE_NOISE_BETWEEN))) {
    g->depth++;
    gen_statements(g, is_long ? gen_excess(g, 32) : 1);
    g->depth--;
  }
}
