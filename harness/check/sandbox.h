// Tests that survive the code under test. A target that runs in the process gets a child, which
// serves one case after another until it dies. Cases travel as text, as findings are stored.
#ifndef CHECK_SANDBOX_H
#define CHECK_SANDBOX_H

#include "harness/check/check.h"

// What one isolated test gave.
typedef struct TestResult {
  Failure failure;
  Evidence evidence;
  TestPhase phase; // how far it came
  uint32_t step;   // the pass that ran last
  RewriteBudget budget;
  uint64_t source_fuel;
  bool has_defined_input;
  double seconds; // by the clock
} TestResult;

typedef struct TestRequest {
  bool wants_evidence;
  // May be NULL. It runs in the child, on the transformed case, after a failure in the back end.
  void (*blame_backend)(Checker *checker, const Case *c, Failure *failure);
} TestRequest;

// The evidence's strings go to `arena`.
void sandbox_test(Checker *checker, const Case *c, TestRequest request, Arena *arena,
                  TestResult *result);
// Without what it expects. NULL if the failure has no input, or `c` is NULL.
const char *failing_input_string(Arena *arena, const Case *c, const Failure *failure);
// Ends the child, so that the next test starts afresh.
void sandbox_restart(Checker *checker);
void sandbox_close(Checker *checker);

#endif
