// The ops that move elements, or make views of them.
#include "oracle/last_uses.h"
#include "oracle/memory.h"
#include "oracle/view.h"
#include "oracle/work.h"

static void permute_strides(uint32_t *strides, const Datum *array, const Attrs *attrs) {
  for (uint32_t axis = 0; axis < array->shape.rank; axis++)
    strides[axis] = array->strides[attrs->perm[axis]];
}

void work_transpose(const Work *w) {
  const Datum *array = array_read(w->run, w->in, work_array(w, 0));
  uint32_t strides[MAX_RANK] = {0};
  permute_strides(strides, array, w->in->attrs);
  row_gather(work_result(w), row_of_array(array), &w->type->shape, strides);
}

void work_copy(const Work *w) {
  Row result = work_result(w);
  row_copy(result, array_read_dense(w->run, w->in, work_array(w, 0), 0), w->type->cell_count);
}

void work_broadcast(const Work *w) {
  uint32_t count = w->type->cell_count;
  Row result = work_result(w);
  if (w->in->operands[0].scalar)
    row_fill(result, *work_operand(w, 0), count);
  else
    row_copy(result, work_stretched(w, 0, &w->type->shape, count, 0), count);
}

// Writes the part at a place along the axis, and gives the place behind it.
static uint32_t add_part(const Work *w, const Datum *part, uint32_t filled) {
  const Datum *whole = w->frame[w->in->result].datum;
  uint64_t axis = w->in->attrs->axis;
  row_scatter(row_from(row_of_array(whole), (size_t)filled * whole->strides[axis]), &part->shape,
              whole->strides, array_read_dense(w->run, w->in, part, 0));
  return filled + part->shape.dims[axis];
}

void work_concat_list(const Work *w) {
  const Datum *list = work_array(w, 0);
  uint32_t used = 0;
  work_result(w);
  run_access(w->run, w->in, ACCESS_READ, list);
  for (uint32_t filled = 0; filled < w->type->shape.dims[w->in->attrs->axis]; used++) {
    if (used == list->item_count) {
      run_trap(w->run, w->in, END_LIST_INDEX);
      return;
    }
    filled = add_part(w, list->items[used], filled);
  }
  if (used < list->item_count)
    run_note(w->run, HAZARD_LONG_LIST);
}

// An index at which a run of `length` elements starts, clamped so that the run fits the axis.
static inline uint32_t clamped(const Work *w, uint32_t i, uint64_t length, uint32_t dim) {
  uint64_t index = work_known(w, i);
  if (UNLIKELY(length > dim))
    run_undefined(w->run, HAZARD_INDEX_OUT_OF_BOUNDS);
  if (LIKELY(index <= dim - length))
    return (uint32_t)index;
  run_note(w->run, HAZARD_CLAMPED_OFFSET);
  return (int64_t)index < 0 ? 0 : dim - (uint32_t)length;
}

// The distance from the array's first element to the one that the last operands name.
static inline uint32_t element_place(const Work *w, const Datum *array) {
  uint32_t place = 0, rank = array->shape.rank, first = w->count - rank;
  for (uint32_t axis = 0; axis < rank; axis++)
    place += clamped(w, first + axis, 1, array->shape.dims[axis]) * array->strides[axis];
  return place;
}

// The same for the start of a block. `steps` may be NULL for steps of 1.
static uint32_t block_place(const Work *w, const Datum *array, const Shape *block,
                            const uint8_t *steps) {
  uint32_t place = 0, rank = array->shape.rank, first = w->count - rank;
  for (uint32_t axis = 0; axis < rank; axis++) {
    uint64_t size = block->dims[axis], length = size && steps ? (size - 1) * steps[axis] + 1 : size;
    place += clamped(w, first + axis, length, array->shape.dims[axis]) * array->strides[axis];
  }
  return shape_cells(block) ? place : 0;
}

void work_insert(const Work *w) {
  const Datum *tensor = work_array(w, 0);
  Row result = row_of_array(tensor);
  if (w->in->is_last_use && work_operand(w, 0)->mark == SLOT_IS_SOLE) {
    run_spend(w->run, w->in->kind == OP_INSERT ? 0 : shape_cells(&work_array(w, 1)->shape));
    work_give(w, *work_operand(w, 0));
  } else {
    result = work_result(w);
    row_copy(result, row_of_array(tensor), w->type->cell_count);
    w->frame[w->in->result].mark = SLOT_IS_SOLE;
  }
  if (w->in->kind == OP_INSERT) {
    row_set(result, element_place(w, tensor), *work_operand(w, 1));
    return;
  }
  const Datum *block = work_array(w, 1);
  row_scatter(row_from(result, block_place(w, tensor, &block->shape, NULL)), &block->shape,
              tensor->strides, row_of_array(block));
}

void work_extract_slice(const Work *w) {
  const Datum *tensor = work_array(w, 0);
  Row start = row_from(row_of_array(tensor), block_place(w, tensor, &w->type->shape, NULL));
  row_gather(work_result(w), start, &w->type->shape, tensor->strides);
}

void work_load(const Work *w) {
  const Datum *array = work_array(w, 0);
  uint32_t place = element_place(w, array);
  bool is_buffer = array->kind == TYPE_BUFFER;
  if (is_buffer)
    run_access(w->run, w->in, ACCESS_READ, array->storage);
  work_give(w, is_buffer && w->run->memory ? memory_load(w->run, array, place)
                                           : row_get(row_of_array(array), place));
}

