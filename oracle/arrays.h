// Making, reading and writing the arrays of a run. Each element's mark goes with its cell.
#ifndef ORACLE_ARRAYS_H
#define ORACLE_ARRAYS_H

#include "oracle/run.h"

static inline Row row_from(Row row, size_t place) {
  return (Row){row.cells + place, row.marks ? row.marks + place : NULL};
}
static inline Slot row_get(Row row, size_t place) {
  return (Slot){.cell = row.cells[place], .mark = row.marks ? row.marks[place] : MARK_NONE};
}
static inline void row_set(Row row, size_t place, Slot element) {
  row.cells[place] = element.cell;
  if (row.marks)
    row.marks[place] = element.mark;
}
static inline Row row_of_slot(Slot *slot) {
  return (Row){&slot->cell, &slot->mark};
}
// From its first element on. The array is no far view.
static inline Row row_of_array(const Datum *array) {
  return row_from((Row){array->cells, array->marks}, array->offset);
}

static inline void row_fill(Row to, Slot element, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    row_set(to, i, element);
}
void row_copy(Row to, Row from, uint32_t count);
// From a strided block to row-major order, and back.
void row_gather(Row to, Row from, const Shape *shape, const uint32_t *strides);
void row_scatter(Row to, const Shape *shape, const uint32_t *strides, Row from);

void spare_grow(Run *run, Spare *spare, uint32_t count);
static inline Row run_spare(Run *run, uint32_t which, uint32_t count) {
  if (UNLIKELY(count >= run->spares[which].capacity))
    spare_grow(run, &run->spares[which], count);
  return run->spares[which].row;
}
// The type of an array whose sizes the run has found. It ends the run if there can be no such
// array.
Type run_array_type(Run *run, TypeKind kind, Elem elem, const Shape *shape);
// A fresh row-major array, which the caller fills.
Datum *array_new(Run *run, const Type *type);

// Counts as a read of all its elements. Gives an array with the same contents that is no far view.
const Datum *array_read(Run *run, const Instruction *in, const Datum *array);
// Reads its elements in row-major order. They go to the spare row `which` unless they lie so.
Row array_read_dense(Run *run, const Instruction *in, const Datum *array, uint32_t which);
// The same, stretched to a shape of `count` elements.
Row array_read_stretched(Run *run, const Instruction *in, const Datum *array, const Shape *shape,
                         uint32_t count, uint32_t which);
// A tensor with its present contents.
Datum *array_snapshot(Run *run, const Instruction *in, Datum *array);
// `from` shares no memory with the buffer.
void array_write(Run *run, const Instruction *in, const Datum *buffer, Row from);

#endif
