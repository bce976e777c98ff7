#include "tests/unit/test_prover.h"

#include "tests/unit/fixture.h"

Prover test_prover;

int fixture_open_prover(void **state) {
  (void)state;
  Diag diag;
  if (!prover_open(&test_prover, 0, 0, &test_arena, &diag))
    fail_msg("%s", diag.message);
  return 0;
}

int fixture_close_prover(void **state) {
  (void)state;
  prover_close(&test_prover);
  return 0;
}
