// What the PyTorch targets share.
#ifndef TORCH_TORCH_H
#define TORCH_TORCH_H

#include "harness/targets/torch/emit.h"
#include "harness/targets/torch/model/model.h"
#include "harness/targets/worker/pipeline.h"
#include "harness/targets/worker/symptom.h"
#include "harness/targets/worker/worker.h"

// All their registries start with the styles of emit.h, so a pipeline's low bits are its
// TorchStyles.
#define TORCH_STYLE_ITEMS ITEMS(0, TORCH_STYLE_COUNT)

typedef struct TorchState {
  Worker worker;
  Arena arena;            // for one export
  const UserModel *model; // may be NULL
} TorchState;

extern const Framework torch_framework; // it takes no plugins

// Registers the styles and then these passes, sets the profile, and starts the worker.
bool torch_open(Target *target, const Framework *framework, const Pass *passes, size_t count,
                Diag *diag);
void torch_close(Target *target);
ItemSet torch_draw_styles(Rng *rng, ItemSet pool);
// Resets the state's arena. NULL if the target cannot express the program.
const char *torch_checked_export(const Target *target, const Module *m, Dialect dialect,
                                 ItemSet items, Diag *diag);
TorchProgram torch_checked_program(const Target *target, const Module *m, Dialect dialect,
                                   ItemSet items, Diag *diag);
bool torch_accepts(const Target *target, const Case *c, Diag *diag);

// run.c
typedef struct TorchTest {
  Dialect dialect;
  ItemSet items;    // the pipeline
  uint32_t repeats; // the first input runs this many more times at the end
  const char *culprit;
  // Optional: these add to a trial's part of the request, and take more from its reply.
  void (*prepare)(Trial *trial, json_t *program);
  void (*finish)(const struct TorchTest *test, Trial *trial, const json_t *reply);
  bool ignores_sharing; // of storage among the results and arguments
} TorchTest;

// Runs the trials that have not failed yet with the settings in `request`, which it frees, and
// compares what comes back.
void torch_test(const TorchTest *test, json_t *request, Trial **trials, uint32_t count);
// Runs the program in eager mode. If that disagrees with the oracle, the trial fails as our fault.
void torch_ask_eager(Trial *trial, Dialect dialect, ItemSet items);
// The parts of one run.
bool torch_read_results(WireReader *reader, Module *m, Outcome *outcome);
bool torch_read_arguments(WireReader *reader, Module *m, Outcome *outcome);
void torch_compare(const TorchTest *test, Trial *trial, uint32_t input, const Outcome *actual);

// together.c: torch_test, with a request for each compile. If it `joins`, the programs that are
// whole graphs share one, and for all but one of those `finish` gets no reply.
void torch_test_together(const TorchTest *test, json_t *request, Trial **trials, uint32_t count,
                         bool joins);

// graph_passes.c: what the targets that run passes on FX graphs share.
// Counts what the reply tells of each pass, takes its evidence, and names the pass that raised or
// left an invalid graph.
void torch_take_passes(Trial *trial, const json_t *reply);
// Copies one of the worker's files into a script.
bool torch_script_copy(Text *out, const char *file, Diag *diag);

// script.c. A script starts with the program as text or as functions. The caller then adds
// `compile_program()`, and ends it.
bool torch_script_start(Text *out, Checker *checker, const Case *c, const Failure *failure,
                        Dialect dialect, ItemSet items, bool as_text, Diag *diag);
void torch_script_end(Text *out, Checker *checker, const Case *c, uint32_t repeats);
// The function, eager against `compiled`, and one assertion. It writes nothing, and gives false, if
// that would not show the failure.
bool torch_short_script(Text *out, Checker *checker, const Case *c, const Failure *failure,
                        Dialect dialect, ItemSet items, const char *compiled);
// The same for a `program` that defines the right `main`, or is NULL. All inputs run `rounds`
// times.
bool torch_assertion_script(Text *out, const Target *target, const Case *c, const Failure *failure,
                            const char *program, const char *compiled, uint32_t rounds);

#define CULPRIT_TORCH_EXPORTER "pytorch-exporter"

#endif
