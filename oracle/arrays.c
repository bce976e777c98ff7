#include "oracle/arrays.h"

#include "oracle/memory.h"
#include "oracle/view.h"

void row_copy(Row to, Row from, uint32_t count) {
  memcpy(to.cells, from.cells, count * sizeof *to.cells);
  if (to.marks && from.marks)
    memcpy(to.marks, from.marks, count * sizeof *to.marks);
  else if (to.marks)
    memset(to.marks, MARK_NONE, count * sizeof *to.marks);
}

void row_gather(Row to, Row from, const Shape *shape, const uint32_t *strides) {
  VIEW_EACH(place, shape, strides, *to.cells++ = from.cells[place]);
  if (to.marks)
    VIEW_EACH(place, shape, strides, *to.marks++ = from.marks ? from.marks[place] : MARK_NONE);
}

void row_scatter(Row to, const Shape *shape, const uint32_t *strides, Row from) {
  VIEW_EACH(place, shape, strides, to.cells[place] = *from.cells++);
  if (to.marks)
    VIEW_EACH(place, shape, strides, to.marks[place] = from.marks ? *from.marks++ : MARK_NONE);
}

void spare_grow(Run *run, Spare *spare, uint32_t count) {
  spare->capacity = (uint32_t)max_u64(count + 1, 2 * spare->capacity);
  spare->row = (Row){ARENA_ARRAY(run->arena, uint64_t, spare->capacity),
                     run->memory ? ARENA_ARRAY(run->arena, Mark, spare->capacity) : NULL};
}

Type run_array_type(Run *run, TypeKind kind, Elem elem, const Shape *shape) {
  if (shape_is_too_large(shape))
    run_abandon(run, END_OUT_OF_MEMORY);
  Type type = {.kind = kind, .elem = elem, .shape = *shape, .cell_count = shape_cells(shape)};
  shape_row_major_strides(shape, type.strides);
  return type;
}

Datum *array_new(Run *run, const Type *type) {
  uint32_t count = type->cell_count;
  run_spend(run, count);
  // Storage is told apart by its address, even if it is empty.
  size_t words = (run->memory ? 2 * (size_t)count : count) + !count;
  Datum *array = arena_alloc(run->arena, sizeof(Datum) + words * sizeof(uint64_t));
  array->kind = type->kind;
  array->elem = type->elem;
  array->storage = array->cells = (uint64_t *)(array + 1);
  array->marks = run->memory ? array->cells + count : NULL;
  array->offset = 0;
  array->shape = type->shape;
  memcpy(array->strides, type->strides, sizeof array->strides);
  if (run->memory && type->kind == TYPE_BUFFER)
    memory_add(run, array, count);
  return array;
}

const Datum *array_read(Run *run, const Instruction *in, const Datum *array) {
  if (LIKELY(!run->observer && !run->memory) || array->kind != TYPE_BUFFER)
    return array;
  run_access(run, in, ACCESS_READ, array->storage);
  return run->memory ? memory_read(run, array) : array;
}

Row array_read_stretched(Run *run, const Instruction *in, const Datum *array, const Shape *shape,
                         uint32_t count, uint32_t which) {
  if (array->kind == TYPE_TENSOR && shapes_equal(&array->shape, shape))
    return row_of_array(array);
  array = array_read(run, in, array);
  // Stretching keeps the order of the cells if it adds none.
  if (view_dense_count(array) == count)
    return row_of_array(array);
  uint32_t strides[MAX_RANK] = {0}, added = shape->rank - array->shape.rank;
  for (uint32_t axis = 0; axis < array->shape.rank; axis++)
    strides[added + axis] = array->shape.dims[axis] == 1 ? 0 : array->strides[axis];
  Row room = run_spare(run, which, count);
  row_gather(room, row_of_array(array), shape, strides);
  return room;
}

Row array_read_dense(Run *run, const Instruction *in, const Datum *array, uint32_t which) {
  return array_read_stretched(run, in, array, &array->shape, shape_cells(&array->shape), which);
}

Datum *array_snapshot(Run *run, const Instruction *in, Datum *array) {
  Type type = run_array_type(run, TYPE_TENSOR, array->elem, &array->shape);
  if (array->kind == TYPE_TENSOR) {
    run_spend(run, type.cell_count); // for comparing it
    return array;
  }
  Datum *tensor = array_new(run, &type);
  const Datum *contents = array_read(run, in, array);
  row_gather(row_of_array(tensor), row_of_array(contents), &contents->shape, contents->strides);
  return tensor;
}

void array_write(Run *run, const Instruction *in, const Datum *buffer, Row from) {
  run_access(run, in, ACCESS_WRITE, buffer->storage);
  if (run->memory && memory_write(run, buffer, from))
    return;
  uint32_t count = view_dense_count(buffer);
  if (count != NOT_DENSE)
    row_copy(row_of_array(buffer), from, count);
  else
    row_scatter(row_of_array(buffer), &buffer->shape, buffer->strides, from);
}
