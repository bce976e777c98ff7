// --plugin LIB.so: passes that run inside this process.
#ifndef PLUGIN_PLUGIN_H
#define PLUGIN_PLUGIN_H

#include "src/passes/pipeline.h"

bool plugin_load(Arena *arena, Registry *registry, const char *path, Diag *diag);

#endif
