#include "oracle/smt/lemma.h"

#include <math.h>

enum {
  LEMMA_LANES = 512,
  RARE_LANES = LEMMA_LANES / 16,
  MAX_OPENED = 8,
  MAX_LEAVES = 2 + 3 * MAX_OPENED
};

// A kept answer is 0 if there is none.
enum { KEPT_HOLDS = 1, KEPT_OPEN };

typedef struct Finder {
  Search *search;
  Terms *t;
  TermId *first_like; // for each sampled term, the first with the same samples
  double deadline;
  Lemmas lemmas;
} Finder;

// Two terms down to their leaves. An operand of an opened term stands for the first one like it.
typedef struct Pattern {
  TermId sides[2];
  TermId opened[MAX_OPENED], leaves[MAX_LEAVES];
  uint32_t opened_count, leaf_count;
} Pattern;

// Values of some leaves at which two sides differ, though they seldom do.
typedef struct Lead {
  TermId leaves[MAX_LEAVES];
  uint64_t values[MAX_LEAVES];
  uint32_t count;
} Lead;

typedef enum Status { STATUS_HOLDS, STATUS_TOO_GENERAL, STATUS_OPEN } Status;

static bool is_constant_row(const Samples *samples, TermId id) {
  const uint64_t *row = samples->rows[id];
  return memcmp(row, row + 1, (samples->lanes - 1) * sizeof *row) == 0;
}

static uint32_t index_of(const TermId *ids, uint32_t count, TermId id) {
  uint32_t i = 0;
  while (i < count && ids[i] != id)
    i++;
  return i;
}

// What both programs have stands for itself. So does a rare condition: all have the same samples.
static TermId stand_in(const Finder *f, TermId id) {
  uint8_t sides = term_at(f->t, id)->sides;
  bool is_one_sided = sides == SIDE_SOURCE || sides == SIDE_TRANSFORMED;
  return is_one_sided && !is_constant_row(f->search->samples, id) ? f->first_like[id] : id;
}

static void add_leaf(const Finder *f, Pattern *p, TermId id) {
  if (!term_is_const(f->t, id) && index_of(p->leaves, p->leaf_count, id) == p->leaf_count)
    p->leaves[p->leaf_count++] = id;
}

// The latest leaf is no operand of another, so no term is ever both opened and a leaf.
static bool open_latest_leaf(const Finder *f, Pattern *p) {
  uint32_t latest = 0;
  for (uint32_t i = 1; i < p->leaf_count; i++)
    latest = p->leaves[i] > p->leaves[latest] ? i : latest;
  const Term *term = p->leaf_count ? term_at(f->t, p->leaves[latest]) : NULL;
  if (!term || p->opened_count == MAX_OPENED || !term->operands[0] || term->is_input ||
      solver_lacks(term))
    return false;
  p->opened[p->opened_count++] = p->leaves[latest];
  p->leaves[latest] = p->leaves[--p->leaf_count];
  for (uint32_t i = 0; i < 3 && term->operands[i]; i++)
    add_leaf(f, p, stand_in(f, term->operands[i]));
  return true;
}

static TermId copy_term(const Finder *f, const Pattern *p, const TermId *variables, Terms *into,
                        TermId id) {
  const Term *term = term_at(f->t, id);
  uint32_t leaf = index_of(p->leaves, p->leaf_count, id);
  if (leaf < p->leaf_count)
    return variables[leaf];
  if (term->kind == OP_CONST)
    return term_const(into, term->elem, term->cell);
  TermId of[3] = {0};
  for (uint32_t i = 0; i < 3 && term->operands[i]; i++)
    of[i] = copy_term(f, p, variables, into, stand_in(f, term->operands[i]));
  return term_like(into, term, of);
}

static uint64_t key_of(const Terms *t, TermId goal) {
  uint64_t(*words)[3] = arena_alloc(t->arena, goal * sizeof *words);
  for (TermId id = 1; id <= goal; id++) {
    const Term *term = term_at(t, id);
    words[id - 1][0] = term->kind | term->elem << 8 | (uint64_t)term->operands[0] << 32;
    words[id - 1][1] = term->operands[1] | (uint64_t)term->operands[2] << 32;
    words[id - 1][2] = term->cell;
  }
  return hash_bytes(words, goal * sizeof *words);
}

static void note_lead(const Finder *f, const Pattern *p, const TermId *variables,
                      const uint64_t *values, Lead *lead) {
  // A term that only looked constant is a rare condition, not a wrong rewrite.
  if (lead->count || term_is_const(f->t, p->sides[1]))
    return;
  for (; lead->count < p->leaf_count; lead->count++) {
    lead->leaves[lead->count] = p->leaves[lead->count];
    lead->values[lead->count] = values[variables[lead->count]];
  }
}

