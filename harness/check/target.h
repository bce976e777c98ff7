// A compiler under test. The generator, reducer, blame and store know it through this alone.
#ifndef CHECK_TARGET_H
#define CHECK_TARGET_H

#include "harness/check/failure.h"
#include "harness/check/import.h"
#include "harness/gen/profile.h"
#include "harness/reduce/reduce.h"
#include "src/ir/case.h"
#include "src/passes/pipeline.h"

typedef struct Checker Checker;
typedef struct Trial Trial;
typedef struct Target Target;

// All of this comes from the command line, never from a file or a database.
typedef struct TargetOptions {
  const char *name;          // NULL for "builtin"
  const char *tool;          // NULL for the default
  const char *passes, *pool; // as the command line gives them, or NULL
  const char *reference;     // the passes that lower what the reader does not know, or NULL
  bool trusts_files;         // a file may name any pass
  const char *const *plugins, *const *filters; // LIB.so; NAME=CMD
  uint32_t plugin_count, filter_count;
  const Target *reader; // for a baseline: the target that has read the user's files
  // The user's own text is to be reduced. What cannot be read of it gives a case that is only
  // compiled.
  bool reduces_text;
  bool offline; // only for listing and exporting: do not look for the tool
} TargetOptions;

// The language of another compiler. Several targets may share one.
typedef struct TargetLanguage {
  const char *suffix; // of its files, such as ".mlir"
  // Refuses a user's program that the language cannot express, and names the op.
  bool (*accepts)(const Target *target, const Case *c, Diag *diag);
  // Writes a stand-alone file for the compiler's own users. `failure` may be NULL.
  bool (*export_case)(Checker *checker, const Case *c, const Failure *failure, Text *out,
                      Diag *diag);
  // Reads a user's file. NULL if passfuzz cannot read the language.
  bool (*import)(Target *target, Arena *arena, const ImportRequest *request, ImportedFile *file,
                 Diag *diag);
  const char *import_suffix; // NULL if it is `suffix`
  bool only_runs;            // the compiler gives no program back
  // reduce_case for the text that an imported case was read from, and the number of ops in that
  // text. Both or neither are NULL.
  Case (*reduce)(Target *target, Arena *arena, const Case *c, const Judge *judge,
                 const ReduceLimits *limits, uint64_t *tries);
  uint32_t (*count_ops)(const Target *target, const Case *c);
  // For campaigns on users' own text; both or neither are NULL. `mutate` replaces each imported
  // case by a mutant that has a `source`, and those last until its next call. `read_source` makes
  // the program of a parsed case anew from its `source`.
  void (*mutate)(Target *target, Rng *rng, Case *cases, uint32_t count);
  bool (*read_source)(Target *target, Arena *arena, Case *c, Diag *diag);
} TargetLanguage;

static inline const char *language_import_suffix(const TargetLanguage *language) {
  return language->import_suffix ? language->import_suffix : language->suffix;
}

typedef struct TargetClass {
  const char *name, *summary;
  const TargetLanguage *language; // NULL if the compiler works on our IR
  const char *usual_passes;       // the pipeline of a user's case that names none; may be NULL
  bool needs_sandbox;   // a crash or hang of the compiler is one of the process that calls `run`
  bool traces_passes;   // the Watch follows its passes and rewrites, so blame can name each
  bool pipeline_is_set; // its items have no order, so `blame` alone finds the guilty one

  // Checks the tool and fills the Target. A target is opened once and then used in forked workers
  // too, so each process starts its own helper processes when it first needs them.
  bool (*open)(Target *target, const TargetOptions *options, Diag *diag);
  // Turns the forms that users write into a flat list. NULL for unknown passes and bad options.
  const char *(*read_pipeline)(Target *target, Arena *arena, const char *passes, Diag *diag);
  // Compiles and runs trials, which share a pipeline unless it mixes them, and reports through the
  // trial_* functions and failure_set.
  void (*run)(Target *target, Trial **trials, uint32_t count);

  // The rest may be NULL.
  void (*close)(Target *target);
  // A random pipeline from the pool, where a plain list of its passes will not do.
  void (*draw_pipeline)(const Target *target, Rng *rng, const WordVec *pool, Text *out);
  // Switches off what these passes would only decline, and favours what they look for.
  void (*restrict_profile)(const Target *target, const char *passes, Profile *profile);
  // Runs the oracle on the source for each input, in place of trial_run_source alone.
  void (*run_source)(Trial *trial);
  // Names the guilty pass where dropping passes from the pipeline cannot, and may refine the
  // signature. `reduced` tells whether the case has been through the reducer.
  void (*blame)(Checker *checker, const Case *c, bool reduced, Failure *failure);
  // Measures the compiler's coverage from now on: sets Target.coverage, and each Trial.new_code.
  bool (*cover)(Target *target, Diag *diag);
} TargetClass;

struct Target {
  const TargetClass *class;
  TargetOptions options;
  Arena arena;         // lives as long as the target
  const char *version; // of the compiler
  Profile profile;     // its `avoided` are the hazards that the target does not define
  Hazards forbidden;   // those that are undefined behaviour, which no pass may bring about
  uint32_t
      fuel_multiple; // an output may take so many times the steps of its source; 0 for the usual
  Registry registry; // the passes that are listed and counted
  const char *default_pool; // NULL for the whole registry
  const char *named_passes; // a campaign's --passes or --pool as read_pipeline gives it, or NULL
  uint32_t batch_size;      // the programs that share a pipeline and one call of `run`
  bool mixes_pipelines;     // they need not share it
  uint32_t program_size, input_count; // the generator's defaults
  double hang_seconds;
  struct Coverage *coverage; // NULL unless it is being measured
  void *state;
};

// Normalizes and checks a pipeline. NULL if the target refuses it.
const char *target_pipeline(Target *target, Arena *arena, const char *passes, Diag *diag);
// The hazards that the target, or one of these passes, may leave undefined.
Hazards target_hazards(const Target *target, Arena *scratch, const char *passes);
// Refuses a user's program that the target cannot express, and names the op.
bool target_accepts(const Target *target, const Case *c, Diag *diag);
// For a case that has just been parsed. Does nothing unless it has a `source`.
bool target_read_source(Target *target, Arena *arena, Case *c, Diag *diag);
// reduce_case, on the user's own text if the case has a `source` or that is asked for. `target` may
// be NULL.
Case target_reduce(Target *target, Arena *arena, const Case *c, const Judge *judge,
                   const ReduceLimits *limits, uint64_t *tries);
// Whether passfuzz can read files of the target's own language.
bool target_imports(const Target *target);

// The name of the pass in an item such as `cse{option}` or `func.func(cse)`.
Word target_item_name(Word item);
// The name of the first item with this role, or NULL.
const char *target_item_with_role(const Target *target, PassRole role);
// A pipeline under which a failure of `culprit` probably shows too, and in less time.
const char *target_quicker_pipeline(const Target *target, Arena *arena, const char *passes,
                                    const char *culprit);
// The pipeline with all that it runs but this pass. NULL if the target has no such pass.
const char *target_pipeline_without(const Target *target, Arena *arena, const char *passes,
                                    const char *name);

#endif
