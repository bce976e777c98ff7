// The same elements under another shape or layout.
#include "harness/targets/mlir/export/parts.h"

Metadata mlir_strided_metadata(Writer *w, const Term *buffer) {
  uint32_t rank = buffer->shape.rank;
  Metadata metadata = {.base = mlir_name(w, term_array(TYPE_BUFFER, buffer->elem, (Shape){0}))};
  Terms numbers = mlir_name_indices(w, 1 + 2 * rank);
  mlir_line(w, "$v, $V = memref.extract_strided_metadata $v : $t -> $t, $T", metadata.base, numbers,
            buffer, buffer, metadata.base, numbers);
  metadata.offset = numbers.at[0];
  for (uint32_t axis = 0; axis < rank; axis++)
    metadata.strides[axis] = numbers.at[1 + rank + axis];
  return metadata;
}

const Term *mlir_reinterpret(Writer *w, const Term *buffer, Size offset, Sizes sizes,
                             Sizes strides) {
  Sizes offsets = {1, {offset}};
  mlir_settle(w, &sizes);
  mlir_settle(w, &strides);
  Term type = term_sized(TYPE_BUFFER, buffer->elem, &sizes);
  type.layout = (Strides){true, offset.from ? EXTENT_DYNAMIC : offset.fixed, {0}};
  for (uint32_t axis = 0; axis < sizes.rank; axis++)
    type.layout.at[axis] = strides.at[axis].from ? EXTENT_DYNAMIC : strides.at[axis].fixed;
  return mlir_define(
      w, type, "memref.reinterpret_cast $v to offset: [$Z], sizes: [$Z], strides: [$Z] : $t to $r",
      buffer, &offsets, &sizes, &strides, buffer);
}

static uint32_t dynamic_count(const Shape *shape) {
  uint32_t count = 0;
  for (uint32_t axis = 0; axis < shape->rank; axis++)
    count += shape->dims[axis] == DIM_DYNAMIC;
  return count;
}

// The groups of axes of `many` that give those of `few`, such as "[0, 1], [2]"; NULL if there are
// none. Where a size is dynamic, it finds only a single group.
static const char *reassociation(Writer *w, const Shape *many, const Shape *few) {
  Text text = {.arena = w->arena};
  uint32_t next = 0;
  if (few->rank >= many->rank || (few->rank != 1 && dynamic_count(many) + dynamic_count(few) > 0))
    return NULL;
  for (uint32_t axis = 0; axis < few->rank; axis++) {
    bool is_last = axis + 1 == few->rank;
    uint64_t size = 1;
    text_add(&text, axis ? ", [" : "[");
    for (uint32_t first = next; next < many->rank; size *= many->dims[next++]) {
      if (next > first && !is_last && size == few->dims[axis])
        break;
      text_printf(&text, next > first ? ", %u" : "%u", next);
    }
    text_add(&text, "]");
    if (!is_last && next == many->rank)
      return NULL;
    if (few->rank > 1 && size != few->dims[axis])
      return NULL;
  }
  return text_string(&text);
}

static const Term *collapse(Writer *w, const Term *x, Shape shape, const char *groups) {
  return mlir_define(w, term_array(x->kind, x->elem, shape),
                     "$s.collapse_shape $v [$s] : $t into $r", term_dialect(x), x, groups, x);
}

static const Term *expand(Writer *w, const Term *x, Sizes sizes, const char *groups) {
  mlir_settle(w, &sizes);
  return mlir_define(w, term_sized(x->kind, x->elem, &sizes),
                     "$s.expand_shape $v [$s] output_shape [$Z] : $t into $r", term_dialect(x), x,
                     groups, &sizes, x);
}

static Shape flat_shape(const Shape *shape) {
  return (Shape){1, {dynamic_count(shape) ? DIM_DYNAMIC : shape_cells(shape)}};
}

// By way of rank 1, unless one op does it.
static const Term *regroup(Writer *w, const Term *x, Sizes sizes) {
  Shape to = term_sized(x->kind, x->elem, &sizes).shape, flat = flat_shape(&x->shape);
  bool is_static = !dynamic_count(&x->shape) && !dynamic_count(&to);
  const char *groups = is_static ? reassociation(w, &x->shape, &to) : NULL;
  if (groups)
    return collapse(w, x, to, groups);
  groups = is_static ? reassociation(w, &to, &x->shape) : NULL;
  if (groups)
    return expand(w, x, sizes, groups);
  if (x->shape.rank > 1)
    x = collapse(w, x, flat, reassociation(w, &x->shape, &flat));
  else if (!x->shape.rank)
    x = expand(w, x, (Sizes){1, {size_fixed(1)}}, "");
  flat = flat_shape(&to);
  x = mlir_cast_shape(w, x, &flat);
  if (to.rank == 1)
    return x;
  return to.rank ? expand(w, x, sizes, reassociation(w, &to, &flat)) : collapse(w, x, to, "");
}

static bool has_empty_axis(const Shape *shape) {
  for (uint32_t axis = 0; axis < shape->rank; axis++)
    if (!shape->dims[axis])
      return true;
  return false;
}

// A buffer is contiguous when this runs, or else the input is not judged, though its type may not
// say so. The lowering of expand_shape finds a dynamic size by a division, so it takes only one,
// and no size of 0.
const Term *mlir_reshape(Writer *w, const Term *x, Sizes sizes) {
  Term type = term_sized(x->kind, x->elem, &sizes);
  bool by_shape =
      x->kind == TYPE_TENSOR && sizes.rank && x->shape.rank && mlir_choice(w, "reshapes", 8) == 1;
  if (!by_shape && !x->layout.are_stated && dynamic_count(&type.shape) <= 1 &&
      !has_empty_axis(&type.shape) && !has_empty_axis(&x->shape))
    return regroup(w, x, sizes);
  if (x->kind == TYPE_BUFFER) {
    Metadata metadata = mlir_strided_metadata(w, x);
    return mlir_reinterpret(w, metadata.base, size_of_index(metadata.offset), sizes,
                            mlir_row_major_strides(w, &sizes));
  }
  if (has_empty_axis(&type.shape) || has_empty_axis(&x->shape))
    return mlir_blank(w, TYPE_TENSOR, x->elem, &sizes);
  Terms values = mlir_terms(w, sizes.rank);
  for (uint32_t axis = 0; axis < sizes.rank; axis++)
    values.at[axis] = mlir_size_value(w, sizes.at[axis]);
  const Term *shape = mlir_define(w, term_array(TYPE_TENSOR, ELEM_INDEX, (Shape){1, {sizes.rank}}),
                                  "tensor.from_elements $V : $r", values);
  return mlir_define(w, type, "tensor.reshape $v($v) : ($t, $t) -> $r", x, shape, x, shape);
}

const Term *mlir_view_transpose(Writer *w, const Term *x, const uint8_t *perm) {
  if (!x->shape.rank)
    return x;
  Strides source = term_strides(x);
  Term type = *x;
  type.layout = source;
  Text order = {.arena = w->arena};
  for (uint32_t axis = 0; axis < x->shape.rank; axis++) {
    type.shape.dims[axis] = x->shape.dims[perm[axis]];
    type.size_ids[axis] = x->size_ids[perm[axis]];
    type.layout.at[axis] = source.at[perm[axis]];
    text_printf(&order, axis ? ", d%u" : "d%u", perm[axis]);
  }
  return mlir_define(w, type, "memref.transpose $v ($s) -> ($s) : $t to $r", x,
                     mlir_loop_names(w, 0, x->shape.rank), text_string(&order), x);
}
