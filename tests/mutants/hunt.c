// hunt SEED PROGRAMS MUTANTS: is linked with sources that hold so many mutants, each behind a
// switch.
//
// It tests the programs of `fuzz --seed SEED` once with no mutant, and notes which mutants each one
// meets. Then it tests each mutant on those programs alone, up to its first failure. It prints the
// CPU-seconds of the first round, and then a line of JSON for each mutant.
#include "harness/campaign/usage.h"
#include "harness/check/check.h"
#include "harness/recipe/recipe.h"
#include "tests/mutants/switch.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { HANG_MICROSECONDS = 500000 }; // thousands of times what a program takes

typedef struct Hunt {
  Target target;
  Recipe recipe;
  Checker checker;
  Arena arena, scratch;
  uint64_t first_seed;
  uint32_t program_count, mutant_count;
  bool *meetings; // for each program, for each mutant
} Hunt;

// What a mutant's process leaves behind, however it ends.
typedef struct Fate {
  uint32_t program;
  FailureKind kind;
} Fate;

static unsigned active = UINT32_MAX;
static bool *met;

bool mutant_acts(unsigned number) {
  met[number] = true;
  return number == active;
}

static bool *meetings_of(const Hunt *h, uint32_t program) {
  return h->meetings + (size_t)program * h->mutant_count;
}

static FailureKind test_program(Hunt *h, uint32_t program) {
  arena_reset(&h->arena);
  Case c = recipe_case(&h->recipe, &h->arena, &h->scratch, h->first_seed + program);
  Trial trial = {.c = &c};
  check_batch(&h->checker, &trial, 1);
  return trial.failure.kind;
}

static void test_mutant(Hunt *h, Fate *fate) {
  prctl(PR_SET_DUMPABLE, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  close(STDERR_FILENO);
  for (; fate->program < h->program_count; fate->program++) {
    if (!meetings_of(h, fate->program)[active])
      continue;
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_usec = HANG_MICROSECONDS}, NULL);
    if ((fate->kind = test_program(h, fate->program)))
      return;
  }
}

static bool report_mutant(Hunt *h, uint32_t mutant, Fate *fate) {
  *fate = (Fate){0};
  fflush(stdout);
  pid_t child = fork();
  if (!child) {
    active = mutant;
    test_mutant(h, fate);
    _exit(0);
  }
  int status;
  if (child < 0 || waitpid(child, &status, 0) != child)
    return false;
  if (status)
    fate->kind =
        WIFSIGNALED(status) && WTERMSIG(status) == SIGVTALRM ? FAILURE_HANG : FAILURE_CRASH;
  uint32_t meetings = 0;
  for (uint32_t program = 0; program < h->program_count; program++)
    meetings += meetings_of(h, program)[mutant];
  printf("{\"meetings\": %u, \"programs\": %u, \"failure\": \"%s\"}\n", meetings,
         fate->program + (fate->kind != FAILURE_NONE),
         fate->kind ? failure_kind_name(fate->kind) : "");
  return true;
}

static bool hunt(Hunt *h, Diag *diag) {
  bool *spare = met = calloc(h->mutant_count + 1, sizeof(bool));
  h->meetings = calloc((size_t)h->program_count * h->mutant_count + 1, sizeof(bool));
  Fate *fate = mmap(NULL, sizeof *fate, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (!met || !h->meetings || fate == MAP_FAILED)
    return diag_fail(diag, "there is too little memory");
  if (!target_open(&h->target, &(TargetOptions){0}, diag) ||
      !recipe_init(&h->recipe, &h->target, NULL, NULL, NULL, 0, diag) ||
      !checker_init(&h->checker, &h->target, diag))
    return false;
  h->checker.settings.mode = CHECK_SAMPLED;
  for (uint32_t program = 0; program < h->program_count; program++) {
    met = meetings_of(h, program);
    if (test_program(h, program))
      return diag_fail(diag, "program %u fails without any mutant", program + 1);
  }
  met = spare;
  printf("%f\n", usage_own_cpu_seconds());
  for (uint32_t mutant = 0; mutant < h->mutant_count; mutant++)
    if (!report_mutant(h, mutant, fate))
      return diag_fail(diag, "cannot start a process");
  return true;
}

int main(int argc, char **argv) {
  static Hunt h;
  if (argc != 4) {
    fputs("usage: hunt SEED PROGRAMS MUTANTS\n", stderr);
    return 2;
  }
  h.first_seed = rng_seeded(strtoull(argv[1], NULL, 10)).state >> 12;
  h.program_count = strtoul(argv[2], NULL, 10);
  h.mutant_count = strtoul(argv[3], NULL, 10);
  Diag diag;
  if (hunt(&h, &diag))
    return 0;
  fprintf(stderr, "hunt: %s\n", diag.message);
  return 2;
}
