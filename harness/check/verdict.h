// From what was tested to an exit status. Every command that judges asks here, so that none can
// report success without evidence.
#ifndef CHECK_VERDICT_H
#define CHECK_VERDICT_H

#include "harness/check/stats.h"
#include "harness/check/target.h"

enum { EXIT_CLEAN = 0, EXIT_FINDING = 1, EXIT_USAGE = 2, EXIT_UNDECIDED = 3 };

// A zeroed one is clean.
typedef struct Verdict {
  int status;
  char reason[512]; // for EXIT_UNDECIDED
} Verdict;

Verdict verdict_undecided(const char *format, ...) PRINTF_LIKE(1, 2);
// The graver of the two, or else the first: an error, then a finding, then a lack of evidence.
Verdict verdict_join(Verdict first, Verdict second);
// A finding needs no further evidence, so with any, it is the verdict.
Verdict verdict_with_findings(Verdict evidence, uint64_t findings);

// These tell whether tests that found nothing would be a success.
// Half of all the inputs or functions must be judged. `noun` is singular.
Verdict verdict_of_share(uint64_t judged, uint64_t all, const char *noun);
// One case needs an input that was judged.
Verdict verdict_of_case(const Stats *stats);
// Cases that a user named each need that, and half of all their inputs must be judged.
Verdict verdict_of_cases(const Stats *stats);
// A campaign must judge half of its inputs, and a pass that the user named must change a program.
Verdict verdict_of_campaign(const Stats *stats, const Target *target);
// A case that once failed in the compiler, before any input ran, must now get through it. Its
// inputs need not be defined.
Verdict verdict_of_compiling(const Stats *stats);

// Whether the item at this index of the registry is one that a campaign was set up to test.
bool campaign_includes(const Target *target, uint32_t index);

#endif
