// What the parts of the XLA target share.
#ifndef XLA_XLA_H
#define XLA_XLA_H

#include "harness/targets/worker/pipeline.h"
#include "harness/targets/worker/symptom.h"
#include "harness/targets/worker/worker.h"
#include "harness/targets/xla/emit.h"

// The first items of the registry are no passes of XLA's. The styles are those of emit.h.
enum {
  XLA_DEFAULT,
  XLA_QUICK_CODEGEN,
  XLA_VMAP,
  XLA_FIRST_STYLE,
  XLA_FIRST_PASS = XLA_FIRST_STYLE + HLO_STYLE_COUNT
};

#define CULPRIT_XLA_IMPORT "stablehlo-import"

// A function of a user's file.
typedef struct XlaImport {
  uint64_t program_hash;
  const char *text;
} XlaImport;

typedef struct XlaState {
  Worker worker;
  Arena arena; // for one compile
  VEC(XlaImport) imports;
} XlaState;

// What a pipeline asks of the exporter and the compiler.
typedef struct XlaFlags {
  const char *disabled; // the passes that it leaves out, with commas between
  bool quick_codegen, vmap;
  HloStyles styles;
} XlaFlags;

// The passes that these items let run.
ItemSet xla_enabled(const Target *target, ItemSet items);
XlaFlags xla_flags(const Target *target, Arena *arena, const char *passes);
// Refuses what StableHLO lacks. Resets the state's arena.
bool xla_takes(const Target *target, const Module *m, Diag *diag);

// Of a program that xla_takes. NULL if it cannot run under vmap.
const char *xla_jax_text(Arena *arena, const Module *m);

// specialize.c
bool xla_has_dynamic_sizes(const Module *m);
// What hlo_export takes of a program that xla_takes: its sizes are those that it has on this input,
// and StableHLO has all its ops. `input` may be NULL if the sizes are static. NULL if they cannot
// be told without a run.
const Module *xla_program(Arena *arena, const Module *m, const Input *input, Diag *diag);

// import.c
bool xla_import(Target *target, Arena *arena, const ImportRequest *request, ImportedFile *file,
                Diag *diag);
// The module that XLA gets for a case that is still as it was read from a file; else NULL.
const char *xla_users_text(const Target *target, Arena *scratch, const Case *c);

void xla_run(Target *target, Trial **trials, uint32_t count);
void xla_blame(Checker *checker, const Case *c, bool reduced, Failure *failure);
bool xla_export_script(Checker *checker, const Case *c, const Failure *failure, Text *out,
                       Diag *diag);

#endif
