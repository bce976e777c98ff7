// --baseline, for the commands that look for failures.
#ifndef CLI_BASELINE_H
#define CLI_BASELINE_H

#include "harness/cli/cli.h"

extern const Option option_baseline;

// If the option is given, opens that build of the checker's compiler. It is closed when the command
// ends.
bool cli_open_baseline(Args *args, Checker *checker, Diag *diag);

#endif
