// The state of the MLIR target, and how its parts fit together.
#ifndef MLIR_MLIR_H
#define MLIR_MLIR_H

#include "harness/process/fork_server.h"
#include "harness/process/process.h"
#include "harness/targets/mlir/files/lit.h"
#include "harness/targets/survey.h"
#include "harness/targets/targets.h"

// A function of a user's file. While a case is the very program that was read from it, the tool
// gets the user's own text, and not the exporter's.
typedef struct Import {
  uint64_t program_hash;
  uint32_t part, first_part; // the second is the same for all that were read together
  const char *module;        // its whole part, in which it is public
  const char *alone; // a module without the other functions; NULL if that would be no other test
  const char *entry;
  const char *generic; // what the case was read from
  uint32_t ordinal;    // among the functions of that name in the part
  // For the JIT and for reproducers:
  const char *functions; // it, what it refers to, and the part's transform scripts
  const char *adapter;   // gives the entry the types that the driver passes; NULL if it has them
  ElemSet printed;
  bool may_run;   // it calls nothing that the oracle has not run
  bool is_unread; // its case is an empty program, and the module is only compiled
  // For the reducer:
  bool is_whole;      // a failure of the tool may need all of the module
  bool is_bare;       // its file gets no driver, which could satisfy a user's test by itself
  bool is_batchable;  // it may go to the tool as a nested module, beside others
  const char *custom; // mlir_shown_module as the tool prints it, if that is known
} Import;

// What a pipeline made of a part, for the functions of it that have yet to be judged.
typedef struct SharedOutput {
  uint32_t part;
  const char *module;
  uint64_t pipeline;
  uint32_t next_user;        // the first of the imports that may take it
  Word output;               // `chars` is NULL if the passes failed
  struct MlirSyntax *syntax; // of that, once a function has needed it
} SharedOutput;

// With this, glibc overwrites freed memory, so a pass that uses an erased op crashes every time,
// and not only after certain other programs.
#define MLIR_SPOILED_MEMORY "GLIBC_TUNABLES=glibc.malloc.perturb=165:glibc.malloc.tcache_count=0"

// The pass that runs between the programs of a batch, and the start of what it prints.
#define MLIR_MARKER_PASS "print-op-stats"
#define MLIR_MARKER_LINE "Operations encountered:"

#define MLIR_DUMP_PASS "print-ir"
// Between the chunks of a split input, and of its output.
#define MLIR_SEPARATOR "// -----"

// Folds, and removes dead ops.
#define MLIR_CLEANUP "canonicalize{enable-patterns=none}"
#define MLIR_SCRIPT_PASS "transform-interpreter"
#define MLIR_PRELOAD_PASS "transform-preload-library"

typedef struct Mutants Mutants;

typedef struct Mlir {
  const char *opt;    // NULL if the target is offline and found none
  ForkServer *server; // of that tool
  const char *runner; // NULL if there is no JIT
  ForkServer runner_server;
  const char *runtime;       // the library that programs on the JIT call
  uint32_t major;            // of LLVM's version, or 0
  struct Coverage *coverage; // NULL unless it is being measured
  const char *help;          // the text of its --help, or NULL
  bool has_markers;          // whether it has the pass that batches use to show their progress
  bool has_dumps;            // and the one that prints a module
  bool always_jit;           // also runs on the JIT what the oracle has judged
  bool explains;             // says why any program is not judged in the usual way
  const char *blame_option;  // one more word for each launch, while patterns are blamed; or NULL
  WordVec trusted;           // the pipeline items that the command line gives
  WordVec function_passes;   // found to need the anchor func.func
  Map verdicts;              // whether the error with this signature was the verifier's
  Map taken_pipelines;       // those that the tool has accepted
  Map hangs; // for each pass that has hung in a campaign, how many programs have been slow since
  double hurried_share;  // of the time limit, which a campaign's programs get at first
  double waited_seconds; // for programs past that share, less what the others have made up for
  uint32_t unrest;       // rises when the tool fails, and sinks with each program that it takes
  Survey survey;
  uint32_t changes_seen[MAX_PASSES]; // in stepped jobs, by the index in the registry
  const char *reference;             // anchored; NULL if there is none
  bool trusts_files;
  VEC(Import) imports;
  Mutants *mutants; // NULL until a campaign makes some
  uint32_t part_count;
  VEC(SharedOutput) shared;
  Arena shared_arena;
  Arena work, program; // for one batch, and for one of its programs
} Mlir;

// tool.c
bool mlir_find_tools(Target *target, const TargetOptions *options, Diag *diag);
// The text of the tool's --help, or NULL.
const char *mlir_tool_help(Target *target);

