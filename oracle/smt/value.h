// Symbolic values. Their elements are terms; their shapes are numbers (see split.h).
#ifndef SMT_VALUE_H
#define SMT_VALUE_H

#include "oracle/smt/term.h"
#include "src/ir/type.h"

// One element. Its value says nothing where it is poison or unknown.
typedef struct Cell {
  TermId value, poison, unknown;
  TermId storage; // the one that it is an address in, or NO_STORAGE; 0 if it never is an address
} Cell;

// Where a buffer lies.
typedef struct View {
  TermId storage, address, strides[MAX_RANK];
} View;

// NULL stands for a value that no input can produce.
//   scalar, tensor        `cells` has the elements, row-major
//   buffer                `cells` has the heap slot of each element
//   list, ref, function   `cells` has one heap slot
//   tuple                 `items`
//   sum                   `head` is the constructor; `items` has a tuple of fields for each
//   a list's contents     `head` is the length, and `items` reaches the greatest one
// A slot, a storage or a head is an i64 that selects among constants.
typedef struct Sym Sym;
struct Sym {
  const Cell *cells;
  const Sym *const *items;
  uint32_t count;
  TermId head;
  const Shape *shape; // beside `cells`
  const View *view;   // of a buffer
  // Of an argument with a size that is still open: for each such axis, 1 + the size's number.
  const uint32_t *open_sizes;
};

enum { NO_STORAGE = 0 };

static inline Cell cell_of(TermId value) {
  return (Cell){value, TERM_FALSE, TERM_FALSE, 0};
}
static inline Cell cell_poison(Terms *t, Elem elem) {
  return (Cell){term_const(t, elem, 0), TERM_TRUE, TERM_FALSE, 0};
}
static inline TermId cell_is_address(Terms *t, Cell cell) {
  return cell.storage ? term_not(t, term_is(t, cell.storage, NO_STORAGE)) : TERM_FALSE;
}
Cell cell_select(Terms *t, TermId condition, Cell x, Cell y);

// The caller fills the cells or items that these give. A NULL shape is a scalar's.
Cell *sym_new_cells(Terms *t, const Shape *shape, const Sym **sym);
const Sym **sym_new_items(Terms *t, TermId head, uint32_t count, const Sym **sym);
const Sym *sym_of_cell(Terms *t, Cell cell);
const Sym *sym_of_items(Terms *t, TermId head, const Sym *const *items, uint32_t count);
// The same elements in another shape. `view` is NULL unless it is a buffer.
const Sym *sym_reshaped(Terms *t, const Sym *array, const Shape *shape, const View *view);
// The array of that shape whose element (i, j, ...) is cells[i * strides[0] + j * strides[1] ...].
const Sym *sym_gather(Terms *t, const Cell *cells, const Shape *shape, const uint32_t *strides);
// An array broadcast to a shape that it fits.
const Sym *sym_stretched(Terms *t, const Sym *array, const Shape *shape);

static inline const Sym *sym_of_term(Terms *t, TermId term) {
  return sym_of_cell(t, cell_of(term));
}
// The value of a scalar, or the slot of a list, ref or function.
static inline TermId sym_term(const Sym *sym) {
  return sym->cells[0].value;
}

// Where the n-th element of a shape lies under these strides.
uint32_t strided_index(const Shape *shape, const uint32_t *strides, uint32_t n);

#endif
