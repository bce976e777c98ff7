// Reading and writing the cells that a group has in a column, and the fields of its records.
#ifndef VM_COLUMNS_H
#define VM_COLUMNS_H

#include "src/vm/machine.h"

typedef struct Operand {
  uint64_t *column;
  const Type *type;
} Operand;

// Between a column and the group's cells of it, in the group's order.
static inline void column_read(uint64_t *cells, const uint64_t *column, Group group) {
  if (group.is_row)
    memcpy(cells, column + *group.lanes, group.count * sizeof *cells);
  else
    for (uint32_t i = 0; i < group.count; i++)
      cells[i] = column[group.lanes[i]];
}

static inline void column_write(uint64_t *column, const uint64_t *cells, Group group) {
  if (group.is_row)
    memcpy(column + *group.lanes, cells, group.count * sizeof *cells);
  else
    for (uint32_t i = 0; i < group.count; i++)
      column[group.lanes[i]] = cells[i];
}

static inline void column_write_series(const Machine *vm, uint64_t *column, Group group,
                                       uint64_t first, uint64_t step) {
  if (group.is_row)
    vm->kernels->series(column + *group.lanes, first, step, group.count);
  else
    for (uint32_t i = 0; i < group.count; i++)
      column[group.lanes[i]] = first + i * step;
}

static inline bool column_is_series(const Machine *vm, const uint64_t *column, Group group,
                                    uint64_t step) {
  if (group.is_row)
    return vm->kernels->is_series(column + *group.lanes, step, group.count);
  uint64_t first = column[*group.lanes], differences = 0;
  for (uint32_t i = 1; i < group.count; i++)
    differences |= column[group.lanes[i]] ^ (first + i * step);
  return !differences;
}

// For values that an object or another variable is about to hold.
static inline void column_share(Operand operand, Group group) {
  if (operand.type->kind == TYPE_TENSOR)
    for (uint32_t i = 0; i < group.count; i++)
      operand.column[group.lanes[i]] |= ARRAY_SHARED;
}

// The records that a group has in a column, which may be overwritten while they are in use.
typedef struct Records {
  uint64_t first;
  const uint64_t *refs; // NULL if they are a series
} Records;

// It may use the spare column.
static inline Records vm_records(const Machine *vm, const uint64_t *column, Group group) {
  if (group.count == 1 || (group.is_row && column_is_series(vm, column, group, 1)))
    return (Records){column[*group.lanes], NULL};
  column_read(vm->spare, column, group);
  return (Records){*vm->spare, vm->spare};
}

static inline void vm_read_field(const Machine *vm, uint64_t *column, Records records, size_t field,
                                 Group group) {
  const uint64_t *cells = vm->heap.cells;
  if (!records.refs)
    column_write(column, cells + record_field(records.first, field), group);
  else
    for (uint32_t i = 0; i < group.count; i++)
      column[group.lanes[i]] = cells[record_field(records.refs[i], field)];
}

#endif