typedef enum OptFlags {
  OPT_GENERIC = 1 << 0,
  OPT_LOCATIONS = 1 << 1,
  OPT_UNVERIFIED = 1 << 2,
  OPT_SPLIT = 1 << 3,
  OPT_USUAL_MEMORY = 1 << 4, // without MLIR_SPOILED_MEMORY, in a launch of its own
  OPT_UNREGISTERED = 1 << 5, // takes ops of dialects that it does not have
  OPT_FLUSHED = 1 << 6,      // a crash loses no output of earlier chunks
} OptFlags;

// `pipeline` is what stands inside the outer builtin.module(), or NULL if the input names it.
// `seconds` is for the passes alone. A tool that cannot be started ends with status 127 and the
// cause as its errors. Success means that the output is whole.
ProcessResult mlir_run_opt(const Mlir *mlir, Arena *arena, const char *pipeline, OptFlags flags,
                           Word input, double seconds);
// Runs the tool once on all these texts, as lit does, and replaces each by its output, or by NULL
// if it fails. Gives the number that it came to: a crash or a hang leaves the later ones as they
// are.
uint32_t mlir_run_on_each(const Mlir *mlir, Arena *arena, const char *pipeline, OptFlags flags,
                          const char **texts, uint32_t count, double seconds);
// For a launch that claims success, though its output is not all there.
ProcessStatus mlir_status_without_output(Word errors);

// cover.c
bool mlir_cover(Target *target, Diag *diag);

// symptoms.c
// The first error that the tool reports, without its place; of length 0 if there is none.
Word mlir_first_error(Word errors);
// The message without the names, numbers and types that vary between cases.
const char *mlir_error_signature(Arena *arena, Word message);
bool mlir_has_crashed(ProcessStatus status, Word errors);
void mlir_describe_crash(Arena *arena, ProcessStatus status, Word errors, Failure *failure);

// profile.c
void mlir_set_profile(Profile *profile);
void mlir_restrict_profile(const Target *target, const char *passes, Profile *profile);

// pool.c
// Registers the passes that `help` lists, or all if it is NULL.
void mlir_register_passes(Target *target, const char *help);
void mlir_favour_idioms(const char *passes, Profile *profile);
bool mlir_pass_is_harmless(Word name);
bool mlir_pass_needs_function(Word name);

// draw.c
void mlir_draw_pipeline(const Target *target, Rng *rng, const WordVec *pool, Text *out);

// scripts.c: an item such as transform-interpreter{entry-point=tile_2_3} names its own script.
// The scripts that these passes name and that `module` lacks, as ops for the end of its body.
const char *mlir_scripts_for(Arena *arena, const char *passes, const char *module);
// The name of such an item's script without its numbers, or NULL.
const char *mlir_script_name(Word item);

// pipeline.c
const char *mlir_normalize_pipeline(const Mlir *mlir, Arena *arena, const char *passes);
const char *mlir_read_pipeline(Target *target, Arena *arena, const char *passes, Diag *diag);
// Whether no item could load code or write files, unless the command line gives it too.
bool mlir_pipeline_is_allowed(const Mlir *mlir, Arena *arena, const char *passes, Diag *diag);
// With func.func() around the passes that need it.
const char *mlir_anchored_pipeline(const Mlir *mlir, Arena *arena, const char *passes);
// What runs an anchored pipeline on each module inside the outermost one.
const char *mlir_nested_pipeline(Arena *arena, const char *pipeline);

// flags.c
// Passes as the tool's command line gives them. Options of the tool itself are left out.
const char *mlir_pipeline_of_flags(const Mlir *mlir, Arena *arena, const char *flags);
// The pipelines that a file's RUN lines run on it, each once, without those that hold no pass.
Strings mlir_pipelines_of_run_lines(const Mlir *mlir, Arena *arena, const Source *file);

// batch.c
typedef struct Job {
  Trial *trial;
  const Import *import; // NULL for an exported program
  Word text;            // its module
  Word output;          // in generic form; `chars` is NULL if the trial has failed or is skipped
  const char *pipeline; // anchored
  bool is_stepped;      // the output of each pass is printed and judged
  WordVec steps;        // if so, the module before each pass, and after the last
} Job;

// Runs its pipeline on each job, and reports crashes, hangs and errors to its trial.
void mlir_compile(Mlir *mlir, Job *jobs, uint32_t count);
// Runs a pipeline, or its own for NULL, on the output of each job that has one, and replaces it.
// Where that fails, the output is gone, and the trial hears nothing of it.
void mlir_compile_further(Mlir *mlir, const char *pipeline, Job *jobs, uint32_t count);

