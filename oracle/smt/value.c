#include "oracle/smt/value.h"

static TermId storage_or_none(Terms *t, Cell cell) {
  return cell.storage ? cell.storage : term_i64(t, NO_STORAGE);
}

Cell cell_select(Terms *t, TermId condition, Cell x, Cell y) {
  if (is_truth_value(condition))
    return condition == TERM_TRUE ? x : y;
  Cell merged = x.poison == TERM_TRUE ? y : x;
  merged.poison = term_select(t, condition, x.poison, y.poison);
  if (x.poison == TERM_TRUE || y.poison == TERM_TRUE)
    return merged;
  merged.value = term_select(t, condition, x.value, y.value);
  merged.unknown = term_select(t, condition, x.unknown, y.unknown);
  if (x.storage || y.storage) {
    TermId first = storage_or_none(t, x);
    merged.storage = term_select(t, condition, first, storage_or_none(t, y));
  }
  return merged;
}

static const Shape *kept_shape(Terms *t, const Shape *shape) {
  static const Shape scalar;
  return shape && shape->rank ? arena_copy(t->arena, shape, sizeof *shape) : &scalar;
}

Cell *sym_new_cells(Terms *t, const Shape *shape, const Sym **sym) {
  uint32_t count = shape ? shape_cells(shape) : 1;
  if (count > MAX_TERMS)
    terms_give_up(t, "an array is too large");
  terms_spend(t, 1 + count / 4);
  Sym *fresh = arena_alloc(t->arena, sizeof(Sym) + count * sizeof(Cell));
  *fresh = (Sym){.cells = (Cell *)(fresh + 1), .count = count, .shape = kept_shape(t, shape)};
  *sym = fresh;
  return (Cell *)(fresh + 1);
}

const Sym **sym_new_items(Terms *t, TermId head, uint32_t count, const Sym **sym) {
  terms_spend(t, 1 + count / 4);
  Sym *fresh = arena_zalloc(t->arena, sizeof(Sym) + count * sizeof(Sym *));
  *fresh = (Sym){.items = (const Sym **)(fresh + 1), .count = count, .head = head};
  *sym = fresh;
  return (const Sym **)(fresh + 1);
}

const Sym *sym_of_cell(Terms *t, Cell cell) {
  const Sym *sym = NULL;
  *sym_new_cells(t, NULL, &sym) = cell;
  return sym;
}

const Sym *sym_of_items(Terms *t, TermId head, const Sym *const *items, uint32_t count) {
  const Sym *sym = NULL;
  const Sym **copies = sym_new_items(t, head, count, &sym);
  for (uint32_t i = 0; i < count; i++)
    copies[i] = items[i];
  return sym;
}

const Sym *sym_reshaped(Terms *t, const Sym *array, const Shape *shape, const View *view) {
  Sym *sym = arena_copy(t->arena, array, sizeof *array);
  sym->shape = kept_shape(t, shape);
  sym->view = view ? arena_copy(t->arena, view, sizeof *view) : NULL;
  return sym;
}

uint32_t strided_index(const Shape *shape, const uint32_t *strides, uint32_t n) {
  uint32_t index = 0;
  for (uint32_t axis = shape->rank; axis--; n /= shape->dims[axis])
    index += n % shape->dims[axis] * strides[axis];
  return index;
}

const Sym *sym_gather(Terms *t, const Cell *cells, const Shape *shape, const uint32_t *strides) {
  const Sym *result = NULL;
  Cell *out = sym_new_cells(t, shape, &result);
  for (uint32_t i = 0; i < result->count; i++)
    out[i] = cells[strided_index(shape, strides, i)];
  return result;
}

const Sym *sym_stretched(Terms *t, const Sym *array, const Shape *shape) {
  const Shape *from = array->shape;
  if (shapes_equal(from, shape))
    return array;
  uint32_t own[MAX_RANK], strides[MAX_RANK] = {0};
  shape_row_major_strides(from, own);
  for (uint32_t axis = 0; axis < from->rank; axis++)
    strides[shape->rank - from->rank + axis] = from->dims[axis] == 1 ? 0 : own[axis];
  return sym_gather(t, array->cells, shape, strides);
}
