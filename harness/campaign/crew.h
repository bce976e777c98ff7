// The worker processes of a campaign. Each leads a process group, so that Ctrl-C reaches neither
// it nor the compiler that it drives, whose death would look like a finding.
#ifndef CAMPAIGN_CREW_H
#define CAMPAIGN_CREW_H

#include "harness/campaign/usage.h"
#include "harness/campaign/worker.h"

#include <poll.h>

typedef struct Member {
  pid_t pid; // 0 if it does not run
  Watch *watch;
  bool dismissed; // killed on purpose, so its death is no finding
} Member;

typedef struct Crew {
  const Plan *plan;
  Shared *shared;
  uint32_t running;
  Member members[MAX_JOBS];
  // The socket of each member, then the signals: SIGCHLD, and those that stop a campaign.
  struct pollfd events[MAX_JOBS + 1];
  sigset_t earlier_mask;
  Children strangers; // those that this process had before the campaign
  // A batch system signals every process of a job, so from then on no death is a finding.
  bool interrupted;
} Crew;

// Close the crew even if this fails.
bool crew_open(Crew *crew, const Plan *plan, Diag *diag);
void crew_close(Crew *crew);

void crew_dismiss(Crew *crew, uint32_t index);
// Replaces the workers that have died.
bool crew_reap(Crew *crew, Diag *diag);
// Takes the signals that have come, and returns how many asked to stop.
uint32_t crew_take_signals(Crew *crew);

// Of the whole campaign so far, with every process that it has started.
double crew_cpu_seconds(const Crew *crew);
uint64_t crew_largest_bytes(const Crew *crew);

#endif
