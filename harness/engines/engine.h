// Starting libFuzzer or AFL++ on a fuzz entry, and the folders that it works in.
#ifndef ENGINES_ENGINE_H
#define ENGINES_ENGINE_H

#include "harness/recipe/recipe.h"
#include "src/support/file.h"

#include <sys/types.h>

typedef struct Engine {
  bool is_afl;
  const char *entry;        // the instrumented program
  const char *mutator;      // the library for AFL++
  const char *corpus;       // kept from run to run
  const char *const *seeds; // files
  uint32_t seed_count;
  const Recipe *recipe;
  double seconds;
  uint64_t seed;
  Arena *arena;
  // Set by the functions below:
  const char *folder, *outbox, *log;
  Map known;  // the hashes of the seeds and of the corpus
  pid_t pid;  // 0 once it has ended
  bool forks; // libFuzzer has been started again, with -fork
} Engine;

// Makes a temporary folder, and gathers the seeds there.
bool engine_prepare(Engine *engine, Diag *diag);
// Those files. The caller may delete some before the start.
PathVec engine_seeds(const Engine *engine);
bool engine_start(Engine *engine, Diag *diag);
// Fails if the engine has ended for good.
bool engine_keep_running(Engine *engine, Diag *diag);
// The files that may hold failing cases, so far.
PathVec engine_artifacts(const Engine *engine, Arena *arena);
void engine_stop(Engine *engine);
// Adds what the engine grew to the corpus.
bool engine_keep_corpus(Engine *engine, Diag *diag);
void engine_remove_folder(const Engine *engine);

#endif
