// Changing a type throughout a case. The result may be invalid, which the verifier then tells.
#ifndef REDUCE_RETYPE_H
#define REDUCE_RETYPE_H

#include "src/ir/case.h"

typedef struct Retyping {
  // What a scalar, tensor or buffer becomes. An array keeps its first corner. It must not grow, and
  // it may lose axes only if they have size 1, or all of them to become a scalar.
  void (*change)(const void *context, TypeKind *kind, Elem *elem, Shape *shape);
  const void *context;
} Retyping;

// Changes the values, constants, signatures and inputs, and drops what the inputs expect. Sum types
// keep their fields.
void case_retype(Case *c, Retyping retyping);
// Gives every value of one element type another, and each number the nearest there.
void case_change_elem(Case *c, Elem from, Elem to);
// Gives each plain op the result type that its operands now imply, and each function the types that
// it returns.
void module_infer_again(Module *m);

#endif
