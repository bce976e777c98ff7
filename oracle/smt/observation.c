#include "oracle/smt/observation.h"

enum { MAX_FROZEN_DEPTH = 1000, MAX_TRACE_PAIRS = 1 << 22 };

// The lists and refs that a value lies in.
typedef struct Enclosing {
  const struct Enclosing *outer;
  uint64_t address;
} Enclosing;

// A mutable value that both runs show at the same place.
typedef struct Sharer {
  TermId when;
  const Type *type;
  TermId identities[2];
} Sharer;

typedef struct Comparison {
  Machine *mc;
  VEC(Sharer) sharers;
} Comparison;

static const Sym *freeze(Machine *mc, TypeId id, const Sym *value, const Enclosing *enclosing);

// `types` has one entry for each item, or with a `type_step` of 0, one for all.
static const Sym *freeze_items(Machine *mc, const TypeId *types, uint32_t type_step,
                               const Sym *value, const Enclosing *enclosing) {
  const Sym *frozen = NULL;
  if (!value)
    return NULL;
  const Sym **items = sym_new_items(mc, value->head, value->count, &frozen);
  for (uint32_t i = 0; i < value->count; i++)
    items[i] = freeze(mc, types[(size_t)i * type_step], value->items[i], enclosing);
  return frozen;
}

static const Sym *freeze_object(Machine *mc, const Type *type, uint64_t address,
                                const Enclosing *enclosing) {
  const Enclosing *closes = enclosing;
  while (closes && closes->address != address)
    closes = closes->outer;
  const Sym *held = mc->heap.at[address].contents.held, *frozen = NULL;
  const Sym **items = sym_new_items(mc, term_i64(mc->terms, !closes), 2, &frozen);
  const Enclosing inner = {enclosing, address};
  if (!closes)
    items[1] = type->kind == TYPE_LIST ? freeze_items(mc, type->members, 0, held, &inner)
                                       : freeze(mc, type->members[0], held, &inner);
  return frozen;
}

static const Sym *freeze_mutable(Machine *mc, const Type *type, const Sym *value,
                                 const Enclosing *enclosing) {
  const Sym *frozen = NULL;
  const Sym **parts = sym_new_items(mc, 0, 2, &frozen);
  if (type->kind == TYPE_BUFFER) {
    parts[0] = sym_of_term(mc, heap_storage(mc, value->cells[0]));
    parts[1] = heap_read_buffer(mc, value);
    return frozen;
  }
  const Choices *objects = term_choices(mc->terms, value->cells[0]);
  parts[0] = value;
  for (uint32_t i = objects->count; i--;)
    parts[1] = sym_select(mc, objects->at[i].when,
                          freeze_object(mc, type, objects->at[i].cell, enclosing), parts[1]);
  return frozen;
}

static void descend(Machine *mc) {
  if (++mc->depth > 2 * MAX_NESTING + MAX_FROZEN_DEPTH)
    terms_give_up(mc->terms, "a value is nested too deeply");
}

static const Sym *freeze(Machine *mc, TypeId id, const Sym *value, const Enclosing *enclosing) {
  const Type *type = ir_type(mc->module, id);
  const Sym *frozen = NULL;
  if (!value || !type->holds_mutable)
    return value;
  descend(mc);
  if (type->kind == TYPE_TUPLE) {
    frozen = freeze_items(mc, type->members, 1, value, enclosing);
  } else if (type->kind == TYPE_SUM) {
    const Sym **items = sym_new_items(mc, value->head, value->count, &frozen);
    for (uint32_t i = 0; i < value->count; i++)
      items[i] = freeze_items(mc, type->constructors[i].fields, 1, value->items[i], enclosing);
  } else {
    frozen = freeze_mutable(mc, type, value, enclosing);
  }
  mc->depth--;
  return frozen;
}

static const Func *main_of(const Machine *mc) {
  return ir_func(mc->module, module_main(mc->module));
}

static TypeId argument_type(const Machine *mc, uint32_t i) {
  return value_type_id(mc->module, ir_region(mc->module, main_of(mc)->body)->params[i]);
}

const Sym *observation_freeze_arguments(Machine *mc) {
  const Sym *frozen = NULL;
  const Sym **items = sym_new_items(mc, 0, mc->arguments->count, &frozen);
  for (uint32_t i = 0; i < mc->arguments->count; i++)
    if (ir_type(mc->module, argument_type(mc, i))->holds_mutable)
      items[i] = freeze(mc, argument_type(mc, i), mc->arguments->items[i], NULL);
  return frozen;
}

