// What commands share with the built-in target.
#ifndef TARGETS_BUILTIN_H
#define TARGETS_BUILTIN_H

#include "harness/check/check.h"

// The failure for a step that did not end well.
void builtin_step_failure(const PipelineStep *step, const StepResult *result, const Diag *diag,
                          Failure *failure);

#endif
