// --exec NAME=CMD: a pass that is a command from program text to program text.
#ifndef PLUGIN_FILTER_H
#define PLUGIN_FILTER_H

#include "src/passes/pipeline.h"

bool filter_register(Arena *arena, Registry *registry, const char *name_and_command, Diag *diag);

// Cuts the time limit of a filter's next runs to this share, but never to less than a few times
// its longest run that ended. Reduction tries many candidates that hang, and cannot wait for each.
void filter_set_patience(const Pass *pass, double share);

#endif
