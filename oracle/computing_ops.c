// The ops that compute new elements. Each computes the cells, notes the corners that they touch,
// and then, in a run that has marks, asks marks.c for those.
#include "oracle/corners.h"
#include "oracle/marks.h"
#include "oracle/work.h"

static bool has_marks(Row row, uint32_t count) {
  Mark any = MARK_NONE;
  for (uint32_t i = 0; row.marks && i < count; i++)
    any |= row.marks[i];
  return any;
}

// Notes them, and tells whether one of them gives poison.
static bool note_corners(Run *run, Hazards corners) {
  run_note(run, corners & ~run->poisoned);
  return corners & run->poisoned;
}

// Models start a maximum from an infinity, and mask scores with one before their `exp`. Every array
// compiler keeps to IEEE there, and under reordering the bounds make an overflow unknown.
static bool only_passes_infinities(const Run *run, OpKind kind, Elem elem, Row out, Row x, Row y,
                                   uint32_t count) {
  bool compares = op_table[kind].rule == RULE_COMPARE;
  if (!(run->liberties & LIBERTY_REORDER) || !(compares || kind == OP_MIN || kind == OP_MAX ||
                                               kind == OP_ADD || kind == OP_SUB || kind == OP_EXP))
    return false;
  for (uint32_t i = 0; i < count; i++)
    if (isnan(float_value(elem, x.cells[i])) || isnan(float_value(elem, y.cells[i])) ||
        (!compares && isnan(float_value(elem, out.cells[i]))))
      return false;
  return true;
}

void run_compute(Run *run, OpKind kind, Flags flags, Elem elem, Row out, Row x, Row y,
                 uint32_t count) {
  oracle_row_function(kind, elem)(elem, out.cells, x.cells, y.cells, count);
  Hazards corners = run_seeks_corners(run, kind, elem)
                        ? corners_of_row(kind, elem, out.cells, x.cells, y.cells, count)
                        : 0;
  if (corners & HAZARD_NOT_FINITE && only_passes_infinities(run, kind, elem, out, x, y, count))
    corners &= ~HAZARD_NOT_FINITE;
  bool poisons = note_corners(run, corners);
  if (!run->memory)
    return;
  bool marked = poisons || flags || marks_may_start(run, kind, elem) || has_marks(x, count) ||
                has_marks(y, count);
  for (uint32_t i = 0; i < count; i++)
    out.marks[i] = marked ? mark_of_arithmetic(run, &(Calculation){kind, flags, elem, row_get(x, i),
                                                                   row_get(y, i), out.cells[i]})
                          : MARK_NONE;
}

static Row as_result(const Work *w, uint32_t i) {
  return work_stretched(w, i, &w->type->shape, w->type->cell_count, i);
}

void work_arithmetic(const Work *w) {
  Row out = work_result(w), x = as_result(w, 0), y = w->count > 1 ? as_result(w, 1) : x;
  run_compute(w->run, w->in->kind, w->in->attrs->flags, work_elem(w, 0), out, x, y,
              w->type->cell_count);
}

void work_select(const Work *w) {
  Row out = work_result(w), operands[] = {as_result(w, 0), as_result(w, 1), as_result(w, 2)};
  for (uint32_t i = 0; i < w->type->cell_count; i++) {
    Slot condition = row_get(operands[0], i);
    out.cells[i] = operands[condition.cell ? 1 : 2].cells[i];
    if (out.marks)
      out.marks[i] = mark_of_select(w->run, w->in->attrs->flags, w->type->elem, condition,
                                    row_get(operands[1], i), row_get(operands[2], i));
  }
}

void work_convert(const Work *w) {
  Row out = work_result(w), x = as_result(w, 0);
  Run *run = w->run;
  OpKind kind = w->in->kind;
  Elem from = work_elem(w, 0), to = w->type->elem;
  bool watched = kind != OP_BITCAST && (run->watched | run->poisoned) & FLOAT_CORNERS;
  for (uint32_t i = 0; i < w->type->cell_count; i++) {
    out.cells[i] = kind == OP_BITCAST ? oracle_bitcast(to, x.cells[i])
                                      : oracle_convert(from, to, kind == OP_UCONVERT, x.cells[i]);
    if (watched)
      note_corners(run,
                   corners_of_convert(from, to, kind == OP_UCONVERT, x.cells[i], out.cells[i]));
    if (out.marks)
      out.marks[i] = mark_of_convert(run,
                                     &(Calculation){kind, w->in->attrs->flags, from, row_get(x, i),
                                                    row_get(x, i), out.cells[i]},
                                     to);
  }
}

void work_fma(const Work *w) {
  Row out = work_result(w), operands[] = {as_result(w, 0), as_result(w, 1), as_result(w, 2)};
  Elem elem = w->type->elem;
  for (uint32_t i = 0; i < w->type->cell_count; i++) {
    Slot x = row_get(operands[0], i), y = row_get(operands[1], i), z = row_get(operands[2], i);
    out.cells[i] = oracle_fma(elem, x.cell, y.cell, z.cell);
    if (run_seeks_corners(w->run, OP_MUL, elem))
      note_corners(w->run, corners_of_fma(elem, x.cell, y.cell, z.cell));
    out.marks[i] = mark_of_fma(
        w->run, &(Calculation){OP_FMA, w->in->attrs->flags, elem, x, y, out.cells[i]}, z);
  }
}

