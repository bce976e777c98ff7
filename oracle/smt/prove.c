#include "oracle/smt/prove.h"

#include "oracle/compare.h"
#include "oracle/smt/arguments.h"
#include "oracle/smt/observation.h"
#include "oracle/smt/search.h"
#include "src/ir/datum_text.h"

#include <stdio.h>

enum {
  REPLAY_FUEL = 1 << 23,
  HANG_FACTOR = 64,
  HANG_FLOOR = 1 << 22,
  BOUND_RAISES = 2,
  SAMPLES = 64,
  REPLAYED_SAMPLES = 16,
};

typedef struct Attempt {
  const Module *source, *transformed;
  const ProofOptions *options;
  Arena *arena, *scratch;
  Proof *proof;
  Terms terms;
  Arguments arguments;
  Machine before;
  Observation expected;
  Samples samples;
  Search search;
} Attempt;

// What the oracle says of an input that the formula picked.
typedef enum Replay { REPLAY_DIFFERS, REPLAY_AGREES, REPLAY_NOT_JUDGED } Replay;

static void conclude(Attempt *p, ProofVerdict verdict, const char *reason) {
  p->proof->verdict = verdict;
  snprintf(p->proof->reason, sizeof p->proof->reason, "%s", reason);
}

static const char *first_hazard(Hazards hazards) {
  return hazard_name((HazardIndex)__builtin_ctz(hazards));
}

static Replay replay_input(Attempt *p, Input input) {
  Arena *scratch = p->scratch;
  Outcome expected, actual;
  oracle_run(oracle_new(scratch, p->source), &input,
             &(OracleOptions){.fuel = REPLAY_FUEL, .watched = p->options->undefined}, &expected);
  Hazards touched = expected.hazards & p->options->undefined;
  if (touched || !outcome_finished(&expected)) {
    conclude(p, PROOF_UNKNOWN,
             touched ? arena_printf(scratch,
                                    "the differences found are on inputs that touch the hazard %s, "
                                    "which the encoding cannot rule out",
                                    first_hazard(touched))
                     : "the source ran out of fuel on the input that was found");
    return REPLAY_NOT_JUDGED;
  }
  oracle_run(oracle_new(scratch, p->transformed), &input,
             &(OracleOptions){.fuel = HANG_FLOOR + HANG_FACTOR * expected.fuel_used,
                              .watched = p->options->forbidden},
             &actual);
  Text how = {.arena = p->arena};
  touched = actual.hazards & p->options->forbidden;
  if (touched)
    text_printf(&how, "only the transformed program touches the hazard %s", first_hazard(touched));
  else if (!outcomes_compare(scratch, &expected, &actual, &how))
    return REPLAY_AGREES;
  conclude(p, PROOF_COUNTEREXAMPLE, text_string(&how));
  p->proof->counterexample =
      (Input){.arguments = data_copy(p->arena, input.arguments, input.argument_count),
              .argument_count = input.argument_count};
  p->proof->expected = outcome_string(p->arena, &expected);
  p->proof->actual = outcome_string(p->arena, &actual);
  return REPLAY_DIFFERS;
}

static Replay replay(Attempt *p, const uint64_t *values) {
  return replay_input(p, arguments_to_input(&p->arguments, values, p->scratch));
}

static bool some_sample(const Attempt *p, TermId condition, uint32_t *lane) {
  for (;; ++*lane) {
    *lane = samples_find(&p->samples, condition, *lane);
    if (*lane == p->samples.lanes || p->samples.rows[p->arguments.valid][*lane])
      return *lane < p->samples.lanes;
  }
}

static Answer can_hold(Attempt *p, TermId condition) {
  uint32_t lane = 0;
  if (condition <= TERM_TRUE)
    return condition == TERM_TRUE ? ANSWER_POSSIBLE : ANSWER_NEVER;
  return some_sample(p, condition, &lane) ? ANSWER_POSSIBLE : search_for(&p->search, condition);
}

// No input that counts tells the programs apart. This says how many inputs that is.
static void conclude_equal(Attempt *p, TermId counts) {
  Answer any = can_hold(p, counts);
  if (any == ANSWER_POSSIBLE) {
    bool complete = !p->arguments.bounded && can_hold(p, p->before.beyond_bound) == ANSWER_NEVER;
    conclude(p, complete ? PROOF_PROVED : PROOF_PROVED_UP_TO_BOUND, "");
  } else if (any == ANSWER_UNKNOWN) {
    conclude(p, PROOF_UNKNOWN, p->search.reason);
  } else {
    conclude(p, PROOF_UNKNOWN,
             p->before.beyond_bound == TERM_FALSE ? "every input touches a hazard"
                                                  : "no path within the bound");
  }
}

