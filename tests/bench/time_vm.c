// time_vm PROGRAMS LANES runs that many generated programs, each on so many different inputs. It
// prints the CPU microseconds that one takes on average in the oracle, in lowering and in the VM.
#include "harness/gen/gen.h"
#include "oracle/compare.h"
#include "oracle/oracle.h"
#include "src/lower/lower.h"
#include "src/support/clock.h"
#include "src/vm/vm.h"

#include <stdio.h>
#include <stdlib.h>

enum { FUEL = 1 << 24 };
enum { ORACLE, LOWERING, VM, PART_COUNT };

// Tells whether the two engines agree.
static bool time_case(Arena *arena, Arena *scratch, const Case *c, double *seconds) {
  uint32_t count = c->inputs.count;
  Outcome *expected = ARENA_ARRAY(arena, Outcome, count);
  Outcome *actual = ARENA_ARRAY(arena, Outcome, count);
  StackFlaw flaw;
  double marks[PART_COUNT + 1] = {clock_cpu_seconds()};
  // The oracle is timed at its best: it uses the same memory for each input.
  Oracle *oracle = oracle_new(arena, c->module);
  for (uint32_t i = 0; i < count; i++) {
    ArenaMark mark = arena_mark(arena);
    oracle_run(oracle, &c->inputs.at[i], &(OracleOptions){.fuel = FUEL}, &expected[i]);
    arena_release(arena, mark);
  }
  marks[LOWERING] = clock_cpu_seconds();
  const StackProgram *p = lower(arena, scratch, c->module, STAGES_ALL, NULL, &flaw);
  if (flaw.rule)
    return false;
  marks[VM] = clock_cpu_seconds();
  vm_run(arena, scratch, p, &(VmOptions){.fuel = FUEL}, c->inputs.at, count, actual);
  marks[PART_COUNT] = clock_cpu_seconds();
  for (uint32_t part = 0; part < PART_COUNT; part++)
    seconds[part] += marks[part + 1] - marks[part];
  for (uint32_t i = 0; i < count; i++) {
    oracle_run(oracle, &c->inputs.at[i], &(OracleOptions){.fuel = FUEL}, &expected[i]);
    if (outcomes_compare(scratch, &expected[i], &actual[i], NULL))
      return false;
  }
  return true;
}

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  uint64_t programs = strtoull(argv[1], NULL, 10);
  const GenOptions options = {.profile = &(Profile){.avoided = 0},
                              .size = DEFAULT_PROGRAM_SIZE,
                              .input_count = (uint32_t)strtoul(argv[2], NULL, 10)};
  Arena arena = {0}, scratch = {0};
  double seconds[PART_COUNT] = {0};
  for (uint64_t seed = 0; seed < programs; seed++) {
    arena_reset(&arena);
    Case c = gen_case(&arena, &scratch, seed, &options);
    if (!time_case(&arena, &scratch, &c, seconds)) {
      fprintf(stderr, "the VM and the oracle disagree on seed %llu\n", (unsigned long long)seed);
      return 1;
    }
  }
  for (uint32_t part = 0; part < PART_COUNT; part++)
    printf("%.2f\n", seconds[part] * 1e6 / (double)programs);
  return 0;
}
