// A user's own PyTorch model, from the Python file that --model names.
#ifndef TORCH_MODEL_MODEL_H
#define TORCH_MODEL_MODEL_H

#include "harness/check/check.h"

typedef struct UserModel {
  const char *path, *path_in_hex; // JSON takes only valid text, which a path need not be
  // PyTorch gets the user's own code for this case. Its arguments are the model's inputs and then
  // its weights. If the oracle lacks one of its ops, its program is one external call.
  Case whole;
  uint64_t program_hash;
  Outcome expected;
  // NULL if `expected` is the oracle's. Else it comes from eager PyTorch in f64, for this reason.
  const char *why_eager;
  // Ordinary cases: overlapping stretches of its graph, on the values that they have in the model.
  VEC(Case) pieces;
  uint64_t most_fuel; // that the oracle needs for one of those
} UserModel;

// The target is fx or torch-compile, and keeps the model. A model is read either to be tested as a
// whole, or for its pieces.
const UserModel *model_read(Target *target, const char *path, bool wants_pieces, Diag *diag);
// NULL unless the case is the whole model on its own input, which a candidate of a reduction is
// not.
const UserModel *model_of_case(const Target *target, const Case *c);
// For TargetClass.run_source.
void model_run_source(Trial *trial);

#endif
