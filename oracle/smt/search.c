// A pass rewrites a few ops, and all that depends on them becomes new terms. To spare the solver
// the arithmetic of those, it first gets them as unknown functions. What cannot hold then cannot
// hold at all; what can is checked by evaluation, and else asked again with more made exact.
#include "oracle/smt/search.h"

typedef enum Precision {
  PRECISION_EQUALITY,  // enough for a pass that only moves, merges and drops ops
  PRECISION_REWRITTEN, // also the ops that only one program has
  PRECISION_CHEAP,     // also those with small circuits
  PRECISION_FULL,
} Precision;

enum { MAX_REFINEMENTS = 16 };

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
  case OP_POW:
    return false;
  default:
    return true;
  }
}

// Equal for the same op on operands that no sample tells apart.
static uint64_t likeness(const Search *s, const Term *term) {
  uint64_t operands[2] = {0};
  for (uint32_t i = 0; i < 2 && term->operands[i]; i++)
    operands[i] =
        hash_bytes(s->samples->rows[term->operands[i]], s->samples->lanes * sizeof(uint64_t));
  if (kind_has(term->kind, TRAIT_COMMUTATIVE))
    return hash_add(term->kind | term->elem << 8, operands[0] + operands[1]);
  return hash_add(hash_add(term->kind | term->elem << 8, operands[0]), operands[1]);
}

// The ops that have no counterpart in the other program: where the passes did their rewriting.
static bool *find_rewritten(const Search *s, TermId goal) {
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
  return rewritten;
}

static Treatment treatment_of(const Terms *t, TermId id, Precision precision,
                              const bool *rewritten) {
  const Term *term = term_at(t, id);
  if (term->kind == TERM_VARIABLE || (term->is_input && precision < PRECISION_FULL))
    return TREAT_FREE;
  if (solver_lacks(term))
    return TREAT_OPAQUE;
  if (precision == PRECISION_FULL || is_structure(t, term) ||
      (precision == PRECISION_CHEAP && is_cheap(t, term)))
    return TREAT_EXACT;
  return precision > PRECISION_EQUALITY && rewritten[id] ? TREAT_BOTH : TREAT_OPAQUE;
}

// Also counts the terms of each treatment.
static uint8_t *treat(const Terms *t, TermId goal, Precision precision, const bool *rewritten,
                      uint32_t *counts) {
  uint8_t *treatments = ARENA_ZEROED(t->arena, uint8_t, goal + 1);
  treatments[goal] = TREAT_FREE;
  for (TermId id = goal; id; id--) {
    if (!treatments[id])
      continue;
    treatments[id] = treatment_of(t, id, precision, rewritten);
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

// Says what the ops that the solver lacks give on the operands that it just chose.
static TermId with_known_points(Search *s, TermId goal, const uint8_t *treatments) {
  Terms *t = s->terms;
  TermId refined = goal;
  for (TermId id = 1; id <= goal; id++) {
    Term term = *term_at(t, id);
    if (treatments[id] != TREAT_OPAQUE)
      continue;
    TermId here = term_is(t, term.operands[0], s->values[term.operands[0]]);
    here = term_and(t, here, term_is(t, term.operands[1], s->values[term.operands[1]]));
    refined = term_and(t, refined, term_implies(t, here, term_is(t, id, s->values[id])));
    s->reason = term.kind == OP_POW ? "unsupported op: the answer depends on the value of a pow"
                                    : "unsupported op: the answer depends on a rem of floats";
  }
  return refined;
}

static Answer ask_exactly(Search *s, TermId goal) {
  for (uint32_t round = 0; round < MAX_REFINEMENTS; round++) {
    uint8_t *treatments =
        treat(s->terms, goal, PRECISION_FULL, NULL, (uint32_t[TREAT_BOTH + 1]){0});
    const char *lacking = round ? s->reason : NULL;
    Answer answer = ask(s, (Query){.treatments = treatments, .goal = goal}, 1);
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

Answer search_for(Search *s, TermId goal) {
  static const double shares[] = {0.15, 0.25, 0.4};
  Terms *t = s->terms;
  if (goal == TERM_FALSE)
    return ANSWER_NEVER;
  TermId valid_goal = term_and(t, goal, s->valid);
  TermId compact_goal = term_and(t, valid_goal, s->compact);
  const bool *rewritten = NULL;
  uint32_t exact_before = 0;
  for (Precision precision = 0; s->samples && precision < PRECISION_FULL; precision++) {
    uint32_t counts[TREAT_BOTH + 1] = {0};
    if (precision == PRECISION_REWRITTEN)
      rewritten = find_rewritten(s, goal);
    Query query = {.treatments = treat(t, goal, precision, rewritten, counts),
                   .goal = goal,
                   .equality_only = precision == PRECISION_EQUALITY};
    uint32_t exact = counts[TREAT_EXACT] + counts[TREAT_BOTH];
    if (exact == exact_before)
      continue;
    exact_before = exact;
    Answer answer = ask(s, query, shares[precision]);
    if (answer == ANSWER_NEVER || (answer == ANSWER_POSSIBLE && s->values[compact_goal]))
      return answer;
  }
  Answer answer = ask_exactly(s, valid_goal);
  uint64_t *found = s->values;
  if (answer == ANSWER_POSSIBLE && !found[compact_goal] &&
      ask_exactly(s, compact_goal) != ANSWER_POSSIBLE)
    s->values = found;
  return answer;
}