// steps.c
void mlir_choose_stepped(Mlir *mlir, Job *jobs, uint32_t count);
const char *mlir_stepped_pipeline(Arena *arena, const char *pipeline);
// The modules that such a pipeline has printed: its input, and the output of each pass.
WordVec mlir_steps_in(Arena *arena, Word errors);
// If one is wrong, the case's pipeline is cut behind its pass. Gives the errors after the last.
Word mlir_judge_steps(Mlir *mlir, Job *job, Word errors);
// Ends the failed case's pipeline with this item, and blames that if no earlier one can be guilty.
void mlir_cut_pipeline(Mlir *mlir, Job *job, uint32_t guilty, bool is_first);
// In a campaign, names the pass of a failure that says nothing else of its cause. That takes one
// run, and keeps it from being counted as a known bug of another pass in its pipeline.
void mlir_find_guilty_step(Mlir *mlir, Job *job);

// effects.c: counts the passes of jobs that have been compiled.
void mlir_count_passes(Mlir *mlir, const Job *jobs, uint32_t count);

// jit.c
// Judges programs whose output the reader does not know.
void mlir_judge_on_jit(Mlir *mlir, const char *pipeline, Job **jobs, uint32_t count);
// A sentence on whether the JIT also shows the wrong result of this trial.
const char *mlir_confirm_on_jit(Mlir *mlir, const char *pipeline, Job *job);
// The module with a driver for the wanted inputs.
void mlir_write_runnable(const Mlir *mlir, Text *out, Arena *scratch, const Case *c,
                         const Import *import, const bool *wanted);

// lowering.c
// The passes that take this text to the LLVM dialect. `without_analysis` copies each tensor that is
// written.
const char *mlir_lowering(Arena *arena, const char *text, bool without_analysis);
// Whether the verifier must be off between them.
bool mlir_lowering_is_unverified(const char *text);
// What they need in the module beside this text; often nothing.
const char *mlir_lowering_script(const char *text);
// A module as the tool prints it, with that script and what else they need.
const char *mlir_ready_for_lowering(Arena *arena, Word module);

// printed.c
// Reads one run. The numbers have no types, so they take those of the expected outcome.
Outcome mlir_take_printed(Arena *arena, const char **printed, const Module *m,
                          const Outcome *expected);
// The first lines of a run that has this outcome, as FileCheck's patterns.
Strings mlir_expected_lines(Arena *arena, const Module *m, const Outcome *outcome, uint32_t most);

// judge.c
void mlir_run_source(Trial *trial);
void mlir_run(Target *target, Trial **trials, uint32_t count);
// Judges the output of some of the passes, and tells whether it could be read. Only a failure
// changes the trial.
bool mlir_judge_aside(Mlir *mlir, Trial *trial, Word output, const char *passes);
// Notes why a program is not judged in the usual way, and says so if the user has asked.
void mlir_explain(const Mlir *mlir, const Job *job, const char *what, Word cause);
// The module as the passes see it.
void mlir_write_module(const Mlir *mlir, Text *out, Arena *scratch, const Case *c,
                       const Import *import);

// import.c
bool mlir_import(Target *target, Arena *arena, const ImportRequest *request, ImportedFile *file,
                 Diag *diag);
// NULL unless this is a user's file as it was read.
const Import *mlir_find_import(const Mlir *mlir, Arena *scratch, const Case *c);
// A module of these functions, and the declarations of the print functions.
const char *mlir_module_of(Arena *arena, const char *functions, ElemSet printed);

// reduce/search.c
Case mlir_reduce_text(Target *target, Arena *arena, const Case *c, const Judge *judge,
                      const ReduceLimits *limits, uint64_t *tries);
uint32_t mlir_count_ops(const Target *target, const Case *c);

// blame.c
void mlir_blame(Checker *checker, const Case *c, bool reduced, Failure *failure);

// promises.c
// How the passes may compute floats otherwise than op by op.
Liberties mlir_liberties(Arena *arena, const char *passes);
// Whether they promise that the program then frees all that it allocates and does not return.
bool mlir_promises_to_free(Arena *arena, const char *passes);

// reproducer.c
// What the reproducer shows of a user's file. `failure` may be NULL.
const char *mlir_shown_module(Arena *arena, const Import *import, const Failure *failure);
bool mlir_export_case(Checker *checker, const Case *c, const Failure *failure, Text *out,
                      Diag *diag);

static inline bool mlir_bufferizer_declines_recursion(const Mlir *mlir) {
  return mlir->major && mlir->major < 20;
}

static inline const char *mlir_passes_of(const Trial *trial) {
  return trial->c->passes ? trial->c->passes : "";
}

static inline bool mlir_deallocates(const char *passes) {
  return strstr(passes, "buffer-deallocation") != NULL;
}

static inline Word mlir_word(const char *string) {
  return (Word){string, strlen(string)};
}
static inline Word mlir_word_of(Source source) {
  return (Word){source.chars, source.length};
}

#endif
