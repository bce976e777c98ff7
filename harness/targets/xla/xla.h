// What the parts of the XLA target share.
#ifndef XLA_XLA_H
#define XLA_XLA_H

#include "harness/targets/worker/worker.h"

// The first items of the registry are no passes of XLA's.
enum { XLA_DEFAULT, XLA_QUICK_CODEGEN, XLA_FIRST_PASS };

typedef struct XlaState {
  Worker worker;
  Arena arena;      // for one compile
  bool import_only; // for blame: stop once the StableHLO has become HLO
} XlaState;

// What a pipeline asks of the compiler.
typedef struct XlaFlags {
  const char *disabled; // the passes that it leaves out, with commas between
  bool quick_codegen;
} XlaFlags;

XlaFlags xla_flags(const Target *target, Arena *arena, const char *passes);
// Resets the state's arena. NULL if the target cannot express the program.
const char *xla_checked_export(const Target *target, const Module *m, Diag *diag);

void xla_blame(Checker *checker, const Case *c, bool reduced, Failure *failure);
bool xla_export_script(Checker *checker, const Case *c, const Failure *failure, Text *out,
                       Diag *diag);

#endif
