#include "harness/triage/triage.h"

void triage_reduce(Checker *checker, const Case *c, const Failure *failure,
                   const ReduceLimits *limits, Arena *arena, Finding *finding) {
  (void)limits;
  *finding =
      (Finding){.reduced = case_copy(arena, c), .ops = module_size(c->module), .failure = *failure};
  Failure again;
  finding->reproduced = check_isolated(checker, c, arena, &again, &finding->evidence);
}
