// Calls of functions outside the program. Each name keeps one signature.
#include "harness/gen/wide/wide.h"

// What a callee gives or writes may be any value, which a bounded float or buffer must not be.
static TypeId draw_type(Gen *g, KindSet kinds, bool is_written) {
  TypeId id = gen_cells_type(g, kinds, ELEMS_ALL);
  const Type *type = ir_type(g->m, id);
  bool is_given = is_written && (type->kind == TYPE_BUFFER || !(kinds & KINDS_BUFFER));
  bool must_stay_tame =
      gen_is_bounded(g, type->elem) && (elem_is_float(type->elem) || type->kind == TYPE_BUFFER);
  bool is_refused = g->profile.refuses && g->profile.refuses(OP_EXTERN, type->kind, type->elem);
  return is_refused || (is_given && must_stay_tame) ? 0 : id;
}

static Types draw_types(Gen *g, uint32_t count, KindSet kinds, bool is_written) {
  Types types = {0};
  for (; count; count--)
    types.count += (types.at[types.count] = draw_type(g, kinds, is_written)) != 0;
  return types;
}

void gen_extern_rule(Gen *g, OpKind kind) {
  Types params, results;
  Attrs attrs = {0};
  if (g->externs.count && gen_chance(g, CHANCE_REUSE_FUNCTION)) {
    const Op *earlier = ir_op(g->m, g->externs.at[gen_below(g, g->externs.count)]);
    params = gen_types_of(g, earlier->operands, earlier->operand_count);
    results = gen_types_of(g, earlier->results, earlier->result_count);
    attrs = earlier->attrs;
  } else {
    attrs.name = arena_printf(g->m->arena, "outside%u", ir_op_limit(g->m));
    attrs.flags = gen_has_flag(g, FLAG_PURE) && gen_one_in(g, 3) ? FLAG_PURE : 0;
    params = draw_types(g, gen_below(g, 4), KINDS_CELLS, !attrs.flags);
    results = draw_types(g, gen_below(g, 3), KINDS_PURE, true);
  }
  Values arguments = {0};
  for (uint32_t i = 0; i < params.count; i++)
    values_add(&arguments, gen_value(g, params.at[i]));
  OpId call = gen_op(g, &(OpSpec){.kind = kind,
                                  .operands = arguments.at,
                                  .operand_count = arguments.count,
                                  .result_types = results.at,
                                  .result_count = results.count,
                                  .attrs = attrs});
  VEC_PUSH(g->scratch, &g->externs, call);
  for (uint32_t i = 0; i < results.count; i++) {
    ValueId result = ir_op(g->m, call)->results[i];
    Elem elem = gen_type_of(g, result)->elem;
    gen_note(g, result, elem == ELEM_BOOL ? g->bounds.tame[elem] : RANGE_ANY);
    gen_offer(g, result);
  }
  for (uint32_t i = 0; i < arguments.count; i++)
    if (gen_type_of(g, arguments.at[i])->kind == TYPE_BUFFER)
      gen_fact(g, gen_fact(g, arguments.at[i])->base)->used = false;
}
