// Memory with a life of its own: malloc and free, alloca and scope, and globals.
#include "harness/gen/wide/wide.h"

static bool may_hold_memory(const Type *type) {
  return type->holds_mutable || type->holds_function;
}

// Takes out of scope whatever was made from value `first` on and may reach the memory that ends.
// No older value can, since this program's lists and refs hold no memory (see gen_may_contain).
static void end_life(Gen *g, Scope scope, ValueId first) {
  for (uint32_t i = scope.first, end = g->pool.count; i < end; i++) {
    ValueId value = g->pool.at[i];
    if (gen_type_of(g, value)->kind == TYPE_BUFFER && !gen_fact(g, value)->used) {
      ValueId contents = gen_transfer(g, OP_TO_TENSOR, value);
      if (!contents)
        gen_read_from(g, value);
    }
  }
  IdVec lasting = {0};
  for (uint32_t i = scope.first; i < g->pool.count; i++)
    if (!may_hold_memory(gen_type_of(g, g->pool.at[i])))
      VEC_PUSH(g->scratch, &lasting, g->pool.at[i]);
  gen_forget(g, scope);
  for (uint32_t i = 0; i < lasting.count; i++)
    gen_offer(g, lasting.at[i]);
  for (ValueId value = first; value < min_u64(g->facts.count, ir_value_limit(g->m)); value++)
    gen_fact(g, value)->is_private |= may_hold_memory(gen_type_of(g, value));
  g->focus = 0;
}

static void use_fully(Gen *g, ValueId buffer) {
  const Type *type = gen_type_of(g, buffer);
  bool is_copied =
      gen_can_make(g, TYPE_TENSOR, type->elem) && gen_one_in(g, 2) &&
      gen_write_all(g, OP_COPY_INTO, 0, buffer, gen_tensor(g, type->elem, type->shape));
  if (!is_copied)
    gen_write_all(g, OP_FILL, 0, buffer, gen_value(g, type->elem));
  gen_offer(g, buffer);
  g->depth++;
  if (!gen_one_in(g, 4))
    gen_write_somehow(g, gen_one_in(g, 3) ? gen_other_name(g, buffer) : buffer);
  gen_statements(g, gen_body_size(g));
  g->depth--;
  gen_fact(g, buffer)->used = false;
}

// One element is written and read again. The others stay poison.
static void use_partly(Gen *g, ValueId buffer) {
  const Type *type = gen_type_of(g, buffer);
  Values place = {1, {gen_make_private(g, buffer)}};
  if (!gen_allows_on(g, OP_STORE, buffer) || !gen_allows_on(g, OP_LOAD, buffer) ||
      !gen_add_offsets(g, &place, &type->shape, NULL))
    return;
  Values store = values_with(place, 1, gen_value(g, type->elem));
  gen_put(g, OP_STORE, &store);
  gen_interlude(g, 0);
  gen_rearrange(g, OP_LOAD, type->elem, place.at, place.count, NULL);
  if (g->at.region == g->main_body && gen_allows(g, OP_TO_TENSOR, TYPE_TENSOR, type->elem) &&
      gen_allows_on(g, OP_TO_TENSOR, buffer)) {
    ValueId contents = gen_hidden(g, OP_TO_TENSOR, 0, &buffer, 1, NULL, RANGE_ANY);
    VEC_PUSH(g->scratch, &g->poisoned, gen_make_private(g, contents));
  }
}

