// The parts that the built-in target is put together from.
#ifndef TARGETS_BUILTIN_PARTS_H
#define TARGETS_BUILTIN_PARTS_H

#include "harness/check/check.h"
#include "oracle/oracle.h"

// The audit checks the analyses of a program against the oracle's runs of it.
typedef struct Audit Audit;
Audit *audit_new(Arena *arena, const Module *m);
// The observer for the next run.
const Observer *audit_observer(Audit *audit);
// After each run: tells whether an analysis missed something, and fills `failure` if so.
bool audit_found_miss(Audit *audit, Failure *failure);

// Lowers the trial's program, verifies the stack form, runs the judged inputs as lanes of the VM,
// and compares them.
void backend_check(Trial *trial);
// Names the stage that is guilty of a failure that backend_check found in `c`, whose pipeline is
// empty. It runs inside a watched child.
void backend_blame(Checker *checker, const Case *c, Failure *failure);

// The failure for a step that did not end well.
void builtin_step_failure(const PipelineStep *step, const StepResult *result, const Diag *diag,
                          Failure *failure);

// Register users' passes.
bool plugin_load(Arena *arena, Registry *registry, const char *path, Diag *diag);
bool filter_register(Arena *arena, Registry *registry, const char *name_and_command, Diag *diag);

#endif
