// When one observation fails to refine another.
#include "oracle/smt/observation.h"

enum { MAX_TRACE_PAIRS = 1 << 22 };

// A mutable value that both runs show at the same place.
typedef struct Sharer {
  TermId when;
  const Type *type;
  TermId identities[2];
} Sharer;

typedef struct Comparison {
  Machine *mc;
  bool unknown_differs;
  VEC(Sharer) sharers;
} Comparison;

static TermId is_open(Terms *t, Cell cell) {
  return term_or(t, cell.unknown, cell_is_address(t, cell));
}

static TermId cell_differs(const Comparison *c, Cell a, Cell b) {
  Terms *t = c->mc->terms;
  if (memcmp(&a, &b, sizeof a) == 0)
    return TERM_FALSE;
  TermId unlike = term_not(t, term_same(t, a.value, b.value));
  unlike = term_select(t, is_open(t, b), c->unknown_differs ? TERM_TRUE : TERM_FALSE, unlike);
  unlike = term_and(t, term_not(t, is_open(t, a)), unlike);
  unlike = term_or(t, unlike, a.poison == b.poison ? TERM_FALSE : b.poison);
  return term_and(t, term_not(t, a.poison), unlike);
}

static TermId cells_differ(const Comparison *c, const Sym *a, const Sym *b) {
  if (!shapes_equal(a->shape, b->shape))
    return TERM_TRUE;
  TermId differ = TERM_FALSE;
  for (uint32_t i = 0; i < a->count; i++)
    differ = term_or(c->mc->terms, differ, cell_differs(c, a->cells[i], b->cells[i]));
  return differ;
}

// Whether two frozen values differ, given that both runs show them `when`.
static TermId values_differ(Comparison *c, TermId when, TypeId id, const Sym *a, const Sym *b);

static TermId items_differ(Comparison *c, TermId when, const TypeId *types, const Sym *a,
                           const Sym *b) {
  TermId differ = TERM_FALSE;
  for (uint32_t i = 0; a && b && i < a->count; i++)
    differ =
        term_or(c->mc->terms, differ, values_differ(c, when, types[i], a->items[i], b->items[i]));
  return differ;
}

// For sums and the contents of lists, whose head tells which of the items count.
static TermId headed_differ(Comparison *c, TermId when, const Type *type, const Sym *a,
                            const Sym *b) {
  Terms *t = c->mc->terms;
  TermId alike = term_same(t, a->head, b->head), differ = term_not(t, alike);
  when = term_and(t, when, alike);
  for (uint32_t i = 0; i < min_u64(a->count, b->count); i++) {
    TermId counts = term_op(t, type->kind == TYPE_SUM ? OP_EQ : OP_GT, a->head, term_i64(t, i));
    TermId shown = term_and(t, when, counts);
    TermId inner =
        type->kind == TYPE_SUM
            ? items_differ(c, shown, type->constructors[i].fields, a->items[i], b->items[i])
            : values_differ(c, shown, type->members[0], a->items[i], b->items[i]);
    differ = term_or(t, differ, term_and(t, counts, inner));
  }
  return differ;
}

static TermId mutable_differ(Comparison *c, TermId when, const Type *type, const Sym *a,
                             const Sym *b) {
  Terms *t = c->mc->terms;
  // No program can tell what a buffer without elements shares.
  if (type->kind != TYPE_BUFFER || a->items[1]->count)
    VEC_PUSH(c->mc->arena, &c->sharers,
             (Sharer){when, type, {sym_term(a->items[0]), sym_term(b->items[0])}});
  a = a->items[1];
  b = b->items[1];
  if (type->kind == TYPE_BUFFER)
    return cells_differ(c, a, b);
  // A cycle that closes on one side only is a difference in sharing.
  TermId open = term_is(t, a->head, 1);
  open = term_and(t, open, term_is(t, b->head, 1));
  if (!a->items[1] || !b->items[1])
    return TERM_FALSE;
  when = term_and(t, when, open);
  return term_and(t, open,
                  type->kind == TYPE_LIST
                      ? headed_differ(c, when, type, a->items[1], b->items[1])
                      : values_differ(c, when, type->members[0], a->items[1], b->items[1]));
}

static TermId values_differ(Comparison *c, TermId when, TypeId id, const Sym *a, const Sym *b) {
  const Type *type = ir_type(c->mc->module, id);
  if (!a || !b || when == TERM_FALSE || type->kind == TYPE_FUNCTION ||
      (a == b && !type->holds_mutable))
    return TERM_FALSE;
  terms_spend(c->mc->terms, 1);
  machine_descend(c->mc);
  TermId differ = type_has_cells(type) && !type->holds_mutable ? cells_differ(c, a, b)
                  : type->kind == TYPE_TUPLE ? items_differ(c, when, type->members, a, b)
                  : type->kind == TYPE_SUM   ? headed_differ(c, when, type, a, b)
                                             : mutable_differ(c, when, type, a, b);
  c->mc->depth--;
  return differ;
}

