// Elements as little-endian bytes. A slot remembers which byte of which element it holds, so an
// element that is read as it was written comes back as the same terms.
#ifndef SMT_BYTES_H
#define SMT_BYTES_H

#include "oracle/smt/heap.h"

// The same bits in a type of the same width. Those of a NaN are unknown.
Cell cell_bitcast(Terms *t, Cell cell, Elem to);
// The element that elem_bytes(elem) slots hold.
Cell bytes_join(Terms *t, const Contents *bytes, Elem elem);
// For slots of elements, or of bytes.
Contents bytes_select(Terms *t, TermId condition, Contents x, Contents y);

#endif
