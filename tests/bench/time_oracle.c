// Prints the CPU microseconds that preparing a generated program and running it on its inputs take,
// with no hazard watched and with all, and those of comparing the outcomes.
#include "harness/gen/gen.h"
#include "oracle/compare.h"
#include "oracle/oracle.h"
#include "src/support/clock.h"

#include <stdio.h>

// Each program is met once, as in a campaign, so the processor cannot learn its branches.
enum { BATCH = 8, BATCHES = 1500 };

int main(void) {
  Arena arena = {0}, scratch = {0};
  const GenOptions options = {.profile = &(Profile){.avoided = 0},
                              .size = DEFAULT_PROGRAM_SIZE,
                              .input_count = DEFAULT_INPUT_COUNT};
  double seconds[3] = {0};
  for (uint32_t batch = 0; batch < 2 * BATCHES; batch++) {
    Case cases[BATCH];
    Outcome outcomes[BATCH][DEFAULT_INPUT_COUNT];
    arena_reset(&arena);
    for (uint32_t i = 0; i < BATCH; i++)
      cases[i] = gen_case(&arena, &scratch, batch / 2 * BATCH + i, &options);
    double start = clock_cpu_seconds();
    for (uint32_t i = 0; i < BATCH; i++) {
      Oracle *oracle = oracle_new(&arena, cases[i].module);
      for (uint32_t k = 0; k < cases[i].inputs.count; k++)
        oracle_run(oracle, &cases[i].inputs.at[k],
                   &(OracleOptions){.fuel = 1 << 20, .watched = batch % 2 ? HAZARDS_ALL : 0},
                   &outcomes[i][k]);
    }
    double ran = clock_cpu_seconds();
    for (uint32_t i = 0; i < BATCH; i++)
      for (uint32_t k = 0; k < cases[i].inputs.count; k++)
        outcomes_compare(&scratch, &outcomes[i][k], &outcomes[i][k], NULL);
    seconds[batch % 2] += ran - start;
    seconds[2] += (clock_cpu_seconds() - ran) / 2;
  }
  for (uint32_t i = 0; i < COUNT_OF(seconds); i++)
    printf("%.2f\n", seconds[i] * 1e6 / (BATCH * BATCHES));
  return 0;
}
