// The settings of a fuzz entry and its mutator. An engine owns their command line, so they come
// from the environment.
#ifndef ENGINES_SETTINGS_H
#define ENGINES_SETTINGS_H

#include "harness/mutate/mutate.h"

#define PLUGINS_VARIABLE "PASSFUZZ_PLUGINS" // libraries, with ':' between them
#define PASSES_VARIABLE "PASSFUZZ_PASSES"   // as --passes
#define POOL_VARIABLE "PASSFUZZ_POOL"       // as --pool
#define TARGET_VARIABLE "PASSFUZZ_TARGET"   // as --target
#define TOOL_VARIABLE "PASSFUZZ_TOOL"       // as --tool
// A folder. If it is set, the entry writes failing cases there and goes on, and keeps its Stats in
// the file COUNTS_FILE there. If not, it aborts on a failure, as engines expect.
#define OUTBOX_VARIABLE "PASSFUZZ_OUTBOX"
#define COUNTS_FILE ".counts"

enum {
  ENGINE_MOST_OPS = 2 * DEFAULT_PROGRAM_SIZE,
  // A mutant costs more than a fresh program, and is mostly what has been tested already.
  ENGINE_FRESH_PERCENT = 90,
  ENGINE_MOST_BYTES = 32 << 10,
};

typedef struct EngineSettings {
  Target target;
  Recipe recipe;
  Mutator mutator;
  Arena arena, scratch;
} EngineSettings;

// Ends the process with a message if the settings are wrong. AFL++ loads the mutator into its own
// process, which cannot load instrumented plugins and needs only the names of their passes.
void engine_settings_read(EngineSettings *settings, bool load_plugins);

#endif