static Status examine(Finder *f, const Pattern *p, Lead *lead) {
  Terms small;
  TermId variables[MAX_LEAVES];
  terms_init(&small, f->t->arena, INFINITY, f->t->give_up);
  for (uint32_t i = 0; i < p->leaf_count; i++)
    variables[i] = term_variable(&small, term_elem(f->t, p->leaves[i]), VARIABLE_DATA, 0);
  TermId left = copy_term(f, p, variables, &small, p->sides[0]);
  TermId differ =
      term_not(&small, term_same(&small, left, copy_term(f, p, variables, &small, p->sides[1])));
  if (is_truth_value(differ))
    return differ == TERM_FALSE ? STATUS_HOLDS : STATUS_OPEN;
  Solver *solver = f->search->solver;
  uint64_t key = key_of(&small, differ), kept = map_get(&solver->lemmas, key);
  if (kept)
    return kept == KEPT_HOLDS ? STATUS_HOLDS : STATUS_OPEN;
  Samples samples = samples_take(&small, &differ, 1, LEMMA_LANES);
  uint32_t differing = 0;
  for (uint32_t lane = 0; lane < samples.lanes; lane++)
    differing += samples.rows[differ][lane];
  if (differing && differing <= RARE_LANES)
    note_lead(f, p, variables,
              samples_assignment(&small, &samples, samples_find(&samples, differ, 0)), lead);
  if (differing)
    return STATUS_TOO_GENERAL;

  double start = terms_clock();
  Search search = {.terms = &small,
                   .solver = solver,
                   .valid = TERM_TRUE,
                   .compact = TERM_TRUE,
                   .deadline = f->deadline};
  Answer answer = search_for(&search, differ);
  f->search->queries += search.queries;
  if (answer == ANSWER_POSSIBLE)
    note_lead(f, p, variables, search.values, lead);
  // A lead is needed again, and a query that had little time gets another chance.
  if (answer == ANSWER_UNKNOWN ? f->deadline - start > f->search->deadline - f->deadline
                               : answer == ANSWER_NEVER || !lead->count)
    *map_slot(&solver->memory, &solver->lemmas, key) =
        answer == ANSWER_NEVER ? KEPT_HOLDS : KEPT_OPEN;
  return answer == ANSWER_NEVER ? STATUS_HOLDS : STATUS_OPEN;
}

static void add_fact(Finder *f, const Pattern *p) {
  Terms *t = f->t;
  TermId premise = TERM_TRUE;
  for (uint32_t i = 0; i < p->opened_count; i++) {
    const Term term = *term_at(t, p->opened[i]);
    for (uint32_t k = 0; k < 3 && term.operands[k]; k++)
      premise = term_and(t, premise, term_same(t, term.operands[k], stand_in(f, term.operands[k])));
  }
  TermId fact = term_implies(t, premise, term_same(t, p->sides[0], p->sides[1]));
  f->lemmas.facts = term_and(t, f->lemmas.facts, fact);
}

static void prove_same(Finder *f, TermId later, TermId earlier, bool *rewritten) {
  Terms *t = f->t;
  Pattern p = {.sides = {later, earlier}};
  Lead lead = {0};
  Status status = STATUS_TOO_GENERAL;
  if (terms_clock() > f->deadline)
    return;
  add_leaf(f, &p, later);
  add_leaf(f, &p, earlier);
  while (status == STATUS_TOO_GENERAL && open_latest_leaf(f, &p)) {
    ArenaMark mark = arena_mark(t->arena);
    status = examine(f, &p, &lead);
    arena_release(t->arena, mark);
  }
  if (status != STATUS_HOLDS && lead.count) {
    TermId here = TERM_TRUE;
    for (uint32_t i = 0; i < lead.count; i++)
      here = term_and(t, here, term_is(t, lead.leaves[i], lead.values[i]));
    f->lemmas.lead = term_or(t, f->lemmas.lead, here);
  }
  if (status != STATUS_HOLDS)
    return;
  add_fact(f, &p);
  for (uint32_t i = 0; i < p.opened_count; i++)
    rewritten[p.opened[i]] = false;
}

Lemmas lemmas_find(Search *search, bool *rewritten, TermId last, double deadline) {
  Terms *t = search->terms;
  const Samples *samples = search->samples;
  Finder f = {
      search, t, ARENA_ZEROED(t->arena, TermId, last + 1), deadline, {TERM_TRUE, TERM_FALSE}};
  Map firsts = {0};
  for (TermId id = 1; id <= last; id++) {
    if (!samples->rows[id])
      continue;
    uint64_t *first =
        map_slot(t->arena, &firsts, hash_add(samples_hash(samples, id), term_elem(t, id)));
    if (!*first || term_elem(t, (TermId)*first) != term_elem(t, id))
      *first = id;
    TermId like = f.first_like[id] = (TermId)*first;
    const Term *term = term_at(t, id);
    // A select is never marked, but may be what a rewrite made.
    bool is_new_select = term->kind == OP_SELECT && term_at(t, like)->sides == SIDE_SOURCE;
    bool touched =
        rewritten[id] || (term->sides == SIDE_TRANSFORMED && (rewritten[like] || is_new_select));
    for (uint32_t i = 0; term->kind == OP_SELECT && like != id && i < 3; i++)
      touched |= rewritten[term->operands[i]];
    if (!touched)
      continue;
    if (is_constant_row(samples, id))
      prove_same(&f, id, term_const(t, term_elem(t, id), samples->rows[id][0]), rewritten);
    else if (like != id)
      prove_same(&f, id, like, rewritten);
  }
  return f.lemmas;
}
