// A pass rewrites a few ops, and all that depends on them becomes new terms. To spare the solver
// the arithmetic of those, it first gets them as unknown functions. What cannot hold then cannot
// hold at all; what can is checked by evaluation, and else asked again with more made exact.
#include "oracle/smt/search.h"

#include "oracle/smt/lemma.h"

typedef enum Precision {
  PRECISION_EQUALITY,  // enough for a pass that only moves, merges and drops ops
  PRECISION_REWRITTEN, // also the ops that only one program has
  PRECISION_CHEAP,     // also those with small circuits
  PRECISION_FULL,
} Precision;

enum { MAX_REFINEMENTS = 16 };

typedef struct Rewritten {
  bool *marks;
  TermId last;
} Rewritten;

static bool is_structure(const Terms *t, const Term *term) {
  return term->kind == OP_CONST || term->kind == OP_SELECT || term->kind == TERM_SAME ||
         term_elem(t, term->operands[0]) == ELEM_BOOL;
}

static bool is_cheap(const Terms *t, const Term *term) {
  bool on_floats = elem_is_float(term->elem);
  switch (term->kind) {
  case OP_ADD:
  case OP_SUB:
  case OP_CONVERT:
  case OP_UCONVERT:
    return !on_floats;
  case OP_MUL:
    return !on_floats &&
           (term_is_const(t, term->operands[0]) || term_is_const(t, term->operands[1]));
  case OP_DIV:
  case OP_REM:
  case OP_UDIV:
  case OP_UREM:
  case OP_SQRT:
  case OP_FMA:
    return false;
  default:
    return true;
  }
}

// Equal for the same op on operands that no sample tells apart.
static uint64_t likeness(const Search *s, const Term *term) {
  uint64_t operands[3] = {0}, key = term->kind | term->elem << 8;
  for (uint32_t i = 0; i < 3 && term->operands[i]; i++)
    operands[i] = samples_hash(s->samples, term->operands[i]);
  if (term_has(term, TRAIT_COMMUTATIVE) || term->kind == OP_FMA)
    return hash_add(hash_add(key, operands[0] + operands[1]), operands[2]);
  return hash_add(hash_add(key, operands[0]), operands[1]);
}

// The ops that have no counterpart in the other program: where the passes did their rewriting.
static Rewritten find_rewritten(const Search *s, TermId goal) {
  Terms *t = s->terms;
  bool *rewritten = ARENA_ZEROED(t->arena, bool, goal + 1);
  uint64_t *keys = ARENA_ZEROED(t->arena, uint64_t, goal + 1);
  Map sides = {0};
  for (TermId id = 1; id <= goal; id++) {
    const Term *term = term_at(t, id);
    if (s->samples->rows[id] && term->operands[0] && !is_structure(t, term)) {
      keys[id] = likeness(s, term);
      *map_slot(t->arena, &sides, keys[id]) |= term->sides;
    }
  }
  for (TermId id = 1; id <= goal; id++) {
    uint64_t found = keys[id] ? map_get(&sides, keys[id]) : 0;
    rewritten[id] = found == SIDE_SOURCE || found == SIDE_TRANSFORMED;
  }
  return (Rewritten){rewritten, goal};
}

static Treatment treatment_of(const Terms *t, TermId id, Precision precision, bool rewritten) {
  const Term *term = term_at(t, id);
  if (term->kind == TERM_VARIABLE || (term->is_input && precision < PRECISION_FULL))
    return TREAT_FREE;
  if (solver_lacks(term))
    return TREAT_OPAQUE;
  if (precision == PRECISION_FULL || is_structure(t, term) ||
      (precision == PRECISION_CHEAP && is_cheap(t, term)))
    return TREAT_EXACT;
  return precision > PRECISION_EQUALITY && rewritten ? TREAT_BOTH : TREAT_OPAQUE;
}

// Also counts the terms of each treatment.
static uint8_t *treat(const Terms *t, TermId goal, Precision precision, Rewritten rewritten,
                      uint32_t *counts) {
  uint8_t *treatments = ARENA_ZEROED(t->arena, uint8_t, goal + 1);
  treatments[goal] = TREAT_FREE;
  for (TermId id = goal; id; id--) {
    if (!treatments[id])
      continue;
    treatments[id] = treatment_of(t, id, precision, id <= rewritten.last && rewritten.marks[id]);
    counts[treatments[id]]++;
    for (uint32_t i = 0; treatments[id] != TREAT_FREE && i < 3; i++)
      treatments[term_at(t, id)->operands[i]] = TREAT_FREE;
  }
  return treatments;
}

static Answer ask(Search *s, Query query, double share_of_time) {
  query.terms = s->terms;
  query.seconds = (s->deadline - terms_clock()) * share_of_time;
  query.values = s->values = assignment_new(s->terms);
  s->reason = "time-out";
  if (query.seconds <= 0)
    return ANSWER_UNKNOWN;
  s->queries++;
  Answer answer = s->solver->ask(s->solver, &query);
  if (answer == ANSWER_UNKNOWN && s->solver->trouble[0])
    s->reason = s->solver->trouble;
  if (answer == ANSWER_POSSIBLE)
    assignment_evaluate(s->terms, s->values);
  return answer;
}

