// The ops on scalars, tensors and buffers.
#include "oracle/corners.h"
#include "oracle/run.h"
#include "oracle/view.h"
#include "src/support/rng.h"

// One op at work.
typedef struct Work {
  Run *run;
  const Instruction *in;
  Slot *frame;
} Work;

ORACLE_INLINE Slot *operand(Work w, uint32_t i) {
  return &w.frame[w.in->operands[i].slot];
}

ORACLE_INLINE Elem operand_elem(Work w, uint32_t i) {
  return w.in->operands[i].scalar ? w.in->operands[i].scalar : operand(w, i)->datum->elem;
}

static inline Datum *fresh_array(Arena *arena, TypeKind kind, Elem elem, const Shape *shape,
                                 uint32_t count) {
  Datum *array = arena_alloc(arena, sizeof(Datum) + count * sizeof(uint64_t));
  array->kind = kind;
  array->elem = elem;
  array->storage = array->cells = (uint64_t *)(array + 1);
  array->offset = 0;
  array->marks = NULL;
  array->shape = *shape;
  shape_row_major_strides(shape, array->strides);
  return array;
}

// Makes the op's result, and gives its cells to fill.
ORACLE_INLINE uint64_t *result_cells(Work w) {
  const Type *type = w.in->type;
  Slot *slot = &w.frame[w.in->result];
  slot->span = 0;
  if (type->kind == TYPE_SCALAR)
    return &slot->cell;
  slot->datum = fresh_array(w.run->arena, type->kind, type->elem, &type->shape, type->cell_count);
  return slot->datum->cells;
}

ORACLE_INLINE uint64_t *spare_row(Run *run, uint32_t which, uint32_t count) {
  Row *row = &run->rows[which];
  if (UNLIKELY(count > row->capacity))
    *row = (Row){ARENA_ARRAY(run->arena, uint64_t, count), count};
  return row->cells;
}

static void gather(uint64_t *out, const uint64_t *start, const Shape *shape,
                   const uint32_t *strides) {
  VIEW_EACH(cell, start, shape, strides, *out++ = *cell);
}

static void scatter(uint64_t *start, const Shape *shape, const uint32_t *strides,
                    const uint64_t *cells) {
  VIEW_EACH(cell, start, shape, strides, *cell = *cells++);
}

ORACLE_INLINE void fill(uint64_t *out, uint64_t cell, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    out[i] = cell;
}

ORACLE_INLINE const Datum *read_array(Work w, const Datum *array) {
  if (w.run->observer && array->kind == TYPE_BUFFER)
    run_access(w.run, w.in, ACCESS_READ, array->storage);
  return array;
}

// The `count` cells of an operand, stretched to `shape`, in row-major order. They are put in `room`
// unless they already lie so.
ORACLE_INLINE const uint64_t *stretched(Work w, uint32_t i, const Shape *shape, uint32_t count,
                                        uint64_t *room) {
  if (w.in->operands[i].scalar) {
    fill(room, operand(w, i)->cell, count);
    return room;
  }
  const Datum *array = read_array(w, operand(w, i)->datum);
  // Stretching keeps the order of the cells if it adds none.
  if (view_dense_count(array) == count)
    return view_start(array);
  uint32_t strides[MAX_RANK] = {0}, added = shape->rank - array->shape.rank;
  for (uint32_t axis = 0; axis < array->shape.rank; axis++)
    strides[added + axis] = array->shape.dims[axis] == 1 ? 0 : array->strides[axis];
  gather(room, view_start(array), shape, strides);
  return room;
}

static const uint64_t *as_result(Work w, uint32_t i) {
  const Type *type = w.in->type;
  return stretched(w, i, &type->shape, type->cell_count, spare_row(w.run, i, type->cell_count));
}

// An array's cells in row-major order; `which` names the spare row to use if they must be moved.
static const uint64_t *dense(Work w, const Datum *array, uint32_t which) {
  if (view_dense_count(read_array(w, array)))
    return view_start(array);
  uint64_t *room = spare_row(w.run, which, shape_cells(&array->shape));
  gather(room, view_start(array), &array->shape, array->strides);
  return room;
}

// `out` is neither operand.
ORACLE_INLINE void compute(Run *run, OpKind kind, Elem elem, uint64_t *out, const uint64_t *x,
                           const uint64_t *y, uint32_t count) {
  oracle_row_function(kind, elem)(elem, out, x, y, count);
  if (run->watched & corners_of_elem(elem))
    run_note(run, corners_of_row(kind, elem, out, x, y, count));
}

static void elementwise(Work w) {
  const uint64_t *x = as_result(w, 0), *y = w.in->operand_count > 1 ? as_result(w, 1) : x;
  compute(w.run, w.in->kind, operand_elem(w, 0), result_cells(w), x, y, w.in->type->cell_count);
}

