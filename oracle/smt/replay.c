#include "oracle/smt/replay.h"

#include "oracle/compare.h"
#include "src/ir/datum_text.h"

#include <stdio.h>

enum { REPLAY_FUEL = 1 << 23, HANG_FACTOR = 64, HANG_FLOOR = 1 << 22 };

// The hazard for which a run does not count, or HAZARD_COUNT.
static HazardIndex first_touched(const Outcome *outcome, Hazards hazards) {
  if (outcome->hazards & hazards)
    return hazards_first(outcome->hazards & hazards);
  return outcome->end == END_UNDEFINED ? outcome->cause : HAZARD_COUNT;
}

static Replay not_judged(Replayer *r, HazardIndex touched) {
  r->reason = touched == HAZARD_COUNT
                  ? "the oracle reached a limit on the input that was found"
                  : arena_printf(r->scratch,
                                 "the differences found are on inputs that touch the hazard %s, "
                                 "which the encoding cannot rule out",
                                 hazard_name(touched));
  return REPLAY_NOT_JUDGED;
}

Replay replay_input(Replayer *r, const Input *input) {
  const ProofOptions *options = r->options;
  OracleOptions run = {.fuel = REPLAY_FUEL,
                       .watched = options->undefined,
                       .poisoned = options->poisoned,
                       .liberties = options->liberties};
  Outcome expected, actual;
  oracle_run(r->source, input, &run, &expected);
  HazardIndex touched = first_touched(&expected, options->undefined);
  if (touched != HAZARD_COUNT || !outcome_finished(&expected))
    return not_judged(r, touched);

  run.fuel = HANG_FLOOR + HANG_FACTOR * expected.fuel_used;
  run.watched = options->forbidden;
  run.liberties = 0;
  oracle_run(r->transformed, input, &run, &actual);
  Text how = {.arena = r->arena};
  touched = first_touched(&actual, options->forbidden);
  if (touched == HAZARD_INDEX_UNDECIDED ||
      (touched == HAZARD_COUNT && actual.end == END_OUT_OF_MEMORY))
    return not_judged(r, touched);
  if (touched != HAZARD_COUNT)
    text_printf(&how, "only the transformed program touches the hazard %s", hazard_name(touched));
  else if (!outcomes_compare(r->scratch, &expected, &actual, &how))
    return REPLAY_AGREES;

  Proof *proof = r->proof;
  proof->verdict = PROOF_COUNTEREXAMPLE;
  proof->is_our_fault = false;
  snprintf(proof->reason, sizeof proof->reason, "%s", text_string(&how));
  proof->counterexample =
      (Input){.arguments = data_copy(r->arena, input->arguments, input->argument_count),
              .argument_count = input->argument_count};
  proof->expected = outcome_string(r->arena, &expected);
  proof->actual = outcome_string(r->arena, &actual);
  return REPLAY_DIFFERS;
}
