// One test: verify, run the oracle, hand the case to the target, and compare.
#ifndef CHECK_CHECK_H
#define CHECK_CHECK_H

#include "harness/check/stats.h"
#include "harness/check/target.h"
#include "harness/check/watch.h"
#include "oracle/oracle.h"

// A source_fuel for programs that people wrote. A kernel whose loops show that it will end gets
// more.
#define FUEL_FOR_USERS_PROGRAMS 30000000

// What people want to see of a failure. Any part may be NULL. It lives in the checker's arena.
typedef struct Evidence {
  const char *after;             // the transformed program, or the target's own output
  const char *expected, *actual; // the outcomes of the failing input
  const char *note;              // such as whether a second engine confirmed it
  const char *before; // what the last pass was given, if `after` is not in the usual form
  const char *input;  // the one that `expected` and `actual` are of; check_isolated fills it
} Evidence;

typedef enum CheckMode {
  CHECK_THOROUGH, // every check that a campaign may make of a program
  CHECK_SAMPLED,  // a campaign's: the slow checks are made on a sample
} CheckMode;

// A further check of a transformed program against its source, such as a proof.
typedef void Validator(Trial *trial, const Module *before, const Module *after,
                       const char *culprit);

// How to test. To change these for a while, copy them and put the copy back.
typedef struct CheckSettings {
  CheckMode mode;
  uint64_t rewrite_limit; // the rewrites that built-in passes may make; REWRITES_UNLIMITED
  double hang_seconds;    // the CPU time after which one stage of one test is a hang
  uint64_t source_fuel;   // for each run of a source; 0 for an amount that suits generated ones
  uint32_t retries; // an isolated test that passes is made again so many times, until it fails
  bool skip_audit, skip_backend;
  bool first_failure_suffices; // the target may leave the trials after a failing one untested
  bool wants_evidence; // worth extra time: fill Trial.evidence, and confirm where that is possible
  Validator *validate; // may be NULL
  void *validate_context;
} CheckSettings;

// Why a target could not judge a program.
typedef struct Doubt {
  char reason[96]; // the same for all programs that it keeps from being judged
  char detail[512];
} Doubt;

// What tests need. checker_init sets it up.
struct Checker {
  CheckSettings settings;
  Target *target;
  Watch *watch;
  Stats *stats;              // where tests are counted; may be NULL
  Arena arena;               // outcomes and evidence; reset at the start of each check_batch
  Arena scratch;             // for one step at a time
  struct Baseline *baseline; // may be NULL
  struct Sandbox *sandbox;   // for check_isolated
  Doubt doubt;               // the last that a target has had; whoever asks for it clears it first
};

// One case on its way through a test.
struct Trial {
  Checker *checker;
  Case *c;
  Outcome *expected; // the oracle's, for each input
  bool *judged;      // for each input: whether it is still to be compared
  Hazards undefined; // those that the target and the pipeline leave undefined
  Failure failure;   // its kind is FAILURE_NONE if the test passed
  Evidence evidence;
  Hazards watched;        // the oracle notes these in `expected`
  Hazards forbidden;      // for a Validator: those that the transformed program must not touch
  Liberties liberties;    // the target's; its run_source may add those of the passes
  bool has_defined_input; // the source ends on it, and touches nothing that is undefined
  // While another compiler's coverage is measured: how many of its blocks no program had entered
  // before, and its CPU time for this one.
  uint32_t new_code, compile_microseconds;
  bool is_given_up; // trial_skip has dropped it as a whole
};

bool checker_init(Checker *checker, Target *target, Diag *diag);
void checker_destroy(Checker *checker);

// Tests cases that share one pipeline, in this process, with `c` set in each trial. The built-in
// target transforms the programs in place; other targets leave them alone.
void check_batch(Checker *checker, Trial *trials, uint32_t count);
// Tests a copy of one case, and turns a crash or hang into its failure. `evidence` may be NULL;
// its strings go to `arena`. Tells whether the test failed.
bool check_isolated(Checker *checker, const Case *c, Arena *arena, Failure *failure,
                    Evidence *evidence);

// For targets. The three that return bool tell whether the trial still passes.
static inline bool trial_failed(const Trial *trial) {
  return trial->failure.kind != FAILURE_NONE;
}
// Fills trial->expected[input]. `observer` may be NULL.
void trial_run_source(Trial *trial, Oracle *oracle, uint32_t input, const Observer *observer);
// Compares an engine's outcome for one input with the oracle's. One out of fuel is a hang.
bool trial_compare(Trial *trial, uint32_t input, const Outcome *actual, const char *culprit);
// Runs a verified transformed program on the oracle for each judged input, and compares. Touching a
// hazard in `forbidden` is a wrong result. Calls Checker.validate if `before` is not NULL.
bool trial_compare_program(Trial *trial, const Module *before, const Module *after,
                           Hazards forbidden, const char *culprit);
// The fuel after which a transformed program is a hang, in the oracle's units.
uint64_t trial_fuel(const Trial *trial, uint32_t input);
// Stops judging one input, or all of them for NO_INPUT.
void trial_skip(Trial *trial, uint32_t input, Unjudged reason);
// Stops judging the inputs whose source run touched one of these hazards.
void trial_leave_undefined(Trial *trial, Hazards hazards);
// Counts one run of a pass. An unknown name counts in the total only.
void trial_count_pass(Trial *trial, Word name, PassEffect effect);
void trial_count_event(Trial *trial, Event event);

#endif