static void select_cells(Work w) {
  if (w.in->type->kind == TYPE_SCALAR) {
    *result_cells(w) = operand(w, 2 - (uint32_t)operand(w, 0)->cell)->cell;
    return;
  }
  const uint64_t *condition = as_result(w, 0), *x = as_result(w, 1), *y = as_result(w, 2);
  uint64_t *out = result_cells(w);
  for (uint32_t i = 0; i < w.in->type->cell_count; i++)
    out[i] = y[i] ^ ((x[i] ^ y[i]) & -condition[i]);
}

static void convert(Work w) {
  Elem from = operand_elem(w, 0), to = w.in->type->elem;
  bool is_unsigned = w.in->kind == OP_UCONVERT, watched = w.run->watched & FLOAT_CORNERS;
  const uint64_t *x = w.in->operands[0].scalar ? &operand(w, 0)->cell : as_result(w, 0);
  uint64_t *out = result_cells(w);
  for (uint32_t i = 0; i < w.in->type->cell_count; i++) {
    out[i] = oracle_convert(from, to, is_unsigned, x[i]);
    if (watched)
      run_note(w.run, corners_of_convert(from, to, is_unsigned, x[i], out[i]));
  }
}

static void matmul(Work w) {
  const Datum *left = operand(w, 0)->datum, *right = operand(w, 1)->datum;
  const uint64_t *a = dense(w, left, 0), *b = dense(w, right, 1);
  uint32_t rows = left->shape.dims[0], inner = left->shape.dims[1], columns = right->shape.dims[1];
  oracle_matmul(left->elem, result_cells(w), a, b, rows, inner, columns);
  if (w.run->watched & corners_of_elem(left->elem))
    run_note(w.run, corners_of_matmul(left->elem, a, b, rows, inner, columns));
}

// Combines `count` rows of the result's size, which lie `stride` cells apart.
static void fold_rows(Work w, const uint64_t *rows, uint32_t count, size_t stride) {
  uint32_t size = w.in->type->cell_count;
  uint64_t *out = result_cells(w), *other = spare_row(w.run, 2, size);
  const uint64_t *so_far = rows;
  if (count == 1)
    memcpy(out, rows, size * sizeof *out);
  for (uint32_t i = 1; i < count; i++) {
    uint64_t *target = (count - i) % 2 ? out : other;
    compute(w.run, w.in->attrs->combine, w.in->type->elem, target, so_far, rows + i * stride, size);
    so_far = target;
  }
}

static void reduce(Work w) {
  const Datum *array = read_array(w, operand(w, 0)->datum);
  uint32_t axis = (uint32_t)w.in->attrs->axis, count = array->shape.dims[axis];
  Shape shape = array->shape;
  uint32_t strides[MAX_RANK] = {0};
  // The folded axis comes first.
  for (uint32_t i = 0; i < shape.rank; i++) {
    uint32_t source = i == 0 ? axis : i - (i <= axis);
    shape.dims[i] = array->shape.dims[source];
    strides[i] = array->strides[source];
  }
  uint64_t *rows = spare_row(w.run, 0, count * w.in->type->cell_count);
  gather(rows, view_start(array), &shape, strides);
  fold_rows(w, rows, count, w.in->type->cell_count);
}

static void permute_strides(uint32_t *strides, const Datum *array, const Attrs *attrs) {
  for (uint32_t axis = 0; axis < array->shape.rank; axis++)
    strides[axis] = array->strides[attrs->perm[axis]];
}

static void transpose(Work w) {
  const Datum *array = read_array(w, operand(w, 0)->datum);
  uint32_t strides[MAX_RANK] = {0};
  permute_strides(strides, array, w.in->attrs);
  gather(result_cells(w), view_start(array), &w.in->type->shape, strides);
}

static void copy_cells(Work w) {
  const Datum *array = read_array(w, operand(w, 0)->datum);
  uint32_t count = view_dense_count(array);
  if (count)
    memcpy(result_cells(w), view_start(array), count * sizeof(uint64_t));
  else
    gather(result_cells(w), view_start(array), &array->shape, array->strides);
}

static void broadcast(Work w) {
  uint32_t count = w.in->type->cell_count;
  uint64_t *out = result_cells(w);
  const uint64_t *cells = stretched(w, 0, &w.in->type->shape, count, out);
  if (cells != out)
    memcpy(out, cells, count * sizeof *out);
}

