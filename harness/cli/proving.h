// The options that `prove` and `fuzz --prove` share.
#ifndef CLI_PROVING_H
#define CLI_PROVING_H

#include "harness/cli/cli.h"
#include "harness/prove/prover.h"

extern const Option option_prove, option_bound, option_timeout;
#define PROVING_OPTIONS &option_prove, &option_bound, &option_timeout

// Reads --bound and --timeout, and loads the solver. NULL if it cannot.
Prover *proving_open(Args *args, double default_seconds, Diag *diag);
// With --prove, makes the checker prove each test, and the recipe's programs small enough for that.
bool proving_switch_on(Args *args, Checker *checker, Recipe *recipe, Diag *diag);

#endif