void gen_lifetime_rule(Gen *g, OpKind kind) {
  TypeId id = gen_cells_type(g, KINDS_BUFFER, ELEMS_ALL);
  Elem elem = ir_type(g->m, id)->elem;
  bool frees = kind == OP_MALLOC && gen_allows(g, OP_FREE, TYPE_BUFFER, elem);
  if (!id || !gen_can_nest(g) || !gen_allows(g, kind, TYPE_BUFFER, elem) ||
      !gen_allows(g, OP_FILL, TYPE_BUFFER, elem) ||
      (kind == OP_MALLOC && !frees && gen_avoids(g, HAZARD_LEAK)))
    return;
  Scope scope = {g->at, g->pool.count};
  ValueId buffer = gen_hidden(g, kind, id, NULL, 0, NULL, g->bounds.tame[elem]);
  if (gen_has(g, FEATURE_POISON) && gen_one_in(g, 4))
    use_partly(g, buffer);
  else
    use_fully(g, buffer);
  end_life(g, scope, buffer);
  if (frees)
    gen_effect(g, OP_FREE, &buffer, 1, NULL);
}

void gen_scope_rule(Gen *g, OpKind kind) {
  if (!gen_can_nest(g))
    return;
  OpId op = gen_op(g, &(OpSpec){.kind = kind, .region_count = 1});
  Scope scope = gen_enter(g, ir_op(g->m, op)->regions[0]);
  g->depth--; // so that there is room for what it is for
  if (!gen_one_in(g, 5))
    gen_rule(g, OP_ALLOCA);
  g->depth++;
  gen_statements(g, min_u64(gen_body_size(g), 3));
  Values results = {0};
  gen_free_results(g, scope, !gen_resultless(g), 3, KINDS_PURE, &results);
  Types types = gen_types_of(g, results.at, results.count);
  gen_leave(g, scope, &results);
  gen_close(g, op, &types);
}

// Every mention of a global has the same type and contents, as a declaration would.
static ValueId mention_global(Gen *g, OpId first) {
  const Op *op = ir_op(g->m, first), *constant = ir_op(g->m, value_op(g->m, op->operands[0]));
  Range range = gen_range(g, op->operands[0]);
  ValueId contents = gen_hidden(g, OP_CONST, value_type_id(g->m, op->operands[0]), NULL, 0,
                                &constant->attrs, range);
  gen_make_private(g, contents);
  return gen_hidden(g, OP_GLOBAL, value_type_id(g->m, op->results[0]), &contents, 1, &op->attrs,
                    range);
}

static ValueId new_global(Gen *g) {
  TypeId id = gen_cells_type(g, KINDS_BUFFER, ELEMS_ALL);
  const Type *type = ir_type(g->m, id);
  if (!id || !gen_allows(g, OP_GLOBAL, TYPE_BUFFER, type->elem))
    return 0;
  bool is_uniform = !gen_can_make(g, TYPE_TENSOR, type->elem) || gen_one_in(g, 3);
  ValueId contents =
      gen_make_private(g, gen_constant(g, is_uniform ? type->elem
                                                     : type_shaped(&g->m->types, TYPE_TENSOR,
                                                                   type->elem, type->shape)));
  // No other global has this index, even in a program that came from elsewhere.
  return gen_hidden(g, OP_GLOBAL, id, &contents, 1, &(Attrs){.index = ir_op_limit(g->m)},
                    gen_range(g, contents));
}

void gen_global_rule(Gen *g, OpKind kind) {
  (void)kind;
  bool is_known = g->globals.count && !gen_one_in(g, 3);
  ValueId buffer =
      is_known ? mention_global(g, g->globals.at[gen_below(g, g->globals.count)]) : new_global(g);
  if (!buffer)
    return;
  if (!is_known && gen_allows_on(g, OP_PROTECT, buffer) && gen_one_in(g, 4)) {
    gen_effect(g, OP_PROTECT, &buffer, 1, NULL);
    g->focus = gen_make_private(g, buffer);
    gen_rule(g, gen_one_in(g, 2) ? OP_LOAD : OP_TO_TENSOR);
    return;
  }
  if (!is_known)
    VEC_PUSH(g->scratch, &g->globals, value_op(g->m, buffer));
  gen_fact(g, buffer)->contiguous = true;
  gen_offer(g, buffer);
  if (gen_one_in(g, 2))
    gen_write_to(g, buffer);
}