// Tells whether it is worth trying again with a greater bound for the transformed program.
static bool compare_with(Attempt *p, uint32_t bound) {
  Terms *t = &p->terms;
  t->side = SIDE_TRANSFORMED;
  Machine after = arguments_machine(&p->arguments, p->transformed, bound, p->options->forbidden);
  if (bound == p->options->bound)
    after.paths_to_stop = p->before.stopped_paths;
  Observation actual = observation_of(&after, machine_run(&after));
  t->side = 0;
  TermId counts = term_not(t, term_or(t, p->before.beyond_bound, p->before.hazardous));
  // An input on which only the transformed program passes the bound is in doubt: it may not end.
  TermId doubt = observations_differ(&p->before, &p->expected, &actual);
  if (after.hazardous != p->before.hazardous)
    doubt = term_or(t, doubt, after.hazardous);
  if (after.beyond_bound != p->before.beyond_bound)
    doubt = term_or(t, doubt, after.beyond_bound);
  doubt = term_and(t, counts, doubt);

  const TermId roots[] = {doubt, counts, p->before.beyond_bound, p->arguments.valid};
  if (doubt != TERM_FALSE || counts != TERM_TRUE)
    p->samples = samples_take(t, roots, COUNT_OF(roots), SAMPLES);
  Answer answer = ANSWER_NEVER;
  bool overran = false;
  for (uint32_t lane = 0, tried = 0;
       doubt != TERM_FALSE && tried < REPLAYED_SAMPLES && some_sample(p, doubt, &lane);
       lane++, tried++) {
    uint64_t *values = samples_assignment(t, &p->samples, lane);
    assignment_evaluate(t, values);
    Replay seen = replay(p, values);
    if (seen == REPLAY_DIFFERS)
      return false;
    if (answer == ANSWER_NEVER || seen == REPLAY_AGREES)
      p->search.values = values;
    answer = ANSWER_POSSIBLE;
    overran |= values[after.beyond_bound];
  }
  if (answer == ANSWER_NEVER)
    answer = search_for(&p->search, doubt);

  if (answer == ANSWER_UNKNOWN) {
    conclude(p, PROOF_UNKNOWN, p->search.reason);
  } else if (answer == ANSWER_POSSIBLE) {
    overran |= p->search.values[after.beyond_bound];
    if (replay(p, p->search.values) != REPLAY_AGREES)
      return false;
    conclude(p, PROOF_UNKNOWN,
             overran ? "the transformed program passes the bound where the source does not"
                     : "the encoding and the oracle disagree on an input");
    p->proof->is_our_fault = !overran;
    return overran;
  } else if (after.unencoded) {
    conclude(p, PROOF_UNKNOWN,
             arena_printf(p->scratch, "the encoding cannot rule out the hazard %s",
                          first_hazard(after.unencoded)));
  } else {
    conclude_equal(p, counts);
  }
  return false;
}

static void decide(Attempt *p) {
  uint32_t bound = p->options->bound;
  for (uint32_t i = 0; i < p->options->tried_count; i++)
    if (replay_input(p, p->options->tried[i]) == REPLAY_DIFFERS)
      return;
  arguments_make(&p->arguments, &p->terms, p->source, p->options);
  p->search.valid = p->arguments.valid;
  p->search.compact = p->arguments.compact;
  p->terms.side = SIDE_SOURCE;
  p->before = arguments_machine(&p->arguments, p->source, bound, p->options->undefined);
  p->expected = observation_of(&p->before, machine_run(&p->before));
  for (uint32_t raises = 0; compare_with(p, bound) && raises < BOUND_RAISES; raises++)
    bound = 2 * bound + 1;
}

void prove_equivalent(Solver *solver, const Module *source, const Module *transformed,
                      const ProofOptions *options, Arena *arena, Arena *scratch, Proof *proof) {
  const ArenaMark mark = arena_mark(scratch);
  jmp_buf give_up, *const outer = scratch->on_exhausted;
  Attempt *p = ARENA_ARRAY(scratch, Attempt, 1);
  double deadline = terms_clock() + options->seconds;
  *proof = (Proof){.verdict = PROOF_UNKNOWN};
  *p = (Attempt){source,
                 transformed,
                 options,
                 arena,
                 scratch,
                 proof,
                 .search = {&p->terms, solver, &p->samples, .deadline = deadline}};
  scratch->on_exhausted = &give_up;
  if (setjmp(give_up)) {
    conclude(p, PROOF_UNKNOWN, p->terms.limit ? p->terms.limit : "out of memory");
  } else {
    terms_init(&p->terms, scratch, deadline, &give_up);
    decide(p);
  }
  proof->queries = p->search.queries;
  scratch->on_exhausted = outer;
  arena_release(scratch, mark);
}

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