// Says what the ops that the solver lacks give on the operands that it just chose. Of an external
// function nothing may be said.
static TermId with_known_points(Search *s, TermId goal, const uint8_t *treatments) {
  Terms *t = s->terms;
  TermId refined = goal;
  for (TermId id = 1; id <= goal; id++) {
    Term term = *term_at(t, id);
    if (treatments[id] != TREAT_OPAQUE)
      continue;
    s->reason =
        term_is_external(&term)
            ? "the answer depends on what an external function gives"
            : arena_printf(t->arena,
                           "unsupported op: the answer depends on the value of `%s` on floats",
                           term_name(&term));
    if (term_is_external(&term))
      continue;
    TermId here = TERM_TRUE;
    for (uint32_t i = 0; i < 3 && term.operands[i]; i++)
      here = term_and(t, here, term_is(t, term.operands[i], s->values[term.operands[i]]));
    refined = term_and(t, refined, term_implies(t, here, term_is(t, id, s->values[id])));
  }
  return refined;
}

static Answer ask_exactly(Search *s, TermId goal, double share_of_time) {
  for (uint32_t round = 0; round < MAX_REFINEMENTS; round++) {
    uint8_t *treatments =
        treat(s->terms, goal, PRECISION_FULL, (Rewritten){0}, (uint32_t[TREAT_BOTH + 1]){0});
    const char *lacking = round ? s->reason : NULL;
    Answer answer = ask(s, (Query){.treatments = treatments, .goal = goal}, share_of_time);
    if (answer == ANSWER_UNKNOWN && lacking)
      s->reason = lacking;
    if (answer != ANSWER_POSSIBLE || s->values[goal])
      return answer;
    s->reason = "the solver's model is wrong";
    TermId refined = with_known_points(s, goal, treatments);
    if (refined == goal)
      break;
    goal = refined;
  }
  return ANSWER_UNKNOWN;
}

// Whether the solver's assignment is a readable input on which the goal really holds.
static bool is_witness(const Search *s, TermId goal) {
  return s->values[goal] && s->values[s->valid] && s->values[s->compact];
}

// ANSWER_UNKNOWN leaves the question to a more exact query. `exact_before` is the number of exact
// terms in the last one, which is not asked again.
static Answer ask_roughly(Search *s, TermId goal, Precision precision, Rewritten rewritten,
                          uint32_t *exact_before) {
  static const double shares[] = {0.2, 0.25, 0.4};
  uint32_t counts[TREAT_BOTH + 1] = {0};
  Query query = {.treatments = treat(s->terms, goal, precision, rewritten, counts),
                 .goal = goal,
                 .equality_only = precision == PRECISION_EQUALITY};
  uint32_t exact = counts[TREAT_EXACT] + counts[TREAT_BOTH];
  if (exact == *exact_before ||
      (precision > PRECISION_EQUALITY && !counts[TREAT_OPAQUE] && s->valid == TERM_TRUE))
    return ANSWER_UNKNOWN;
  *exact_before = exact;
  Answer answer = ask(s, query, shares[precision]);
  return answer == ANSWER_POSSIBLE && !is_witness(s, goal) ? ANSWER_UNKNOWN : answer;
}

// The solver picks wild strides where any will do.
static void prefer_compact(Search *s, TermId goal, double share_of_time) {
  const Terms *t = s->terms;
  uint64_t *found = s->values;
  s->values = assignment_new(t);
  for (TermId id = 1; id <= goal; id++)
    if (term_at(t, id)->role != VARIABLE_LAYOUT)
      s->values[id] = found[id];
  assignment_evaluate(t, s->values);
  if (!is_witness(s, goal) &&
      ask_exactly(s, term_and(s->terms, goal, s->compact), share_of_time) != ANSWER_POSSIBLE)
    s->values = found;
}

static Answer ask_for_input(Search *s, TermId goal, double share_of_time) {
  goal = term_and(s->terms, goal, s->valid);
  Answer answer = ask_exactly(s, goal, share_of_time);
  if (answer == ANSWER_POSSIBLE && !s->values[s->compact])
    prefer_compact(s, goal, share_of_time);
  return answer;
}

// Reaching the wrong rewrite is often enough, and spares the solver all that comes after it.
static bool follow_lead(Search *s, TermId goal, TermId lead) {
  if (lead == TERM_FALSE || ask_for_input(s, lead, 0.25) != ANSWER_POSSIBLE)
    return false;
  return s->values[goal] ||
         ask_for_input(s, term_and(s->terms, goal, lead), 0.4) == ANSWER_POSSIBLE;
}

Answer search_for(Search *s, TermId goal) {
  Terms *t = s->terms;
  if (goal == TERM_FALSE)
    return ANSWER_NEVER;
  if (!s->samples)
    return ask_for_input(s, goal, 1);
  uint32_t exact = 0;
  Answer answer = ask_roughly(s, goal, PRECISION_EQUALITY, (Rewritten){0}, &exact);
  if (answer != ANSWER_UNKNOWN)
    return answer;

  Rewritten rewritten = find_rewritten(s, goal);
  Lemmas lemmas = lemmas_find(s, rewritten.marks, goal, (terms_clock() + 2 * s->deadline) / 3);
  goal = term_and(t, goal, lemmas.facts);
  if (follow_lead(s, goal, lemmas.lead))
    return ANSWER_POSSIBLE;
  for (Precision precision = 0; answer == ANSWER_UNKNOWN && precision < PRECISION_FULL; precision++)
    answer = ask_roughly(s, goal, precision, rewritten, &exact);
  return answer == ANSWER_UNKNOWN ? ask_for_input(s, goal, 1) : answer;
}
