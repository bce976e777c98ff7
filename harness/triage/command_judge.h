// Reduction with a user's command as the judge.
#ifndef TRIAGE_COMMAND_JUDGE_H
#define TRIAGE_COMMAND_JUDGE_H

#include "harness/check/check.h"
#include "harness/reduce/reduce.h"

typedef struct CommandJudge {
  const char *command; // shell text; the file's name is added unless it mentions $1
  double seconds;      // for one run; 0 to go by the first
  Checker *exporter;   // if not NULL, the command gets files in the language of its target
} CommandJudge;

// Fails at once if the command cannot start, or finds the case itself uninteresting.
bool command_judge_reduce(const CommandJudge *judge, Arena *arena, const Case *c,
                          const ReduceLimits *limits, Case *reduced, uint64_t *tries, Diag *diag);

#endif
