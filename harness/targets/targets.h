// The compilers that passfuzz can test.
#ifndef TARGETS_TARGETS_H
#define TARGETS_TARGETS_H

#include "harness/check/target.h"

bool target_open(Target *target, const TargetOptions *options, Diag *diag);
void target_close(Target *target);
// NULL if there is none such; `diag` may be NULL.
const TargetClass *target_class_named(const char *name, Diag *diag);
// The first that reads files with this path's suffix, or NULL.
const TargetClass *target_class_that_reads(const char *path);

#define TARGET_NAMES "builtin, mlir, torchscript, torch-compile, fx, xla, onnx, tvm and iree"
extern const TargetClass target_builtin;
extern const TargetClass target_mlir;
extern const TargetClass target_torchscript;
extern const TargetClass target_torch_compile;
extern const TargetClass target_fx;
extern const TargetClass target_xla;
extern const TargetClass target_onnx;
extern const TargetClass target_tvm;
extern const TargetClass target_iree;

#endif
