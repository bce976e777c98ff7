// Compares the types of two modules.
#include "oracle/smt/prove.h"

typedef struct TypePair {
  TypeId a, b;
} TypePair;

typedef VEC(TypePair) TypePairs;

static bool pair_up(Arena *arena, TypePairs *pairs, const TypeId *a, uint32_t a_count,
                    const TypeId *b, uint32_t b_count) {
  for (uint32_t i = 0; a_count == b_count && i < a_count; i++)
    VEC_PUSH(arena, pairs, (TypePair){a[i], b[i]});
  return a_count == b_count;
}

bool signatures_match(const Module *a, const Module *b, Arena *scratch) {
  ArenaMark mark = arena_mark(scratch);
  const Func *f = ir_func(a, module_main(a)), *g = ir_func(b, module_main(b));
  const Region *x = ir_region(a, f->body), *y = ir_region(b, g->body);
  TypePairs pairs = {0};
  Map seen = {0};
  bool match =
      pair_up(scratch, &pairs, f->results, f->result_count, g->results, g->result_count) &&
      pair_up(scratch, &pairs, value_types(a, x->params, x->param_count, scratch), x->param_count,
              value_types(b, y->params, y->param_count, scratch), y->param_count);
  while (match && pairs.count) {
    TypePair pair = VEC_POP(&pairs);
    if ((*map_slot(scratch, &seen, (uint64_t)pair.a << 32 | pair.b))++)
      continue;
    const Type *s = ir_type(a, pair.a), *t = ir_type(b, pair.b);
    match = s->kind == t->kind && s->elem == t->elem && shapes_equal(&s->shape, &t->shape) &&
            s->param_count == t->param_count && s->constructor_count == t->constructor_count &&
            pair_up(scratch, &pairs, s->members, s->member_count, t->members, t->member_count);
    for (uint32_t i = 0; match && i < s->constructor_count; i++)
      match = pair_up(scratch, &pairs, s->constructors[i].fields, s->constructors[i].field_count,
                      t->constructors[i].fields, t->constructors[i].field_count);
  }
  arena_release(scratch, mark);
  return match;
}
