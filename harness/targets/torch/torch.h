// What the two PyTorch targets share.
#ifndef TORCH_TORCH_H
#define TORCH_TORCH_H

#include "harness/targets/torch/emit.h"
#include "harness/targets/worker/worker.h"

#define TORCH_PYTHON_IMPORTS                                                                       \
  "from typing import List, Tuple\n\nimport torch\nfrom torch import Tensor\n"

typedef struct TorchState {
  Worker worker;
  Arena arena;        // for one trial
  uint64_t run_count; // of trials in this process
} TorchState;

// Sets the profile and starts the worker.
bool torch_open(Target *target, Diag *diag);
void torch_close(Target *target);
bool torch_accepts(const Target *target, const Case *c, Diag *diag);
// A program takes far longer than a request does, so each has its own.
void torch_run_each(Target *target, Trial **trials, uint32_t count, void (*run)(Target *, Trial *));
// Resets the state's arena, and exports the program. If it cannot, the trial is not judged.
TorchProgram torch_start_trial(Trial *trial, Dialect dialect);

// Sends a request with the trial's inputs, then the first of them `repeats` more times, and
// compares what comes back. It frees the request; the caller frees the reply.
json_t *torch_test(Trial *trial, json_t *request, uint32_t repeats, const char *culprit);
// Runs the program in eager mode. If that disagrees with the oracle, the trial fails as our fault.
void torch_ask_eager(Trial *trial);

// A script starts with the program as text or as functions. The caller then adds
// `compile_program()`, and ends it.
bool torch_script_start(Text *out, Checker *checker, const Case *c, const Failure *failure,
                        Dialect dialect, bool as_text, Diag *diag);
void torch_script_end(Text *out, Checker *checker, const Case *c, uint32_t repeats);

#endif
