// A user's pass must leave @main callable with the inputs that were made for it.
#ifndef PLUGIN_ENTRY_H
#define PLUGIN_ENTRY_H

#include "src/passes/pass.h"

// Whether @main has one type in both, and the sum types that both declare are the same.
bool entry_is_kept(Arena *scratch, Module *before, Module *after);
// Makes the lack of that the run's trouble.
void entry_report_change(PassRun *run);

#endif
