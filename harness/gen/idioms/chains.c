// Chains of element-wise ops that may fork and end in a concat, in the open or in a fused region.
#include "harness/gen/rules.h"

// A guard on a buffer may need `alloc`, which a fused region cannot hold. Without hazards to avoid
// only shifts are guarded, and then a clamp with scalar ends will do.
static bool can_fuse(const Gen *g, ValueId x) {
  return gen_type_of(g, x)->kind != TYPE_BUFFER ||
         (!g->profile.avoided && !g->is_wide && gen_has(g, FEATURE_BROADCASTING) &&
          gen_allows_on(g, OP_MIN, x) && gen_allows_on(g, OP_MAX, x));
}

// Gives the ends of the chain's branches, or their concat.
static Values write_chain(Gen *g, ValueId x, const Values *partners, bool fused) {
  Values ends = {1, {x}};
  for (uint32_t i = 0; i < partners->count; i++) {
    if (i && gen_one_in(g, 3))
      values_add(&ends, ends.at[gen_one_in(g, 2) ? 0 : ends.count - 1]);
    ValueId *end = &ends.at[ends.count - 1];
    *end = gen_step(g, *end, partners->at[i]);
    OpKind unary = gen_one_in(g, 4) ? gen_kind_for(g, RULE_UNARY, 0, *end) : OP_KIND_COUNT;
    ValueId changed = unary != OP_KIND_COUNT ? gen_unary(g, unary, *end) : 0;
    *end = changed ? changed : *end;
    if (!fused && gen_one_in(g, 3))
      gen_interlude(g, gen_one_in(g, 2) ? x : partners->at[i]);
  }
  if (fused)
    gen_tame_all(g, &ends);
  uint32_t rank = gen_type_of(g, x)->shape.rank;
  bool joins = rank && ends.count > 1 && !gen_one_in(g, 3);
  ValueId joined = joins ? gen_concat(g, &ends, gen_below(g, rank)) : 0;
  return joined ? (Values){1, {joined}} : ends;
}

void gen_chain_rule(Gen *g, OpKind kind) {
  ValueId x = gen_find_among(g, gen_one_in(g, 6) ? KINDS_CELLS : KINDS_ARRAY, ELEMS_ALL);
  if (!gen_allows_on(g, OP_ADD, x))
    return;
  Values partners = {0}, ends;
  for (uint32_t count = gen_between(g, 2, 4); count; count--)
    values_add(&partners, gen_partner(g, x));
  if (kind == OP_FUSED && can_fuse(g, x)) {
    OpId fused = gen_op(g, &(OpSpec){.kind = kind, .region_count = 1});
    Scope scope = gen_enter(g, ir_op(g->m, fused)->regions[0]);
    ends = write_chain(g, x, &partners, true);
    Types types = gen_types_of(g, ends.at, ends.count);
    gen_leave(g, scope, &ends);
    gen_close(g, fused, &types);
    ends = gen_results_of(ir_op(g->m, fused));
  } else {
    ends = write_chain(g, x, &partners, false);
  }
  // A further op must not join a group that ends in a concat.
  if (gen_one_in(g, 3))
    gen_step(g, ends.at[0], 0);
}