static bool concat(Work w) {
  const Datum *list = w.in->kind == OP_CONCAT_LIST ? operand(w, 0)->datum : NULL;
  uint32_t axis = (uint32_t)w.in->attrs->axis, used = 0;
  uint64_t *out = result_cells(w);
  const Datum *whole = w.frame[w.in->result].datum;
  if (list)
    run_access(w.run, w.in, ACCESS_READ, list);
  for (uint32_t filled = 0; filled < whole->shape.dims[axis]; used++) {
    if (list && used == list->item_count)
      return run_trap(w.run, w.in, END_LIST_INDEX);
    const Datum *part = list ? list->items[used] : operand(w, used)->datum;
    scatter(out + (size_t)filled * whole->strides[axis], &part->shape, whole->strides,
            dense(w, part, 0));
    filled += part->shape.dims[axis];
  }
  if (list && used < list->item_count)
    run_note(w.run, HAZARD_LONG_LIST);
  return true;
}

ORACLE_INLINE uint32_t clamped(Work w, uint32_t i, uint32_t greatest) {
  uint64_t index = operand(w, i)->cell;
  if (LIKELY(index <= greatest))
    return (uint32_t)index;
  run_note(w.run, HAZARD_CLAMPED_OFFSET);
  return (int64_t)index < 0 ? 0 : greatest;
}

// How far into the array a block lies whose offsets are the op's last operands. `steps` may be
// NULL for steps of 1, and `block` too for one element.
ORACLE_INLINE uint32_t block_offset(Work w, const Datum *array, const Shape *block,
                                    const uint8_t *steps) {
  uint32_t offset = 0, rank = array->shape.rank, first = w.in->operand_count - rank;
  for (uint32_t axis = 0; axis < rank; axis++) {
    uint32_t reach = block ? (block->dims[axis] - 1) * (steps ? steps[axis] : 1) : 0;
    offset += clamped(w, first + axis, array->shape.dims[axis] - 1 - reach) * array->strides[axis];
  }
  return offset;
}

static void insert(Work w) {
  const Datum *tensor = operand(w, 0)->datum;
  uint64_t *out = memcpy(result_cells(w), tensor->cells, w.in->type->cell_count * sizeof *out);
  if (w.in->kind == OP_INSERT) {
    out[block_offset(w, tensor, NULL, NULL)] = operand(w, 1)->cell;
    return;
  }
  const Datum *block = operand(w, 1)->datum;
  scatter(out + block_offset(w, tensor, &block->shape, NULL), &block->shape, tensor->strides,
          block->cells);
}

// The result is the first operand's cells in the result's shape. The caller sets the strides.
static Datum *result_view(Work w) {
  Datum *view = ARENA_ARRAY(w.run->arena, Datum, 1);
  *view = *operand(w, 0)->datum;
  view->shape = w.in->type->shape;
  w.frame[w.in->result] = (Slot){.datum = view};
  return view;
}

static void view_slice(Work w) {
  Datum *view = result_view(w);
  const uint8_t *steps = w.in->attrs->steps;
  view->offset += block_offset(w, operand(w, 0)->datum, &view->shape, steps);
  for (uint32_t axis = 0; axis < view->shape.rank; axis++)
    view->strides[axis] *= view->shape.dims[axis] > 1 ? steps[axis] : 1;
}

static void view_index(Work w) {
  const Datum *buffer = operand(w, 0)->datum;
  Datum *view = result_view(w);
  uint32_t axis = (uint32_t)w.in->attrs->axis;
  view->offset += clamped(w, 1, buffer->shape.dims[axis] - 1) * buffer->strides[axis];
  for (; axis < MAX_RANK; axis++)
    view->strides[axis] = axis < view->shape.rank ? buffer->strides[axis + 1] : 0;
}

static void view_reshape(Work w) {
  if (view_dense_count(operand(w, 0)->datum)) {
    Datum *view = result_view(w);
    shape_row_major_strides(&view->shape, view->strides);
  } else {
    run_note(w.run, HAZARD_COPYING_RESHAPE);
    copy_cells(w);
  }
}

static bool share_cells(Arena *arena, const Datum *a, const Datum *b) {
  ArenaMark mark = arena_mark(arena);
  Map cells = {0};
  bool shared = false;
  VIEW_EACH(cell, view_start(a), &a->shape, a->strides,
            *map_slot(arena, &cells, (uintptr_t)cell) = 1);
  VIEW_EACH(cell, view_start(b), &b->shape, b->strides, shared |= map_get(&cells, (uintptr_t)cell));
  arena_release(arena, mark);
  return shared;
}

static void write_all(Work w) {
  const Datum *buffer = operand(w, 0)->datum;
  const Datum *source = w.in->operands[1].scalar ? NULL : operand(w, 1)->datum;
  uint32_t count = shape_cells(&buffer->shape);
  uint64_t *written = spare_row(w.run, 2, count);
  const uint64_t *cells = stretched(w, 1, &buffer->shape, count, spare_row(w.run, 1, count));
  bool may_overlap = source && source->kind == TYPE_BUFFER && source->storage == buffer->storage;
  if (may_overlap && w.run->watched & HAZARD_OVERLAPPING_WRITE &&
      share_cells(w.run->arena, source, buffer))
    run_note(w.run, HAZARD_OVERLAPPING_WRITE);
  if (w.in->kind == OP_INPLACE) {
    compute(w.run, w.in->attrs->combine, buffer->elem, written, dense(w, buffer, 0), cells, count);
    cells = written;
  } else if (may_overlap) {
    cells = memcpy(written, cells, count * sizeof *cells);
  }
  run_access(w.run, w.in, ACCESS_WRITE, buffer->storage);
  if (view_dense_count(buffer))
    memcpy(view_start(buffer), cells, count * sizeof *cells);
  else
    scatter(view_start(buffer), &buffer->shape, buffer->strides, cells);
}

