// Replacing composite ops by core ops.
#ifndef IR_EXPAND_EXPAND_H
#define IR_EXPAND_EXPAND_H

#include "src/ir/ir.h"

// Replaces a well-typed composite op by its expansion, which may hold other composite ops.
void op_expand(Module *m, OpId id);
// Expands each composite op of a verified program, but for those that `keeps` accepts. `keeps` may
// be NULL.
void module_expand(Module *m, bool (*keeps)(const Module *m, const Op *op));
// The program itself if it has no composite op, and else an expanded copy in `arena`.
const Module *module_expanded(Arena *arena, const Module *m);

#endif
