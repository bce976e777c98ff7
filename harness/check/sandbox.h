// Tests that survive the code under test. A target that runs in the process gets a child, which
// serves one case after another until it dies. Cases travel as text, as findings are stored.
#ifndef CHECK_SANDBOX_H
#define CHECK_SANDBOX_H

#include "harness/check/check.h"

// What one isolated test gave.
typedef struct Probe {
  Failure failure;
  Evidence evidence;
  TestPhase phase; // how far it came
  uint32_t step;   // the pass that ran last
  Fuel fuel;
  uint64_t source_fuel;
} Probe;

typedef enum ProbeKind {
  PROBE_TEST,
  PROBE_EVIDENCE,      // also fills Probe.evidence
  PROBE_BACKEND_BLAME, // also names the guilty stage, if the failure is in the back end
} ProbeKind;

// The evidence's strings go to `arena`.
void sandbox_probe(Checker *checker, const Case *c, ProbeKind kind, Arena *arena, Probe *probe);
// Ends the child, so that the next test starts afresh.
void sandbox_restart(Checker *checker);
void sandbox_close(Checker *checker);

#endif
