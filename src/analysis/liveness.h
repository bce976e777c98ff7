// The values that are live on entry to each op: enough to abandon the code there and resume in an
// interpreter. So a `for` keeps its counter, bounds and step live throughout its body, a yield uses
// its operands, and making a closure uses what it captures. The body of a function or closure is a
// frame of its own. The answers hold until the program is edited.
#ifndef ANALYSIS_LIVENESS_H
#define ANALYSIS_LIVENESS_H

#include "src/ir/ir.h"

typedef struct Liveness Liveness;

// Takes near-linear time and space, since the sets of neighbouring ops share their parts. Nothing
// is live in an opaque function.
Liveness *liveness_new(Arena *arena, const Module *m);

bool liveness_is_live(const Liveness *liveness, OpId op, ValueId value);
// A quick test that liveness_list would give nothing but `extra`. It may wrongly say no.
bool liveness_plainly_follows(const Liveness *liveness, OpId op, OpId other, ValueId extra);
// Lists, by id, up to `most` of the values that are live at `op` but not at `other`, and tells how
// many. Nothing is live at op 0.
uint32_t liveness_list(const Liveness *liveness, OpId op, OpId other, ValueId *values,
                       uint32_t most);

#endif
