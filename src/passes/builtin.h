// The built-in passes.
#ifndef PASSES_BUILTIN_H
#define PASSES_BUILTIN_H

#include "src/passes/pass.h"

// clang-format off
#define BUILTIN_PASSES(X) \
  X(dce) X(cse) X(const_prop) X(const_pool) X(simplify) X(tuple_simplify) X(cond_motion) \
  X(batch_mm) X(fuse) X(outline) X(shuffle) X(inline) X(licm) X(unroll)
// clang-format on

#define X(id) extern const Pass pass_##id;
BUILTIN_PASSES(X)
#undef X

#endif