Observation observation_of(Machine *mc, const Sym *results) {
  Terms *t = mc->terms;
  Observation seen = {.end = term_i64(t, END_RETURNED), .trace = mc->trace};
  seen.assert_code = term_i64(t, 0);
  if (results) {
    seen.results = freeze_items(mc, main_of(mc)->results, 1, results, NULL);
    seen.arguments = observation_freeze_arguments(mc);
  }
  for (uint32_t i = mc->exits.count; i--;) {
    const Exit *exit = &mc->exits.at[i];
    seen.end = term_select(t, exit->when, term_i64(t, exit->end), seen.end);
    seen.assert_code =
        term_select(t, exit->when, term_const(t, ELEM_I64, exit->code), seen.assert_code);
    seen.arguments = sym_select(mc, exit->when, exit->arguments, seen.arguments);
  }
  return seen;
}

static TermId cells_differ(Terms *t, const Sym *a, const Sym *b) {
  TermId differ = TERM_FALSE;
  for (uint32_t i = 0; i < a->count; i++)
    differ = term_or(t, differ, term_not(t, term_same(t, a->cells[i], b->cells[i])));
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
  VEC_PUSH(c->mc->arena, &c->sharers,
           (Sharer){when, type, {a->items[0]->cells[0], b->items[0]->cells[0]}});
  a = a->items[1];
  b = b->items[1];
  if (type->kind == TYPE_BUFFER)
    return cells_differ(t, a, b);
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
  descend(c->mc);
  TermId differ = type->kind <= TYPE_TENSOR  ? cells_differ(c->mc->terms, a, b)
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
      if (x->type != y->type && (x->type->kind != TYPE_BUFFER || x->type->elem != y->type->elem))
        continue;
      TermId in_a = term_same(t, x->identities[0], y->identities[0]);
      TermId unlike = term_op(t, OP_XOR, in_a, term_same(t, x->identities[1], y->identities[1]));
      if (unlike != TERM_FALSE)
        differ = term_or(t, differ, term_and(t, unlike, term_and(t, x->when, y->when)));
    }
  }
  return differ;
}

static TermId entries_differ(Terms *t, const Traced *a, const Traced *b) {
  if (a->is_draw != b->is_draw || a->type->elem != b->type->elem ||
      !shapes_equal(&a->type->shape, &b->type->shape))
    return TERM_TRUE;
  return cells_differ(t, a->value, b->value);
}

// Each trace lists what may happen, and an input picks a subsequence. row[j] tells whether the
// picks from a[i...] and b[j...] differ.
static TermId picks_differ(Machine *mc, const Traced *a, uint32_t a_count, const Traced *b,
                           uint32_t b_count) {
  Terms *t = mc->terms;
  if ((uint64_t)a_count * b_count > MAX_TRACE_PAIRS)
    terms_give_up(t, "the traces are too long");
  TermId *row = ARENA_ARRAY(mc->arena, TermId, b_count + 1);
  row[b_count] = TERM_FALSE;
  for (uint32_t j = b_count; j--;)
    row[j] = term_or(t, b[j].when, row[j + 1]);
  for (uint32_t i = a_count; i--;) {
    TermId past_both = row[b_count];
    row[b_count] = term_or(t, a[i].when, past_both);
    for (uint32_t j = b_count; j--;) {
      TermId past_a = row[j], unlike = entries_differ(t, &a[i], &b[j]);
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

static TermId traces_differ(Machine *mc, Trace a, Trace b) {
  Terms *t = mc->terms;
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
    differ = term_or(t, differ, term_and(t, x->when, entries_differ(t, x, y)));
  }
  const Traced *rest_a = first < a.count ? &a.at[first] : NULL;
  const Traced *rest_b = first < b.count ? &b.at[first] : NULL;
  return term_or(t, differ, picks_differ(mc, rest_a, a.count - first, rest_b, b.count - first));
}

TermId observations_differ(Machine *mc, const Observation *a, const Observation *b) {
  Terms *t = mc->terms;
  Comparison c = {.mc = mc};
  TermId differ = term_not(t, term_same(t, a->end, b->end));
  differ = term_or(t, differ, term_not(t, term_same(t, a->assert_code, b->assert_code)));
  differ = term_or(t, differ, traces_differ(mc, a->trace, b->trace));
  TermId returned = term_is(t, a->end, END_RETURNED);
  TermId results = items_differ(&c, returned, main_of(mc)->results, a->results, b->results);
  differ = term_or(t, differ, term_and(t, returned, results));
  for (uint32_t i = 0; a->arguments && b->arguments && i < mc->arguments->count; i++)
    differ = term_or(t, differ,
                     values_differ(&c, TERM_TRUE, argument_type(mc, i), a->arguments->items[i],
                                   b->arguments->items[i]));
  return term_or(t, differ, sharing_differs(&c));
}
