// What the parts of the TorchScript target share.
#ifndef TORCH_TORCHSCRIPT_H
#define TORCH_TORCHSCRIPT_H

#include "harness/targets/torch/torch.h"

// Indices in the registry. Like the styles before them, the first three are no passes: they say how
// the program gets in and out, wherever they stand.
enum { FRONTEND = TORCH_STYLE_COUNT, EXECUTOR, ALIAS_DB, FIRST_PASS };
// The executor runs those before this one.
enum { FIRST_OPTIONAL_PASS = FIRST_PASS + 8 };

// The executor profiles in its first run, and optimizes after that.
enum { EXECUTOR_REPEATS = 2 };

// alias_audit.c. Fails the trials in which the alias database denies what the oracle saw.
void torch_audit_aliases(Trial **trials, uint32_t count);
// Prints what the oracle saw as the Python list SEEN, of the names in the exported graph.
void torch_print_alias_facts(Text *out, Arena *arena, const Case *c, const Profile *profile);

// torchscript_export.c
bool torchscript_export(Checker *checker, const Case *c, const Failure *failure, Text *out,
                        Diag *diag);

#endif