static void record(Work w, bool is_draw, Slot slot, Elem scalar) {
  slot.span = 0;
  VEC_PUSH(w.run->arena, &w.run->outcome->trace,
           (TraceEntry){is_draw, run_box(w.run, slot, scalar), NULL});
  run_effect(w.run, w.in);
}

static void print(Work w) {
  Slot slot = *operand(w, 0);
  if (!w.in->operands[0].scalar && slot.datum->kind == TYPE_BUFFER) {
    const Datum *buffer = read_array(w, slot.datum);
    slot.datum = fresh_array(w.run->arena, TYPE_TENSOR, buffer->elem, &buffer->shape,
                             shape_cells(&buffer->shape));
    gather(slot.datum->cells, view_start(buffer), &buffer->shape, buffer->strides);
  }
  record(w, false, slot, w.in->operands[0].scalar);
}

static void draw(Work w) {
  const Type *type = w.in->type;
  uint64_t *out = result_cells(w);
  Rng stream = {w.run->stream};
  for (uint32_t i = 0; i < type->cell_count; i++) {
    uint64_t bits = rng_next(&stream);
    out[i] = elem_is_float(type->elem) ? float_cell(type->elem, (double)(bits >> 56) / 256)
             : type->elem == ELEM_BOOL ? bits & 1
                                       : sign_extend(bits, spare_bits(type->elem));
  }
  w.run->stream = stream.state;
  record(w, true, w.frame[w.in->result], type->kind == TYPE_SCALAR ? type->elem : ELEM_NONE);
}

bool oracle_run_cells(Run *run, const Instruction *in, Slot *frame) {
  Work w = {run, in, frame};
  const Slot *first = &frame[in->operands[0].slot];
  switch (in->kind) {
  case OP_SELECT:
    select_cells(w);
    break;
  case OP_CONVERT:
  case OP_UCONVERT:
    convert(w);
    break;
  case OP_MATMUL:
    matmul(w);
    break;
  case OP_REDUCE:
    reduce(w);
    break;
  case OP_ALL_REDUCE:
    fold_rows(w, as_result(w, 0), ALL_REDUCE_REPLICAS, 0);
    break;
  case OP_TRANSPOSE:
    transpose(w);
    break;
  case OP_RESHAPE:
  case OP_COPY:
  case OP_TO_TENSOR:
  case OP_TO_BUFFER:
    copy_cells(w);
    break;
  case OP_BROADCAST:
  case OP_ALLOC:
    broadcast(w);
    break;
  case OP_CONCAT:
  case OP_CONCAT_LIST:
    return concat(w);
  case OP_FROM_ELEMENTS: {
    uint64_t *out = result_cells(w);
    for (uint32_t i = 0; i < in->operand_count; i++)
      out[i] = operand(w, i)->cell;
    break;
  }
  case OP_EXTRACT:
  case OP_LOAD:
    frame[in->result] = (Slot){
        .cell = view_start(read_array(w, first->datum))[block_offset(w, first->datum, NULL, NULL)]};
    break;
  case OP_STORE:
    run_access(run, in, ACCESS_WRITE, first->datum->storage);
    view_start(first->datum)[block_offset(w, first->datum, NULL, NULL)] = operand(w, 1)->cell;
    break;
  case OP_INSERT:
  case OP_INSERT_SLICE:
    insert(w);
    break;
  case OP_EXTRACT_SLICE:
    gather(result_cells(w),
           first->datum->cells + block_offset(w, first->datum, &in->type->shape, NULL),
           &in->type->shape, first->datum->strides);
    break;
  case OP_VIEW_SLICE:
    view_slice(w);
    break;
  case OP_VIEW_INDEX:
    view_index(w);
    break;
  case OP_VIEW_TRANSPOSE:
    permute_strides(result_view(w)->strides, first->datum, in->attrs);
    break;
  case OP_VIEW_RESHAPE:
    view_reshape(w);
    break;
  case OP_INPLACE:
  case OP_FILL:
  case OP_COPY_INTO:
    write_all(w);
    break;
  case OP_PRINT:
    print(w);
    break;
  case OP_RAND:
    draw(w);
    break;
  default:
    elementwise(w);
    break;
  }
  return true;
}