static TermId sharing_differs(const Comparison *c) {
  Terms *t = c->mc->terms;
  TermId differ = TERM_FALSE;
  for (uint32_t i = 0; i < c->sharers.count; i++) {
    terms_spend(t, i);
    for (uint32_t j = 0; j < i; j++) {
      const Sharer *x = &c->sharers.at[i], *y = &c->sharers.at[j];
      if (x->type != y->type && (x->type->kind != TYPE_BUFFER || y->type->kind != TYPE_BUFFER))
        continue;
      TermId in_a = term_same(t, x->identities[0], y->identities[0]);
      TermId unlike = term_op(t, OP_XOR, in_a, term_same(t, x->identities[1], y->identities[1]));
      if (unlike != TERM_FALSE)
        differ = term_or(t, differ, term_and(t, unlike, term_and(t, x->when, y->when)));
    }
  }
  return differ;
}

static TermId entries_differ(const Comparison *c, const Traced *a, const Traced *b) {
  if (a->is_draw != b->is_draw || a->values->count != b->values->count ||
      strcmp(a->callee, b->callee) != 0)
    return TERM_TRUE;
  TermId differ = TERM_FALSE;
  for (uint32_t i = 0; i < a->values->count; i++) {
    if (a->types[i]->elem != b->types[i]->elem ||
        type_is_array(a->types[i]) != type_is_array(b->types[i]))
      return TERM_TRUE;
    differ =
        term_or(c->mc->terms, differ, cells_differ(c, a->values->items[i], b->values->items[i]));
  }
  return differ;
}

// Each trace lists what may happen, and an input picks a subsequence. row[j] tells whether the
// picks from a[i...] and b[j...] differ.
static TermId picks_differ(const Comparison *c, const Traced *a, uint32_t a_count, const Traced *b,
                           uint32_t b_count) {
  Terms *t = c->mc->terms;
  if ((uint64_t)a_count * b_count > MAX_TRACE_PAIRS)
    terms_give_up(t, "the traces are too long");
  TermId *row = ARENA_ARRAY(t->arena, TermId, b_count + 1);
  row[b_count] = TERM_FALSE;
  for (uint32_t j = b_count; j--;)
    row[j] = term_or(t, b[j].when, row[j + 1]);
  for (uint32_t i = a_count; i--;) {
    TermId past_both = row[b_count];
    row[b_count] = term_or(t, a[i].when, past_both);
    for (uint32_t j = b_count; j--;) {
      TermId past_a = row[j], unlike = entries_differ(c, &a[i], &b[j]);
      if (a[i].when == b[j].when)
        row[j] = term_or(t, term_and(t, a[i].when, unlike), past_both);
      else
        row[j] = term_select(t, a[i].when,
                             term_select(t, b[j].when, term_or(t, unlike, past_both), row[j + 1]),
                             past_a);
      past_both = past_a;
    }
  }
  return row[0];
}

static TermId traces_differ(const Comparison *c, Trace a, Trace b) {
  Terms *t = c->mc->terms;
  TermId differ = TERM_FALSE;
  uint32_t first = 0;
  // Entries at either end that happen together are each other's partners.
  while (first < a.count && first < b.count) {
    const Traced *x = &a.at[first], *y = &b.at[first];
    if (x->when == y->when) {
      first++;
    } else if (VEC_LAST(&a).when == VEC_LAST(&b).when) {
      x = &VEC_POP(&a);
      y = &VEC_POP(&b);
    } else {
      break;
    }
    differ = term_or(t, differ, term_and(t, x->when, entries_differ(c, x, y)));
  }
  const Traced *rest_a = first < a.count ? &a.at[first] : NULL;
  const Traced *rest_b = first < b.count ? &b.at[first] : NULL;
  return term_or(t, differ, picks_differ(c, rest_a, a.count - first, rest_b, b.count - first));
}

TermId observations_differ(Machine *mc, const Observation *a, const Observation *b,
                           bool unknown_differs) {
  Terms *t = mc->terms;
  Comparison c = {.mc = mc, .unknown_differs = unknown_differs};
  uint32_t count = 0;
  const TypeId *types = parameter_types(mc->module, mc->arena, &count);
  TermId differ = term_not(t, term_same(t, a->end, b->end));
  differ = term_or(t, differ, term_not(t, term_same(t, a->assert_code, b->assert_code)));
  differ = term_or(t, differ, traces_differ(&c, a->trace, b->trace));
  TermId returned = term_is(t, a->end, END_RETURNED);
  TermId results = items_differ(&c, returned, ir_func(mc->module, module_main(mc->module))->results,
                                a->results, b->results);
  differ = term_or(t, differ, term_and(t, returned, results));
  for (uint32_t i = 0; a->arguments && b->arguments && i < count; i++)
    differ = term_or(
        t, differ,
        values_differ(&c, TERM_TRUE, types[i], a->arguments->items[i], b->arguments->items[i]));
  return term_or(t, differ, sharing_differs(&c));
}
