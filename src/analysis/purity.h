// Purity. Pure code does not print, draw or trap, and writes nothing that existed before it ran.
// It may read, allocate and recurse.
#ifndef ANALYSIS_PURITY_H
#define ANALYSIS_PURITY_H

#include "src/analysis/effects.h"

// Running the op, with its regions and callees, is pure.
static inline bool purity_of_op(const AliasDb *db, OpId op) {
  return effects_may_drop(effects_of(db, op));
}
// Evaluating the value from its operands is pure. True for a parameter.
bool purity_of_value(const AliasDb *db, ValueId value);
// Calling the function value is pure, and so is calling any function that it returns. False for
// what an opaque function may have made.
bool purity_of_calling(const AliasDb *db, ValueId function);
// The same for a function, whatever the program passes to it.
bool purity_of_func(const AliasDb *db, FuncId id);

#endif
