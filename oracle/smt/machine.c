// Paths: how branches merge, and the ways in which a run ends early.
#include "oracle/smt/machine.h"

#include "oracle/smt/observation.h"

enum { MAX_DEPTH = 2 * MAX_NESTING + 500 };

void machine_descend(Machine *mc) {
  if (++mc->depth > MAX_DEPTH)
    terms_give_up(mc->terms, "calls, branches or values nest too deeply");
}

// Adds the inputs that are here, still defined, and meet the condition.
static void note_if_defined(Machine *mc, TermId *inputs, TermId condition) {
  Terms *t = mc->terms;
  TermId here = term_and(t, machine_reached(mc), condition);
  *inputs = term_or(t, *inputs, term_and(t, here, term_not(t, mc->undefined)));
}

bool machine_stop_at_bound(Machine *mc) {
  note_if_defined(mc, &mc->beyond_bound, TERM_TRUE);
  *map_slot(mc->arena, &mc->stopped_paths, mc->path) = true;
  return false;
}

static bool run_arms(Machine *mc, TermId condition, Continuation *next, void *context,
                     uint32_t result_count, const Sym **results) {
  Terms *t = mc->terms;
  const TermId path = mc->path, conditions[] = {condition, term_not(t, condition)};
  const TermId paths[] = {term_and(t, path, conditions[0]), term_and(t, path, conditions[1])};
  if (paths[0] == TERM_FALSE || paths[1] == TERM_FALSE)
    return next(mc, context, paths[1] == TERM_FALSE, results);

  const Sym **values[2];
  Writes writes[2];
  bool goes_on[2];
  for (uint32_t arm = 0; arm < 2; arm++) {
    values[arm] = ARENA_ZEROED(mc->arena, const Sym *, result_count);
    mc->path = paths[arm];
    HeapMark mark = heap_open_branch(mc);
    goes_on[arm] = map_get(&mc->paths_to_stop, mc->path) ? machine_stop_at_bound(mc)
                                                         : next(mc, context, arm == 0, values[arm]);
    writes[arm] = heap_close_branch(mc, mark);
  }
  mc->path = path;

  for (uint32_t arm = 2; arm--;)
    if (goes_on[arm])
      heap_replay_if(mc, goes_on[!arm] ? conditions[arm] : TERM_TRUE, &writes[arm]);
  for (uint32_t i = 0; i < result_count; i++)
    results[i] = split_select(mc->split, condition, goes_on[0] ? values[0][i] : NULL,
                              goes_on[1] ? values[1][i] : NULL);
  return goes_on[0] || goes_on[1];
}

bool machine_branch(Machine *mc, TermId condition, Continuation *next, void *context,
                    uint32_t result_count, const Sym **results) {
  machine_descend(mc);
  bool goes_on =
      run_arms(mc, split_known(mc->split, condition), next, context, result_count, results);
  mc->depth--;
  return goes_on;
}

// The run goes on as if nothing had happened: the first exit whose condition holds is what counts.
bool machine_trap_if(Machine *mc, TermId condition, RunEnd end, uint64_t code) {
  TermId when = term_and(mc->terms, mc->path, condition);
  if (when == TERM_FALSE)
    return true;
  machine_hazard_if(mc, HAZARD_TRAP, condition);
  VEC_PUSH(mc->arena, &mc->exits,
           (Exit){when, end, code, observation_freeze_arguments(mc, condition)});
  mc->trapped = term_or(mc->terms, mc->trapped, when);
  return condition != TERM_TRUE;
}

bool machine_undefined_if(Machine *mc, TermId condition) {
  if (condition != TERM_FALSE)
    mc->undefined =
        term_or(mc->terms, mc->undefined, term_and(mc->terms, machine_reached(mc), condition));
  return condition != TERM_TRUE;
}

void machine_hazard_if(Machine *mc, Hazards hazard, TermId condition) {
  if (mc->watched & hazard)
    machine_undefined_if(mc, condition);
}

void machine_undecided_if(Machine *mc, TermId condition) {
  if (condition != TERM_FALSE)
    note_if_defined(mc, &mc->undecided, condition);
}

TermId machine_use(Machine *mc, Cell cell) {
  machine_undefined_if(mc, cell.poison);
  machine_undecided_if(mc, cell.unknown);
  return split_known(mc->split, cell.value);
}