void work_store(const Work *w) {
  const Datum *buffer = work_array(w, 0);
  uint32_t place = element_place(w, buffer);
  run_access(w->run, w->in, ACCESS_WRITE, buffer->storage);
  if (w->run->memory)
    memory_store(w->run, buffer, place, *work_operand(w, 1));
  else
    row_set(row_of_array(buffer), place, *work_operand(w, 1));
}

// The result is the first operand's cells in the result's shape. The caller sets the strides.
static Datum *result_view(const Work *w) {
  Datum *view = arena_copy(w->run->arena, work_array(w, 0), sizeof *view);
  view->shape = w->type->shape;
  work_give(w, (Slot){.datum = view});
  return view;
}

void work_view_slice(const Work *w) {
  Datum *view = result_view(w);
  const uint8_t *steps = w->in->attrs->steps;
  view_advance(view, block_place(w, work_array(w, 0), &view->shape, steps));
  for (uint32_t axis = 0; axis < view->shape.rank; axis++)
    view->strides[axis] *= view->shape.dims[axis] > 1 ? steps[axis] : 1;
}

void work_view_index(const Work *w) {
  const Datum *buffer = work_array(w, 0);
  Datum *view = result_view(w);
  uint32_t axis = (uint32_t)w->in->attrs->axis;
  view_advance(view, clamped(w, 1, 1, buffer->shape.dims[axis]) * buffer->strides[axis]);
  for (; axis <= view->shape.rank; axis++)
    view->strides[axis] = axis < view->shape.rank ? buffer->strides[axis + 1] : 0;
}

void work_view_reshape(const Work *w) {
  if (view_dense_count(work_array(w, 0)) == NOT_DENSE) {
    run_note(w->run, HAZARD_COPYING_RESHAPE);
    work_copy(w);
    return;
  }
  Datum *view = result_view(w);
  shape_row_major_strides(&view->shape, view->strides);
}

static bool are_one_view(const Datum *a, const Datum *b) {
  bool same = a->cells == b->cells && a->offset == b->offset && shapes_equal(&a->shape, &b->shape);
  for (uint32_t axis = 0; axis < a->shape.rank; axis++)
    same &= a->strides[axis] == b->strides[axis] || a->shape.dims[axis] == 1;
  return same;
}

// The first byte of an element, in its storage.
static uint32_t byte_of(const Datum *view, uint32_t place) {
  uint32_t size = elem_bytes(view->elem);
  return view_is_far(view) ? view->offset + place * size : (view->offset + place) * size;
}

static bool share_elements(Arena *arena, const Datum *a, const Datum *b) {
  ArenaMark mark = arena_mark(arena);
  Map bytes = {0};
  bool shared = false;
  VIEW_EACH(place, &a->shape, a->strides, *map_slot(arena, &bytes, byte_of(a, place)) = 1);
  VIEW_EACH(place, &b->shape, b->strides, shared |= map_get(&bytes, byte_of(b, place)));
  arena_release(arena, mark);
  return shared;
}

void work_write_all(const Work *w) {
  Run *run = w->run;
  const Datum *buffer = work_array(w, 0);
  const Datum *source = w->in->operands[1].scalar ? NULL : work_array(w, 1);
  uint32_t count = shape_cells(&buffer->shape);
  run_spend(run, count);
  Row room = run_spare(run, 2, count), written = work_stretched(w, 1, &buffer->shape, count, 1);
  bool may_overlap = source && source->kind == TYPE_BUFFER && source->storage == buffer->storage;
  // To copy a view onto itself changes nothing, in whichever order it is done.
  if (may_overlap && run->watched & HAZARD_OVERLAPPING_WRITE &&
      !(w->in->kind == OP_COPY_INTO && are_one_view(source, buffer)) &&
      share_elements(run->arena, source, buffer))
    run_note(run, HAZARD_OVERLAPPING_WRITE);
  if (w->in->kind == OP_INPLACE)
    run_compute(run, w->in->attrs->combine, 0, buffer->elem, room,
                array_read_dense(run, w->in, buffer, 0), written, count);
  else if (may_overlap)
    row_copy(room, written, count);
  array_write(run, w->in, buffer, w->in->kind == OP_INPLACE || may_overlap ? room : written);
}

void work_concat(const Work *w) {
  work_result(w);
  for (uint32_t i = 0, filled = 0; i < w->count; i++)
    filled = add_part(w, work_array(w, i), filled);
}

void work_from_elements(const Work *w) {
  Row result = work_result(w);
  for (uint32_t i = 0; i < w->count; i++)
    row_set(result, i, *work_operand(w, i));
}

void work_poison(const Work *w) {
  row_fill(work_result(w), (Slot){.mark = MARK_POISON}, w->type->cell_count);
}

void work_dim(const Work *w) {
  work_give(w, (Slot){.cell = work_array(w, 0)->shape.dims[w->in->attrs->axis]});
}

void work_stride(const Work *w) {
  work_give(w, (Slot){.cell = (uint64_t)(int32_t)work_array(w, 0)->strides[w->in->attrs->axis]});
}

void work_cast(const Work *w) {
  work_give(w, *work_operand(w, 0));
}

void work_view_transpose(const Work *w) {
  permute_strides(result_view(w)->strides, work_array(w, 0), w->in->attrs);
}
