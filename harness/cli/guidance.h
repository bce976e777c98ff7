// The option --coverage of the commands that run a campaign.
#ifndef CLI_GUIDANCE_H
#define CLI_GUIDANCE_H

#include "harness/cli/cli.h"

extern const Option option_coverage;

typedef enum CoverageMode { COVERAGE_OFF, COVERAGE_MEASURE, COVERAGE_GUIDE } CoverageMode;

// Starts to measure the target's coverage, unless the mode comes out as COVERAGE_OFF.
bool guidance_start_measuring(Args *args, Target *target, CoverageMode *mode, Diag *diag);
// The options that decide which programs and pipelines a campaign may test, and on what.
const char *guidance_scope(Args *args, const Target *target);

#endif
