// What the commands that read a database share.
#ifndef CLI_STORED_H
#define CLI_STORED_H

#include "harness/cli/cli.h"
#include "harness/store/findings.h"

// Writes its result to `out`, and returns the exit status.
typedef int FindingAction(Args *args, Store *store, json_t *finding, Text *out, Diag *diag);
// Looks up the finding that the first operand names, and acts on it.
int stored_act(Args *args, StoreMode mode, FindingAction *action, Diag *diag);
// Opens the finding's target. Only its name comes from the database: tools, plugins and filters
// come from the command line.
Checker *stored_checker(Args *args, const json_t *finding, Diag *diag);
// Says why the finding cannot be run, and how its campaign was set up. Returns EXIT_USAGE.
int stored_cannot_run(Args *args, const Store *store, const json_t *finding, Diag *diag);

extern const Option option_trusted_passes;

#endif
