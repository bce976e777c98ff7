// What the targets share whose programs are graphs of pure tensor ops, and whose workers build on
// passfuzz_graphs.py.
//
// A pipeline has styles, which say how the program is written; passes, which give a graph back; and
// a last stage, which compiles it. Without a last stage it is compiled with no optimization. An
// item with parts, such as the transformers of a run-time, has the option `without`.
#ifndef GRAPH_GRAPH_H
#define GRAPH_GRAPH_H

#include "harness/targets/worker/pipeline.h"
#include "harness/targets/worker/worker.h"

typedef struct GraphItem {
  Pass pass;
  uint32_t percent; // of the random pipelines that have it
  bool is_last;
} GraphItem;

// clang-format off
#define GRAPH_ITEM(role, percent, name, summary) {FRAMEWORK_ITEM(role, name, summary), percent, false}
// `options` is an array that starts with GRAPH_WITHOUT.
#define GRAPH_WHOLE(is_last, percent, item_name, item_options, item_summary) \
  {{.name = (item_name), .summary = (item_summary), .options = (item_options), .option_count = COUNT_OF(item_options)}, percent, is_last}
#define GRAPH_WITHOUT {.name = "without", .summary = "the parts to leave out, with spaces between them", .kind = PASS_TEXT}
// clang-format on

typedef struct GraphCompiler {
  Framework framework;
  const GraphItem *items; // the styles come first
  uint32_t item_count;
  uint32_t kinds;                   // of types that it has, with a bit for each TypeKind
  const char *exporter, *plain_run; // the culprits for faults of ours, and where no pass has run
  // NULL if the language cannot express the program.
  const char *(*export)(Arena *arena, const Module *m, ItemSet styles, Diag *diag);
  // Prints Python that has the program in PROGRAM, and defines `run(arrays)`.
  void (*script)(Text *out, const Target *target, const char *program, const Pipeline *pipeline);
  // The program with the formulas that the compiler's kernels use, for the bounds. May be NULL.
  const Module *(*as_computed)(Arena *arena, const Module *m);
} GraphCompiler;

typedef struct GraphState {
  const GraphCompiler *compiler;
  Worker worker;
  json_t *parts; // of the passes that have been asked for them
  Arena arena;   // for one export
} GraphState;

// The hooks of a TargetClass and its language. graph_open also states what all such targets lack,
// so a target adds its own to the profile afterwards.
bool graph_open(Target *target, const GraphCompiler *compiler, Diag *diag);
void graph_close(Target *target);
const char *graph_read_pipeline(Target *target, Arena *arena, const char *passes, Diag *diag);
void graph_draw_pipeline(const Target *target, Rng *rng, const WordVec *pool, Text *out);
void graph_run_source(Trial *trial);
void graph_run(Target *target, Trial **trials, uint32_t count);
void graph_blame(Checker *checker, const Case *c, bool reduced, Failure *failure);
bool graph_accepts(const Target *target, const Case *c, Diag *diag);
bool graph_export_script(Checker *checker, const Case *c, const Failure *failure, Text *out,
                         Diag *diag);

#define GRAPH_HOOKS                                                                                \
  .close = graph_close, .read_pipeline = graph_read_pipeline,                                      \
  .draw_pipeline = graph_draw_pipeline, .run_source = graph_run_source, .run = graph_run,          \
  .blame = graph_blame

// The text that the compiler gets, which lasts until the next call. NULL if there is none.
const char *graph_program(const Target *target, const Case *c, Diag *diag);
// The steps of a checked pipeline, which may be NULL.
Pipeline graph_pipeline(const Target *target, Arena *arena, const char *passes);
bool graph_is_last(const Pass *pass);
static inline bool graph_is_style(const Pass *pass) {
  return pass->role == ROLE_STYLE || pass->role == ROLE_QUICK;
}
// The names that its `without` takes. NULL if it has none, or the target is offline.
const json_t *graph_parts(const Target *target, const Pass *pass);
// A user's model that passfuzz cannot read has a program with no result.
static inline bool graph_only_compiles(const Case *c) {
  return c->source && !ir_func(c->module, module_main(c->module))->result_count;
}
json_t *graph_input(Arena *arena, const Input *input);

// For `script`. A text as a Python string, and the parts that a step leaves out as a list.
void graph_script_text(Text *out, const char *text);
void graph_script_without(Text *out, const PipelineStep *step);
static inline bool graph_step_is_whole(const PipelineStep *step) {
  return !step->pass->option_count || !step->options[0].text;
}

#endif
