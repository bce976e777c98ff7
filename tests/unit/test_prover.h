// One solver for a group of tests.
#ifndef TESTS_TEST_PROVER_H
#define TESTS_TEST_PROVER_H

#include "harness/prove/prover.h"

extern Prover test_prover;

int fixture_open_prover(void **state);
int fixture_close_prover(void **state);

#endif
