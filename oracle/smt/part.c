#include "oracle/smt/part.h"

#include "oracle/smt/arguments.h"
#include "oracle/smt/observation.h"
#include "oracle/smt/search.h"

#include <stdio.h>

enum { BOUND_RAISES = 2, SAMPLES = 64, REPLAYED_SAMPLES = 16 };

typedef struct Part {
  Task *task;
  const ProofOptions *options;
  Terms terms;
  Arguments arguments;
  Machine before, after;
  Observation expected;
  TermId counts;  // the inputs on which the source is defined, decided and within the bound
  TermId differs; // those on which the transformed program is surely wrong, if it gets that far
  Samples samples;
  Search search;
} Part;

static void note_doubt(Part *p, const char *reason) {
  Tally *tally = &p->task->tally;
  if (!*tally->doubt)
    snprintf(tally->doubt, sizeof tally->doubt, "%s", reason);
}

static Replay replay(Part *p, const uint64_t *values) {
  const Input input = arguments_to_input(&p->arguments, values, p->terms.arena);
  return replay_input(&p->task->replayer, &input);
}

static bool some_sample(const Part *p, TermId condition, uint32_t *lane) {
  for (;; ++*lane) {
    *lane = samples_find(&p->samples, condition, *lane);
    if (*lane == p->samples.lanes || p->samples.rows[p->arguments.valid][*lane])
      return *lane < p->samples.lanes;
  }
}

static Answer can_hold(Part *p, TermId condition) {
  uint32_t lane = 0;
  if (is_truth_value(condition))
    return condition == TERM_TRUE ? ANSWER_POSSIBLE : ANSWER_NEVER;
  p->samples = samples_take(&p->terms, (TermId[]){condition, p->arguments.valid}, 2, SAMPLES);
  return some_sample(p, condition, &lane) ? ANSWER_POSSIBLE : search_for(&p->search, condition);
}

// No input that counts tells the programs apart. This finds out how many inputs that is.
static void weigh_inputs(Part *p) {
  Terms *t = &p->terms;
  Tally *tally = &p->task->tally;
  TermId holds = p->task->split.holds, beyond = term_and(t, holds, p->before.beyond_bound);
  TermId undecided = term_and(t, term_and(t, holds, p->before.undecided), term_not(t, beyond));
  if (can_hold(p, undecided) != ANSWER_NEVER)
    note_doubt(p, "on some inputs the source depends on an unknown value, or on memory that no "
                  "argument shows");
  tally->some_stopped |= beyond != TERM_FALSE;
  Answer any = can_hold(p, p->counts);
  tally->counted_parts += any == ANSWER_POSSIBLE;
  if (any == ANSWER_UNKNOWN && !tally->counted_parts)
    note_doubt(p, p->search.reason);
  tally->some_beyond =
      tally->some_beyond || p->arguments.bounded || can_hold(p, beyond) != ANSWER_NEVER;
}

// The inputs on which the transformed program is not surely right. One on which only that program
// passes the bound is among them, since it may not end.
static TermId run_transformed(Part *p, uint32_t bound) {
  Terms *t = &p->terms;
  Machine *before = &p->before, *after = &p->after;
  t->side = SIDE_TRANSFORMED;
  *after = arguments_machine(&p->arguments, &p->task->transformed, bound, p->options->forbidden);
  if (bound == p->options->bound)
    after->paths_to_stop = before->stopped_paths;
  Observation actual = observation_of(after, machine_run(after));
  t->side = 0;
  TermId left_out =
      term_or(t, before->beyond_bound, term_or(t, before->undefined, before->undecided));
  p->counts = term_and(t, p->task->split.holds, term_not(t, left_out));
  TermId doubt = observations_differ(before, &p->expected, &actual, true);
  p->differs =
      doubt == TERM_FALSE ? doubt : observations_differ(before, &p->expected, &actual, false);
  p->differs = term_or(t, p->differs, after->undefined);
  if (after->undefined != before->undefined)
    doubt = term_or(t, doubt, after->undefined);
  if (after->undecided != before->undecided)
    doubt = term_or(t, doubt, after->undecided);
  if (after->beyond_bound != before->beyond_bound)
    doubt = term_or(t, doubt, after->beyond_bound);
  return term_and(t, p->counts, doubt);
}

// Looks for an assignment under which the doubt holds, and best for one that the oracle confirms.
static Answer find_witness(Part *p, TermId doubt, Replay *seen) {
  Terms *t = &p->terms;
  if (doubt == TERM_FALSE)
    return ANSWER_NEVER;
  p->samples = samples_take(t, (TermId[]){doubt, p->arguments.valid}, 2, SAMPLES);
  uint32_t tried = 0;
  for (uint32_t lane = 0; tried < REPLAYED_SAMPLES && some_sample(p, doubt, &lane); lane++) {
    uint64_t *values = samples_assignment(t, &p->samples, lane);
    assignment_evaluate(t, values);
    Replay here = replay(p, values);
    if (!tried++ || here != REPLAY_NOT_JUDGED) {
      p->search.values = values;
      *seen = here;
    }
    if (here == REPLAY_DIFFERS)
      break;
  }
  if (tried)
    return ANSWER_POSSIBLE;
  Answer answer = search_for(&p->search, doubt);
  if (answer == ANSWER_POSSIBLE)
    *seen = replay(p, p->search.values);
  return answer;
}

