#include "harness/gen/gen.h"

#include "harness/gen/inputs/inputs.h"
#include "harness/gen/models/network.h"
#include "harness/gen/wide/wide.h"

// Results and the ops that keep values live come on top of the ops that are asked for.
enum { BODY_PERCENT = 95, FIXED_OVERHEAD = 6 };

static Types draw_parameters(Gen *g, TypeId first) {
  Types params = {.count = gen_between(g, 2, 5)};
  TypeId type = first;
  for (uint32_t i = 0; i < params.count; i++) {
    // Arguments can overlap only if they are alike.
    if (!type || (i && (!ir_type(g->m, type)->holds_mutable || !gen_chance(g, CHANCE_SAME_TYPE))))
      type = gen_parameter_type(g);
    params.at[i] = type;
  }
  return params;
}

// A long chain loses much on its way to the end: the sign of a zero, or all but one bit. So inner
// values are results too; but only in some programs many, as a further use holds an op in place.
static IdVec inner_values(Gen *g, KindSet kinds) {
  enum { MOST = 24 };
  static const uint8_t percents[] = {0, 8, 8, 20, 60};
  uint32_t percent = percents[gen_below(g, COUNT_OF(percents))];
  percent = gen_has(g, FEATURE_OUTSIZE) && gen_one_in(g, 2) ? 0 : percent;
  kinds &= gen_one_in(g, 3) ? KINDS_CELLS : KINDS_PURE;
  IdVec shown = {0};
  for (uint32_t i = 0; i < g->pool.count && shown.count < MOST; i++) {
    ValueId value = g->pool.at[i];
    const Fact *fact = gen_fact(g, value);
    if (fact->used && (fact->watched || rng_percent(&g->rng, percent)) && value_op(g->m, value) &&
        !value_op_if(g->m, value, OP_CONST) && kinds >> gen_type_of(g, value)->kind & 1)
      VEC_PUSH(g->scratch, &shown, value);
  }
  return shown;
}

static void write_main(Gen *g, uint32_t size) {
  FuncId func = func_add(g->m, "main");
  bool may_recur = gen_has_op(g, OP_CALL) && gen_has(g, FEATURE_BUFFER_RESULTS);
  Elem depth = may_recur && gen_one_in(g, 32) ? gen_depth_elem(g) : ELEM_NONE;
  // Indices, bounds and conditions need a run-time integer.
  Types params = draw_parameters(
      g, depth ? depth
               : gen_elem(g, TYPE_SCALAR, gen_one_in(g, 4) ? g->counting : ELEM_SET(g->index)));
  if (depth) {
    gen_recursive_main(g, func, &params, size);
    return;
  }
  g->main_body = ir_func(g->m, func)->body;
  Scope scope = gen_enter_body(g, g->main_body, 0, &params, g->frame.work_left).scope;
  gen_statements(g, size);
  KindSet kinds =
      gen_has(g, FEATURE_COMPOUND_SIGNATURE) ? KINDS_ALL & ~(1 << TYPE_FUNCTION) : KINDS_CELLS;
  if (!gen_has(g, FEATURE_BUFFER_RESULTS))
    kinds &= ~KINDS_BUFFER;
  Values results = {0};
  gen_free_results(g, scope, 1, MAX_GROUP - 2, kinds, &results);
  IdVec shown = inner_values(g, kinds);
  gen_leave(g, scope, &results);
  OpId end = ir_region(g->m, ir_func(g->m, func)->body)->last;
  for (uint32_t i = 0; i < shown.count; i++)
    op_add_operand(g->m, end, shown.at[i]);
  for (uint32_t i = 0; i < g->poisoned.count; i++)
    op_add_operand(g->m, end, g->poisoned.at[i]);
  const Op *op = ir_op(g->m, end);
  const TypeId *types = value_types(g->m, op->operands, op->operand_count, g->scratch);
  func_set_results(g->m, func, types, op->operand_count);
  // Passes leave an opaque function alone, so there must be others.
  if (g->hides_main && g->callees.count)
    func_set_opaque(g->m, func, true);
}

// Adds what the wider language has for whole programs, and the inputs.
static void finish(Gen *g, Case *c, uint32_t input_count) {
  Shape *shapes = NULL;
  bool may_grow = false;
  if (gen_has_flag(g, FLAGS_OF_INTS | FLAGS_FAST_MATH) || gen_has(g, FEATURE_POISON))
    gen_add_flags(g);
  if (gen_has(g, FEATURE_DYNAMIC_SHAPES)) {
    const Region *body = ir_region(g->m, ir_func(g->m, module_main(g->m))->body);
    shapes = ARENA_ARRAY(g->scratch, Shape, body->param_count);
    for (uint32_t i = 0; i < body->param_count; i++)
      shapes[i] = gen_type_of(g, body->params[i])->shape;
    may_grow = gen_hide_sizes(g);
  }
  if (gen_has(g, FEATURE_SPELLINGS))
    gen_add_spellings(g);
  Drawer drawer;
  if (drawer_start(&drawer, g->m, &g->rng, &g->profile, &g->bounds))
    inputs_draw(c, &drawer, input_count, shapes, may_grow ? MOST_GROWTH : 0, g->scratch);
}

