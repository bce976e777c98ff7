// Goes through the parts of the inputs, and gives the verdict on all of them.
#include "oracle/smt/prove.h"

#include "oracle/smt/arguments.h"
#include "oracle/smt/part.h"

#include <stdio.h>

// Shorter axes stretch or vanish, so a proof for them alone says little.
enum { TELLING_SIZE = 2 };

typedef struct Attempt {
  Task task;
  const Module *source, *transformed;
  bool has_telling_sizes; // in a part that has an input that counts
  uint32_t greatest_size; // in such a part
} Attempt;

static bool is_refuted(const Task *task) {
  return task->replayer.proof->verdict == PROOF_COUNTEREXAMPLE;
}

static bool goes_on(Task *task) {
  if (is_refuted(task))
    return false;
  if (terms_clock() < task->deadline)
    return true;
  if (!*task->tally.doubt)
    snprintf(task->tally.doubt, sizeof task->tally.doubt,
             "time-out among the run-time sizes from 0 to %u", task->split.bound);
  return false;
}

static void prove_part(Attempt *a) {
  if (!part_prove(&a->task))
    return;
  const Split *split = &a->task.split;
  uint32_t least = DIM_DYNAMIC;
  for (uint32_t i = 0; i < MAX_OPEN_SIZES && split->sizes[i] != DIM_DYNAMIC; i++) {
    least = min_u64(least, split->sizes[i]);
    a->greatest_size = max_u64(a->greatest_size, split->sizes[i]);
  }
  a->has_telling_sizes |= least >= min_u64(TELLING_SIZE, split->bound);
}

// Covers all inputs with the sizes that are fixed so far. False if there is no use in going on.
static bool cover(Attempt *a) {
  Split *split = &a->task.split;
  split->decision_count = 0;
  prove_part(a);
  while (!split->wanted_size && split_next(split)) {
    if (!goes_on(&a->task))
      return false;
    prove_part(a);
  }
  if (!split->wanted_size)
    return !is_refuted(&a->task);
  uint32_t *size = &split->sizes[split->wanted_size - 1];
  // A counterexample with elements is easier to follow, so 0 comes last.
  for (uint32_t i = 0; i <= split->bound; i++) {
    *size = (i + 1) % (split->bound + 1);
    if (!goes_on(&a->task) || !cover(a))
      return false;
  }
  *size = DIM_DYNAMIC;
  return true;
}

// A source may need sizes past the bound, and then its inputs show which.
static void cover_sizes_of_inputs(Attempt *a) {
  const ProofOptions *options = a->task.replayer.options;
  for (uint32_t i = 0; i < options->input_count && !a->has_telling_sizes; i++) {
    arguments_take_sizes(&a->task.split, a->source, &options->inputs[i]);
    if (!goes_on(&a->task) || !cover(a))
      return;
  }
}

static void conclude(const Attempt *a, Proof *proof) {
  const Tally *tally = &a->task.tally;
  uint32_t bound = a->task.split.bound;
  Text reason = {.arena = a->task.replayer.scratch};
  proof->is_our_fault = tally->is_our_fault;
  if (*tally->doubt) {
    text_add(&reason, tally->doubt);
  } else if (!tally->counted_parts) {
    text_add(&reason, tally->some_stopped
                          ? "no path within the bound"
                          : "every input touches a hazard, so the source is never defined");
    if (tally->has_sizes)
      text_printf(&reason, ", for run-time sizes from 0 to %u", bound);
  } else {
    proof->verdict =
        tally->some_beyond || tally->has_sizes ? PROOF_PROVED_UP_TO_BOUND : PROOF_PROVED;
    if (tally->has_sizes)
      text_printf(&reason, "for run-time sizes from 0 to %u%s", bound,
                  a->greatest_size > bound ? ", and for those of one of the case's inputs" : "");
  }
  snprintf(proof->reason, sizeof proof->reason, "%s", text_string(&reason));
}

static void attempt(void *context) {
  Attempt *a = context;
  Task *task = &a->task;
  Replayer *replayer = &task->replayer;
  Arena *scratch = replayer->scratch;
  task->source = program_new(scratch, a->source);
  task->transformed = program_new(scratch, a->transformed);
  replayer->source = oracle_new(scratch, a->source);
  replayer->transformed = oracle_new(scratch, a->transformed);
  for (uint32_t i = 0; !replayer->options->inputs_passed && i < replayer->options->input_count;
       i++) {
    ArenaMark mark = arena_mark(scratch);
    if (replay_input(replayer, &replayer->options->inputs[i]) == REPLAY_DIFFERS)
      return;
    arena_release(scratch, mark);
  }
  split_init(&task->split, replayer->options->bound);
  if (cover(a) && task->tally.has_sizes)
    cover_sizes_of_inputs(a);
  if (!is_refuted(task))
    conclude(a, replayer->proof);
}

void prove_refinement(Solver *solver, const Module *source, const Module *transformed,
                      const ProofOptions *options, Arena *arena, Arena *scratch, Proof *proof) {
  const ArenaMark mark = arena_mark(scratch);
  Attempt a = {
      .task = {.solver = solver,
               .replayer = {.options = options, .arena = arena, .scratch = scratch, .proof = proof},
               .deadline = terms_clock() + options->seconds},
      .source = source,
      .transformed = transformed};
  *proof = (Proof){.verdict = PROOF_UNKNOWN, .reason = "out of memory"};
  arena_guard(arena, scratch, attempt, &a);
  proof->queries = a.task.tally.queries;
  arena_release(scratch, mark);
}
