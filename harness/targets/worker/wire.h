// Values on their way to and from a worker. Tuples travel as their leaves, in order.
//
// An input is a list of arguments. A Python number is itself, or its text if it is a float. An
// array is [ELEM, CELLS, SHAPE, STRIDES, OFFSET], where CELLS is its storage in hexadecimal, or the
// index of the argument that has it. [INDEX] is an earlier argument again. A run is one string:
// "ELEM STORAGE SHAPE CELLS" for each value, with the shape and the cells as Python prints lists.
// That is exact, since every float prints as the double that it equals. The cells may also be `=`
// and their bytes in hexadecimal, which is much faster.
#ifndef WORKER_WIRE_H
#define WORKER_WIRE_H

#include "src/ir/case.h"

#include <jansson.h>

// Adds the scalars and arrays in `data`.
void wire_add_leaves(Arena *arena, DatumVec *leaves, Datum *const *data, uint32_t count);
// The first leaf that is the same view of the same storage as this one; `index` itself if none is.
uint32_t wire_first_same(const DatumVec *leaves, uint32_t index);
// The first leaf that shares storage with this one; `index` itself if none does.
uint32_t wire_first_sharing(const DatumVec *leaves, uint32_t index);
// The cells that this leaf and those that share its storage reach.
uint32_t wire_storage_size(const DatumVec *leaves, uint32_t index);
// Whether scalars of this type are Python's own numbers, where a framework takes those.
static inline bool wire_is_number(Elem elem) {
  return elem == ELEM_BOOL || elem == ELEM_I64 || elem == ELEM_F64;
}
// "bool", "int" or "float" for such a scalar, and else NULL.
const char *wire_number_type(TypeKind kind, Elem elem);

json_t *wire_input(Arena *arena, const DatumVec *leaves, bool with_numbers);

// Reads cells in hexadecimal. The caller has made sure that there are enough digits.
void wire_decode(const char *digits, Elem elem, uint64_t *cells, uint32_t count);

typedef struct WireReader {
  Arena *arena;
  bool with_numbers;
  Source source;
  Scanner scanner;
  Diag diag;
} WireReader;

void wire_start(WireReader *reader, Arena *arena, const char *run, bool with_numbers);
// Reads one value for each type. NULL if the run has others; `diag` then says how they differ.
Datum **wire_read(WireReader *reader, const Module *m, const TypeId *types, uint32_t count);

#endif
