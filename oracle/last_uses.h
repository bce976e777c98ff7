// Lets `insert` and `insert_slice` change a large tensor in place, where nobody can tell.
//
// The slot of an insert's result has the mark SLOT_IS_SOLE: nothing else leads to that tensor. The
// mark goes along when a yield, jump or call hands the tensor on. Unless that is the value's last
// use, an ACTION_SHARE first takes the mark away, as it does before any other op that may keep the
// tensor. An insert that is the last use of a sole tensor thus needs no copy.
#ifndef ORACLE_LAST_USES_H
#define ORACLE_LAST_USES_H

#include "src/ir/ir.h"

enum { SLOT_IS_SOLE = 1 };

// For each use of a tensor, whether no use of that value can run after it. NULL for a program with
// closures, which keep values without a use.
const bool *last_uses_of_tensors(Arena *arena, const Module *m);

#endif
