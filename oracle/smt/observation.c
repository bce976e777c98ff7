// Copies what a run shows out of its memory.
#include "oracle/smt/observation.h"

// The lists and refs that a value lies in.
typedef struct Enclosing {
  const struct Enclosing *outer;
  uint64_t slot;
} Enclosing;

typedef struct Freezer {
  Machine *mc;
  const Enclosing *enclosing;
  VEC(Reservation) shown; // the storage of each buffer, and when the run shows it
} Freezer;

static const Sym *freeze(Freezer *f, TypeId id, const Sym *value);

// To show a buffer is to use it, which is undefined once its life is over. So the path narrows to
// the inputs for which an item counts.
static const Sym *freeze_if(Freezer *f, TermId counts, TypeId id, const Sym *value) {
  TermId path = f->mc->path;
  f->mc->path = term_and(f->mc->terms, path, counts);
  const Sym *frozen = freeze(f, id, value);
  f->mc->path = path;
  return frozen;
}

static const Sym *freeze_items(Freezer *f, TermId counts, const TypeId *types, const Sym *value) {
  const Sym *frozen = NULL;
  if (!value)
    return NULL;
  const Sym **items = sym_new_items(f->mc->terms, 0, value->count, &frozen);
  for (uint32_t i = 0; i < value->count; i++)
    items[i] = freeze_if(f, counts, types[i], value->items[i]);
  return frozen;
}

static const Sym *freeze_held(Freezer *f, TermId counts, const Type *type, const Sym *held) {
  Terms *t = f->mc->terms;
  if (type->kind == TYPE_REF || !held)
    return freeze_if(f, counts, type->members[0], held);
  const Sym *frozen = NULL;
  const Sym **items = sym_new_items(t, held->head, held->count, &frozen);
  for (uint32_t i = 0; i < held->count; i++)
    items[i] = freeze_if(f, term_and(t, counts, term_op(t, OP_GT, held->head, term_i64(t, i))),
                         type->members[0], held->items[i]);
  return frozen;
}

static const Sym *freeze_object(Freezer *f, const Type *type, Choice object) {
  Terms *t = f->mc->terms;
  const Enclosing inner = {f->enclosing, object.cell}, *closes = f->enclosing;
  while (closes && closes->slot != object.cell)
    closes = closes->outer;
  const Sym *frozen = NULL;
  const Sym **items = sym_new_items(t, term_i64(t, !closes), 2, &frozen);
  f->enclosing = &inner;
  if (!closes)
    items[1] = freeze_held(f, object.when, type, f->mc->heap.slots.at[object.cell].contents.held);
  f->enclosing = inner.outer;
  return frozen;
}

static const Sym *freeze_mutable(Freezer *f, const Type *type, const Sym *value) {
  Machine *mc = f->mc;
  const Sym *frozen = NULL;
  const Sym **parts = sym_new_items(mc->terms, 0, 2, &frozen);
  if (type->kind == TYPE_BUFFER) {
    split_need_sizes(mc->split, value);
    VEC_PUSH(mc->arena, &f->shown, (Reservation){value->view->storage, mc->path});
    parts[0] = sym_of_term(mc->terms, value->view->storage);
    parts[1] = buffer_load(mc, value, type->elem);
    return frozen;
  }
  const Choices objects = term_choices(mc->terms, sym_term(value));
  parts[0] = value;
  for (uint32_t i = objects.count; i--;)
    parts[1] = split_select(mc->split, objects.at[i].when, freeze_object(f, type, objects.at[i]),
                            parts[1]);
  return frozen;
}

static const Sym *freeze(Freezer *f, TypeId id, const Sym *value) {
  Terms *t = f->mc->terms;
  const Type *type = ir_type(f->mc->module, id);
  const Sym *frozen = NULL;
  if (!value || !type->holds_mutable)
    return value;
  machine_descend(f->mc);
  if (type->kind == TYPE_TUPLE) {
    frozen = freeze_items(f, TERM_TRUE, type->members, value);
  } else if (type->kind == TYPE_SUM) {
    const Sym **items = sym_new_items(t, value->head, value->count, &frozen);
    for (uint32_t i = 0; i < value->count; i++)
      items[i] = freeze_items(f, term_is(t, value->head, i), type->constructors[i].fields,
                              value->items[i]);
  } else {
    frozen = freeze_mutable(f, type, value);
  }
  f->mc->depth--;
  return frozen;
}

static const Sym *freeze_arguments(Freezer *f, TermId when) {
  Machine *mc = f->mc;
  uint32_t count = 0;
  const TypeId *types = parameter_types(mc->module, mc->arena, &count);
  const Sym *frozen = NULL;
  const Sym **items = sym_new_items(mc->terms, 0, count, &frozen);
  for (uint32_t i = 0; i < count; i++)
    if (ir_type(mc->module, types[i])->holds_mutable)
      items[i] = freeze_if(f, when, types[i], mc->arguments->items[i]);
  return frozen;
}

const Sym *observation_freeze_arguments(Machine *mc, TermId when) {
  ParallelLoop *parallel = mc->parallel;
  mc->parallel = NULL;
  const Sym *frozen = freeze_arguments(&(Freezer){.mc = mc}, when);
  mc->parallel = parallel;
  return frozen;
}

static void note_leaks(const Freezer *f) {
  Machine *mc = f->mc;
  Terms *t = mc->terms;
  for (uint32_t i = 0; i < mc->mallocs.count; i++) {
    const Reservation made = mc->mallocs.at[i];
    TermId leaks = term_and(t, made.when, term_not(t, storage_is(mc, made.storage, STATE_ENDED)));
    for (uint32_t k = 0; k < f->shown.count; k++) {
      const Reservation shown = f->shown.at[k];
      TermId is_shown = term_and(t, shown.when, term_same(t, shown.storage, made.storage));
      leaks = term_and(t, leaks, term_not(t, is_shown));
    }
    machine_undefined_if(mc, leaks);
  }
}

Observation observation_of(Machine *mc, const Sym *results) {
  Terms *t = mc->terms;
  Observation seen = {.end = term_i64(t, END_RETURNED), .trace = mc->trace};
  seen.assert_code = term_i64(t, 0);
  if (results) {
    Freezer f = {.mc = mc};
    const TypeId *types = ir_func(mc->module, module_main(mc->module))->results;
    seen.results = freeze_items(&f, TERM_TRUE, types, results);
    seen.arguments = freeze_arguments(&f, TERM_TRUE);
    if (mc->watched & HAZARD_LEAK)
      note_leaks(&f);
  }
  for (uint32_t i = mc->exits.count; i--;) {
    const Exit *exit = &mc->exits.at[i];
    seen.end = term_select(t, exit->when, term_i64(t, exit->end), seen.end);
    seen.assert_code =
        term_select(t, exit->when, term_const(t, ELEM_I64, exit->code), seen.assert_code);
    seen.arguments = split_select(mc->split, exit->when, exit->arguments, seen.arguments);
  }
  return seen;
}