static Slot calculate(Run *run, OpKind kind, Flags flags, Elem elem, Slot x, Slot y) {
  Calculation c = {kind, flags, elem, x, y, 0};
  oracle_row_function(kind, elem)(elem, &c.result, &x.cell, &y.cell, 1);
  return (Slot){.cell = c.result, .mark = mark_of_arithmetic(run, &c)};
}

static Mark mark_of_dot(const Work *w, Row a, Row b, uint32_t count, size_t b_stride) {
  Run *run = w->run;
  Flags flags = w->in->attrs->flags;
  Elem elem = w->type->elem;
  Mark mark = run->liberties & LIBERTY_REORDER && elem_is_float(elem) && count && !flags
                  ? bound_of_dot(run->arena, run->liberties, elem, a, b, count, b_stride)
                  : MARK_UNKNOWN;
  if (mark != MARK_UNKNOWN)
    return mark;
  ArenaMark start = arena_mark(run->arena);
  Slot sum = {0};
  for (uint32_t k = 0; k < count; k++)
    sum = calculate(run, OP_ADD, flags, elem, sum,
                    calculate(run, OP_MUL, flags, elem, row_get(a, k), row_get(b, k * b_stride)));
  return mark_keep(run->arena, start, sum.mark);
}

void work_matmul(const Work *w) {
  Run *run = w->run;
  const Datum *left = work_array(w, 0), *right = work_array(w, 1);
  Elem elem = left->elem;
  uint32_t rows = left->shape.dims[0], inner = left->shape.dims[1], columns = right->shape.dims[1];
  run_spend(run, (uint64_t)w->type->cell_count * (inner ? inner - 1 : 0));
  Row out = work_result(w);
  Row a = array_read_dense(run, w->in, left, 0), b = array_read_dense(run, w->in, right, 1);
  oracle_matmul(elem, out.cells, a.cells, b.cells, rows, inner, columns);
  // An infinity or a NaN in any step of a sum stays in its result.
  Hazards sought = (run->watched | run->poisoned) & corners_of_op(OP_MUL, elem);
  Hazards corners = sought == HAZARD_NOT_FINITE ? corners_of_row(OP_EQ, elem, out.cells, out.cells,
                                                                 out.cells, w->type->cell_count) &
                                                      sought
                    : sought ? corners_of_matmul(elem, a.cells, b.cells, rows, inner, columns)
                             : 0;
  bool poisons = note_corners(run, corners);
  if (!run->memory)
    return;
  bool marked = poisons || w->in->attrs->flags || marks_may_start(run, OP_MUL, elem) ||
                has_marks(a, rows * inner) || has_marks(b, inner * columns);
  for (uint32_t row = 0; row < rows; row++)
    for (uint32_t column = 0; column < columns; column++)
      *out.marks++ = marked ? mark_of_dot(w, row_from(a, (size_t)row * inner), row_from(b, column),
                                          inner, columns)
                            : MARK_NONE;
}

// Combines `count` rows of the result's size, which lie `stride` elements apart.
static void fold_rows(const Work *w, Row rows, uint32_t count, size_t stride) {
  const Attrs *attrs = w->in->attrs;
  Elem elem = w->type->elem;
  uint32_t size = w->type->cell_count;
  Row out = work_result(w), other = run_spare(w->run, 2, size), so_far = rows;
  if (count == 0)
    row_fill(out, (Slot){.cell = oracle_neutral(attrs->combine, elem)}, size);
  if (count == 1)
    row_copy(out, rows, size);
  // A compiler may start from a neutral element, which can change the sign of a zero.
  for (uint32_t i = 0; count == 1 && out.marks && i < size; i++)
    out.marks[i] = mark_of_lone_term(w->run, attrs->flags, elem, row_get(out, i));
  for (uint32_t i = 1; i < count; i++) {
    Row target = (count - i) % 2 ? out : other;
    run_compute(w->run, attrs->combine, attrs->flags, elem, target, so_far,
                row_from(rows, i * stride), size);
    so_far = target;
  }
}

void work_reduce(const Work *w) {
  uint32_t size = w->type->cell_count;
  if (w->in->kind == OP_ALL_REDUCE) {
    fold_rows(w, work_stretched(w, 0, &w->type->shape, size, 0), ALL_REDUCE_REPLICAS, 0);
    return;
  }
  const Datum *array = array_read(w->run, w->in, work_array(w, 0));
  uint32_t axis = (uint32_t)w->in->attrs->axis, count = array->shape.dims[axis];
  run_spend(w->run, (uint64_t)count * size);
  Shape shape = array->shape;
  uint32_t strides[MAX_RANK] = {0};
  // The folded axis comes first.
  for (uint32_t i = 0; i < shape.rank; i++) {
    uint32_t source = i == 0 ? axis : i - (i <= axis);
    shape.dims[i] = array->shape.dims[source];
    strides[i] = array->strides[source];
  }
  Row rows = run_spare(w->run, 0, count * size);
  row_gather(rows, row_of_array(array), &shape, strides);
  fold_rows(w, rows, count, size);
}