// The formula has a doubt about an input on which the oracle sees nothing wrong.
static void conclude_unconfirmed(Part *p, Replay seen) {
  const uint64_t *values = p->search.values;
  Tally *tally = &p->task->tally;
  if (values[p->after.beyond_bound]) {
    note_doubt(p, "the transformed program passes the bound where the source does not");
  } else if (p->task->split.is_unusual) {
    note_doubt(p, "the answer depends on the sizes that an external function gives");
  } else if (seen == REPLAY_NOT_JUDGED) {
    note_doubt(p, p->task->replayer.reason);
  } else if (values[p->after.undecided] || !values[p->differs]) {
    note_doubt(p, "the transformed program depends on an unknown value where the source does not");
  } else if (p->options->liberties || p->task->source.leeway) {
    note_doubt(p, "the floats differ, though on the inputs found no more than the target or the "
                  "source allows");
  } else {
    *tally->doubt = 0;
    note_doubt(p, "the encoding and the oracle disagree on an input");
    tally->is_our_fault = true;
  }
  // A harmless difference on most inputs must not hide what is undefined on a few.
  find_witness(p, term_and(&p->terms, p->counts, p->after.undefined), &seen);
}

// No input that counts tells the exact results apart.
static void conclude_refined(Part *p) {
  Arena *arena = p->terms.arena;
  const Task *task = p->task;
  Leeway added = p->after.added_leeway | (task->transformed.leeway & ~task->source.leeway);
  if (p->after.unencoded)
    note_doubt(p, arena_printf(arena, "the encoding cannot rule out the hazard %s",
                               hazard_name(hazards_first(p->after.unencoded))));
  else if (added)
    note_doubt(p, arena_printf(arena, "the transformed program has %s where the source has not",
                               added == LEEWAY_ZEROS ? "a choice between two zeros"
                                                     : flag_table[__builtin_ctz(added)].name));
  else
    weigh_inputs(p);
}

static void decide(Part *p) {
  Task *task = p->task;
  Terms *t = &p->terms;
  uint32_t bound = p->options->bound;
  arguments_make(&p->arguments, &task->split, task->source.module, p->options,
                 task->source.uses_addresses || task->transformed.uses_addresses);
  task->tally.has_sizes |= p->arguments.size_count > 0;
  p->search.valid = p->arguments.valid;
  p->search.compact = p->arguments.compact;
  t->side = SIDE_SOURCE;
  p->before = arguments_machine(&p->arguments, &task->source, bound, p->options->undefined);
  p->expected = observation_of(&p->before, machine_run(&p->before));
  if (p->before.undefined == TERM_TRUE)
    return;
  for (uint32_t i = 0; i < p->before.arguments->count; i++)
    split_need_sizes(&task->split, p->before.arguments->items[i]);

  Replay seen = REPLAY_AGREES;
  Answer answer = find_witness(p, run_transformed(p, bound), &seen);
  for (uint32_t raises = 0; raises < BOUND_RAISES && answer == ANSWER_POSSIBLE &&
                            seen == REPLAY_AGREES && p->search.values[p->after.beyond_bound];
       raises++) {
    bound = 2 * bound + 1;
    answer = find_witness(p, run_transformed(p, bound), &seen);
  }
  if (answer == ANSWER_UNKNOWN)
    note_doubt(p, p->search.reason);
  else if (answer == ANSWER_NEVER)
    conclude_refined(p);
  else if (seen != REPLAY_DIFFERS)
    conclude_unconfirmed(p, seen);
}

bool part_prove(Task *task) {
  const uint32_t counted = task->tally.counted_parts;
  Arena *scratch = task->replayer.scratch;
  const ArenaMark mark = arena_mark(scratch);
  jmp_buf give_up, *const outer = scratch->on_exhausted;
  Part *p = ARENA_ARRAY(scratch, Part, 1);
  *p = (Part){task, task->replayer.options,
              .search = {&p->terms, task->solver, &p->samples, .deadline = task->deadline}};
  split_start_run(&task->split, &p->terms);
  scratch->on_exhausted = &give_up;
  if (!setjmp(give_up)) {
    terms_init(&p->terms, scratch, task->deadline, &give_up);
    decide(p);
  } else if (!task->split.wanted_size) {
    note_doubt(p, p->terms.limit ? p->terms.limit : "out of memory");
  }
  task->tally.queries += p->search.queries;
  scratch->on_exhausted = outer;
  arena_release(scratch, mark);
  return task->tally.counted_parts > counted;
}
