// A compiler under test. The generator, reducer, blame and store know it through this alone.
#ifndef CHECK_TARGET_H
#define CHECK_TARGET_H

#include "harness/check/failure.h"
#include "harness/gen/profile.h"
#include "src/ir/case.h"
#include "src/passes/pipeline.h"

typedef struct Checker Checker;
typedef struct Trial Trial;
typedef struct Target Target;

// All of this comes from the command line, never from a file or a database.
typedef struct TargetOptions {
  const char *name;                            // NULL for "builtin"
  const char *tool;                            // NULL for the default
  const char *passes, *pool;                   // as the command line gives them, or NULL
  const char *const *plugins, *const *filters; // LIB.so; NAME=CMD
  uint32_t plugin_count, filter_count;
  bool offline; // only for listing and exporting: do not look for the tool
} TargetOptions;

// The members marked optional may be NULL.
typedef struct TargetClass {
  const char *name, *summary;
  // Checks the tool and fills the Target. A target is opened once and then used in forked workers
  // too, so each process starts its own helper processes when it first needs them.
  bool (*open)(Target *target, const TargetOptions *options, Diag *diag);
  void (*close)(Target *target); // optional
  // Optional: turns the forms that users write into a flat list, before check_pipeline sees it.
  const char *(*normalize_pipeline)(Target *target, Arena *arena, const char *passes);
  // Refuses unknown passes and bad options, before any test runs.
  bool (*check_pipeline)(Target *target, const char *passes, Diag *diag);
  // Optional: a random pipeline from the pool, where a plain list of its passes will not do.
  void (*draw_pipeline)(const Target *target, Rng *rng, const WordVec *pool, Text *out);
  // Optional: switches off what these passes would only decline.
  void (*restrict_profile)(const Target *target, const char *passes, Profile *profile);
  // Optional: refuses a user's program that the target cannot express, and names the op.
  bool (*accepts)(const Target *target, const Case *c, Diag *diag);
  // Compiles and runs trials that share a pipeline, and reports through the trial_* functions and
  // failure_set. Unless `in_process`, it survives the compiler's crashes and hangs.
  void (*run)(Target *target, Trial **trials, uint32_t count);
  // Optional: runs the oracle on the source for each input, in place of trial_run_source alone.
  void (*run_source)(Trial *trial);
  // Optional: names the guilty pass where dropping passes from the pipeline cannot, and may refine
  // the signature. `reduced` tells whether the case has been through the reducer.
  void (*blame)(Checker *checker, const Case *c, bool reduced, Failure *failure);
  // Optional: a pipeline under which a blamed failure probably shows too, and in less time.
  const char *(*quicker_pipeline)(const Target *target, Arena *arena, const char *passes,
                                  const Failure *failure);
  // Optional: whether a failure goes away without the pass that `other` is blamed on. If so, a
  // reduction from the one to the other has stayed with one bug.
  bool (*needs_culprit)(Checker *checker, const Case *c, const Failure *failure,
                        const Failure *other);
  const char *usual_passes; // optional: the pipeline of a user's case that names none
  // Optional: an item that reduction leaves in a pipeline, and one that it drops last of all.
  const char *kept_item, *quick_item;
  // Optional: a stand-alone file for the compiler's own users. `failure` may be NULL.
  bool (*export_case)(Checker *checker, const Case *c, const Failure *failure, Text *out,
                      Diag *diag);
  const char *export_suffix; // such as ".mlir"
  // Optional: reads a user's file in the target's own language, whose name has export_suffix.
  bool (*import_case)(Target *target, Arena *arena, const char *path, Case *c, Diag *diag);
  bool in_process;
  bool pipeline_is_set; // its items have no order, so `blame` alone finds the guilty one
} TargetClass;

struct Target {
  const TargetClass *class;
  TargetOptions options;
  Arena arena;              // lives as long as the target
  const char *version;      // of the compiler
  Profile profile;          // its `avoided` are the hazards that the target does not define
  Registry registry;        // the passes that are listed and counted
  const char *default_pool; // NULL for the whole registry
  uint32_t batch_size;      // the programs that share a pipeline and one call of `run`
  uint32_t program_size, input_count; // the generator's defaults
  double hang_seconds;
  void *state;
};

// Normalizes and checks a pipeline. NULL if the target refuses it.
const char *target_pipeline(Target *target, Arena *arena, const char *passes, Diag *diag);
// The hazards that the target, or one of these passes, may leave undefined.
Hazards target_hazards(const Target *target, Arena *scratch, const char *passes);

#endif
