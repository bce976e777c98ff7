// The work of `check`. Each test gives one record, a JSON object with these members:
//   place, file, function, line   where it is; a .pir case has only the first two
//   model                         the file of --model, if the test is of that
//   passes                        its pipeline
//   judged                        whether an input was judged, or it failed
//   unchanged                     it needed no run, since the passes left it as it was
//   finding, text                 a failure, as --json and as people get it
//   reason, detail, cause         why it was not judged: in short, by its inputs, and in full
//   slip                          whether the user is at fault for that
//   error                         why a whole file cannot be read
#ifndef CLI_CHECKING_H
#define CLI_CHECKING_H

#include "harness/campaign/progress.h"
#include "harness/cli/cli.h"

typedef struct Checking {
  Args *args;
  Checker *checker;
  const char *against; // may be NULL
  Stats *stats;        // of the .pir cases, and of the functions that were judged
  void (*take)(void *context, json_t *record); // takes it over
  void *context;
} Checking;

void checking_case_file(const Checking *checking, const char *path);
// The whole of the user's model, under one pipeline.
void checking_model(const Checking *checking, const char *path, const Case *c);

// Some of the parts of a file in the target's own language.
typedef struct Slice {
  const char *path;
  size_t from, to;
} Slice;

// Where a process is in its slice, for whoever must go on after its death.
typedef struct SliceProgress {
  uint32_t next_test;
  bool is_testing;
  uint32_t line;
  char function[128];
} SliceProgress;

// Starts at progress->next_test.
void checking_slice(const Checking *checking, const Slice *slice, SliceProgress *progress);
// The record of a process that died in passfuzz's own code.
json_t *checking_record_of_death(Arena *arena, const Slice *slice, const SliceProgress *progress,
                                 const Failure *failure);

// Checks the slices in up to `jobs` processes. The records are taken in the order of the slices.
// `tick` is called now and then, with the counts that have not reached `stats` yet.
bool checking_in_parallel(const Checking *checking, const Slice *slices, uint32_t count,
                          uint32_t jobs, void (*tick)(void *context, Tick pending), Diag *diag);

#endif
