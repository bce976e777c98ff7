// What each op means, in Z3's terms. A bool is a Bool, and every number is a bit-vector.
#ifndef SMT_Z3_ENCODE_H
#define SMT_Z3_ENCODE_H

#include "oracle/smt/term.h"

#include <z3.h>

Z3_ast z3_number(Z3_context z, Elem elem, uint64_t cell);
Z3_ast z3_widened(Z3_context z, Elem elem, bool is_unsigned, Z3_ast x); // to 64 bits
// The same float, with the one NaN that terms have.
Z3_ast z3_canonical(Z3_context z, Elem elem, Z3_ast bits);
// The op on operands whose first has the type `from`. It is no constant or variable.
Z3_ast z3_encode(Z3_context z, const Term *term, Elem from, const Z3_ast *operands);

// The same, for an op that takes or gives a float and is no select or bitcast.
Z3_ast z3_encode_float(Z3_context z, OpKind kind, Elem from, Elem to, const Z3_ast *operands);

#endif