Case gen_case(Arena *arena, Arena *scratch, uint64_t seed, const GenOptions *options) {
  ArenaMark mark = arena_mark(scratch);
  Case c = {.module = module_new(arena)};
  Gen g;
  Profile own;
  NetworkKind network = network_draw_profile(options->profile, seed, &own);
  gen_start(&g, c.module, scratch, rng_seeded(seed), network ? &own : options->profile,
            options->size);
  uint32_t size =
      (max_u64(options->size, FIXED_OVERHEAD + 2) - FIXED_OVERHEAD) * BODY_PERCENT / 100;
  uint32_t spread = min_u64(size / 2, 50 + size / 20);
  size += gen_below(&g, 2 * spread + 1) - spread;
  if (network)
    network_write_main(&g, network, options->profile, size);
  else
    write_main(&g, size);
  // A long array holds all kinds of numbers in one input.
  finish(&g, &c, network == NETWORK_LONG_AXIS ? 1 : options->input_count);
  arena_release(scratch, mark);
  return c;
}

// Whether the generator could make a value of a type that another program brought.
static bool can_make(const Gen *g, TypeId id, uint32_t depth) {
  static const OpKind makers[TYPE_KIND_COUNT] = {
      [TYPE_TUPLE] = OP_TUPLE, [TYPE_LIST] = OP_LIST, [TYPE_REF] = OP_REF_NEW};
  const Type *type = ir_type(g->m, id);
  if (type_has_cells(type))
    return gen_can_make(g, type->kind, type->elem) && type->cell_count <= MAX_CELLS &&
           !type->dynamic_count && type->shape.rank <= g->max_rank;
  // What a foreign function value costs is unknown, and a foreign sum may have no base case.
  if (!makers[type->kind] || !gen_has_op(g, makers[type->kind]) || depth > 2 ||
      type->member_count > MAX_GROUP)
    return false;
  for (uint32_t i = 0; i < type->member_count; i++)
    if (!can_make(g, type->members[i], depth + 1) ||
        (g->has_lifetimes && ir_type(g->m, type->members[i])->holds_mutable))
      return false;
  return true;
}

static void adopt(Gen *g, const ValueId *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    if (!can_make(g, value_type_id(g->m, values[i]), 0))
      continue;
    gen_receive(g, values[i]);
    gen_fact(g, values[i])->used = true;
    const Type *type = gen_type_of(g, values[i]);
    if (type_has_cells(type))
      g->elems[gen_below(g, COUNT_OF(g->elems))] = type->elem;
    if (type_is_array(type))
      g->shapes[gen_below(g, COUNT_OF(g->shapes))] = type->shape;
  }
}

static void adopt_scope(Gen *g, OpId before) {
  const Op *at = ir_op(g->m, before);
  const Region *region = ir_region(g->m, at->parent);
  if (region->owner)
    adopt_scope(g, region->owner);
  adopt(g, region->params, region->param_count);
  for (OpId op = region->first; op != before; op = ir_op(g->m, op)->next)
    adopt(g, ir_op(g->m, op)->results, ir_op(g->m, op)->result_count);
}

void gen_insert(Module *m, OpId before, uint32_t size, Rng *rng, const Profile *profile,
                Arena *scratch) {
  for (OpId parent; (parent = op_parent(m, before)) && ir_op(m, parent)->kind == OP_FUSED;)
    before = parent;
  if (region_depth(m, ir_op(m, before)->parent) > MAX_NESTING / 2)
    return;
  ArenaMark mark = arena_mark(scratch);
  Gen g;
  gen_start(&g, m, scratch, rng_seeded(rng_next(rng)), profile, size);
  gen_note(&g, ir_value_limit(m) - 1, RANGE_ANY);
  adopt_scope(&g, before);
  g.at = builder_before(m, before);

  uint32_t first = g.pool.count;
  gen_statements(&g, size);
  const Op *user = ir_op(m, before);
  for (uint32_t n = g.pool.count; n-- > first && user->operand_count;) {
    ValueId value = g.pool.at[n];
    uint32_t i = gen_below(&g, user->operand_count);
    if (!gen_fact(&g, value)->used &&
        value_type_id(m, value) == value_type_id(m, user->operands[i]))
      op_set_operand(m, before, i, value);
  }
  arena_release(scratch, mark);
}
