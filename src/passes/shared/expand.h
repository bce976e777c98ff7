// Writing out one run of a region as plain ops: the step that inlining and unrolling share.
#ifndef PASSES_SHARED_EXPAND_H
#define PASSES_SHARED_EXPAND_H

#include "src/passes/shared/rewriter.h"

// Copies the region's ops to `at`, which lies outside it, with `arguments` for its parameters.
// Stores what it yields in `yielded`, which may overlap `arguments`.
void expand_region(Rewriter *r, const Builder *at, RegionId region, const ValueId *arguments,
                   ValueId *yielded);
// Replaces a call or apply by a copy of the body that it runs, which does not enclose it.
void expand_call(Rewriter *r, OpId call, RegionId body);

#endif
