// What a worker and its supervisor share. A test costs no system call: work is claimed, and counts
// are kept, in shared memory. Only hits pass through the worker's socket.
#ifndef CAMPAIGN_WORKER_H
#define CAMPAIGN_WORKER_H

#include "harness/campaign/campaign.h"
#include "harness/campaign/seen_bugs.h"
#include "harness/store/findings.h"

#include <signal.h>

typedef enum Phase {
  PHASE_STARTING,
  PHASE_GENERATING,
  PHASE_TESTING,
  PHASE_RETESTING, // testing a failing case again without the pass of a seen bug
  PHASE_TRIAGE,
  PHASE_DONE,
} Phase;

// How a new worker is to report the failure that ended the one before it.
typedef enum DeathReport {
  REPORT_NONE,
  REPORT_FAILURE,      // like any other
  REPORT_UNEXPLAINED,  // with no regard to seen bugs
  REPORT_UNTRIAGED,    // as it is: triage itself failed, or has no failing case to work on
  REPORT_WITHOUT_CASE, // by its seed alone, since the generator failed
} DeathReport;

// One worker's state, which outlives the process so that the next can go on from it.
typedef struct WorkerSlot {
  _Alignas(128) volatile Phase phase;
  volatile uint64_t seed;      // the case in hand, or the first of those
  volatile uint64_t next, end; // the seeds of its batch that are still to be tested
  volatile uint32_t in_hand;
  volatile bool one_by_one; // a batch killed a worker, and the guilty case is sought
  volatile bool unsolved;   // and has not been found
  volatile bool counted;    // the rest of the batch is in `stats` already
  DeathReport report;
  Failure failure;
  double test_started, triage_seconds;
  Stats stats;
} WorkerSlot;

typedef struct Shared {
  double started;
  volatile sig_atomic_t stop_testing, stop_triage;
  _Atomic uint64_t lost_microseconds; // to tests that hung, or that ended another compiler
  _Alignas(128) _Atomic uint64_t batches_claimed, programs_skipped;
  _Alignas(128) SeenBugs seen;
  WorkerSlot slots[];
} Shared;

// The body of a forked worker; `plan->checker` has the watch that it was forked with.
void worker_run(const Plan *plan, Shared *shared, WorkerSlot *slot, int socket);
// In the supervisor: prepares the slot for the successor of a worker that died.
void worker_note_death(WorkerSlot *slot, const Failure *death);

bool hit_send(int socket, const Hit *hit);
bool hit_receive(int socket, Arena *arena, Hit *hit);

#endif
