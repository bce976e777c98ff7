// Ops on static tensors that move elements, by way of blocked layouts.
#include "harness/targets/mlir/export/parts.h"

typedef struct Tiling {
  uint32_t axis, tile;
  const uint8_t *perm; // of the outer axes; may be NULL
} Tiling;

static const char *tiling_text(Writer *w, Tiling tiling, uint32_t rank) {
  Text text = {.arena = w->arena};
  for (uint32_t axis = 0; tiling.perm && axis < rank; axis++)
    text_printf(&text, "%s%u%s", axis ? ", " : "outer_dims_perm = [", tiling.perm[axis],
                axis + 1 == rank ? "] " : "");
  text_printf(&text, "inner_dims_pos = [%u] inner_tiles = [%u]", tiling.axis, tiling.tile);
  return text_string(&text);
}

static const Term *relayout(Writer *w, const char *name, const Term *x, const Term *filler,
                            Tiling tiling, Shape shape) {
  Term type = term_array(TYPE_TENSOR, x->elem, shape);
  Sizes sizes = sizes_of(&type);
  const Term *target = mlir_blank(w, TYPE_TENSOR, x->elem, &sizes), *result = mlir_name(w, type);
  mlir_begin(w, "$v = $s.$s $v ", result, mlir_is_since(w, 21) ? "linalg" : "tensor", name, x);
  mlir_put(w, filler ? "padding_value($v : $t) " : "", filler, filler);
  mlir_put(w, "$s into $v : $t -> $t\n", tiling_text(w, tiling, x->shape.rank), target, x, target);
  return result;
}

// Without a `filler`, the last tile is padded with zeros if it is short.
static const Term *pack(Writer *w, const Term *x, Tiling tiling, const Term *filler) {
  Shape outer = x->shape, shape = {.rank = outer.rank + 1};
  if (!filler && outer.dims[tiling.axis] % tiling.tile)
    filler = mlir_constant(w, term_scalar(x->elem), 0);
  outer.dims[tiling.axis] = (outer.dims[tiling.axis] + tiling.tile - 1) / tiling.tile;
  for (uint32_t axis = 0; axis < outer.rank; axis++)
    shape.dims[axis] = outer.dims[tiling.perm ? tiling.perm[axis] : axis];
  shape.dims[outer.rank] = tiling.tile;
  return relayout(w, "pack", x, filler, tiling, shape);
}

static const Term *unpack(Writer *w, const Term *x, uint32_t axis, Shape shape) {
  return relayout(w, "unpack", x, NULL, (Tiling){axis, x->shape.dims[shape.rank], NULL}, shape);
}

// Whether `many` is `few` with its last axis split in two.
static bool splits_last_axis(const Shape *few, const Shape *many) {
  return few->rank && many->rank == few->rank + 1 &&
         memcmp(few->dims, many->dims, (few->rank - 1) * sizeof *few->dims) == 0;
}

static const Term *pad_last_axis(Writer *w, const Window *window, Terms x, Shape shape) {
  uint32_t last = shape.rank - 1;
  for (uint32_t axis = 0; axis <= last; axis++)
    if (window->low[axis] || window->stride[axis] > 1 || (axis < last && window->high[axis]))
      return NULL;
  Term type = term_array(TYPE_TENSOR, x.at[0]->elem, shape);
  return mlir_reshape(w, pack(w, x.at[0], (Tiling){last, shape.dims[last], NULL}, x.at[1]),
                      sizes_of(&type));
}

// No op may see padding, which could be its undefined corner.
static const Term *compute_in_tiles(Writer *w, const Op *op, Terms x, Tiling tiling,
                                    const Type *type) {
  for (uint32_t i = 0; i < x.count; i++)
    if (x.at[i]->kind != TYPE_SCALAR && !shapes_equal(&x.at[i]->shape, &type->shape))
      return NULL;
  uint32_t size = type->shape.dims[tiling.axis];
  tiling.tile = size % tiling.tile ? size : tiling.tile;
  for (uint32_t i = 0; i < x.count; i++)
    x.at[i] = x.at[i]->kind == TYPE_SCALAR ? x.at[i] : pack(w, x.at[i], tiling, NULL);
  const Term *tiles =
      mlir_elementwise(w, (Computation){op->kind, op->attrs.flags}, x, TYPE_TENSOR, type->elem);
  return unpack(w, tiles, tiling.axis, type->shape);
}

const Term *mlir_export_packed(Writer *w, const Op *op, Terms x) {
  const Type *type = value_type(w->m, op->results[0]), *first = value_type(w->m, op->operands[0]);
  uint32_t rank = type->shape.rank;
  if (!(w->style & SPELL_PACKS) || type->kind != TYPE_TENSOR || first->kind != TYPE_TENSOR ||
      !type->cell_count || !first->cell_count || !rank || rank == MAX_RANK)
    return NULL;
  Tiling tiling = {mlir_choice(w, "packed axis", rank), 1 + mlir_choice(w, "tile", 3), NULL};
  switch (op->kind) {
  case OP_COPY:
    return unpack(w, pack(w, x.at[0], tiling, NULL), tiling.axis, type->shape);
  case OP_TRANSPOSE:
    return unpack(
        w,
        pack(w, x.at[0], (Tiling){op->attrs.perm[tiling.axis], tiling.tile, op->attrs.perm}, NULL),
        tiling.axis, type->shape);
  case OP_RESHAPE:
    if (splits_last_axis(&first->shape, &type->shape))
      return pack(w, x.at[0], (Tiling){rank - 2, type->shape.dims[rank - 1], NULL}, NULL);
    return splits_last_axis(&type->shape, &first->shape) ? unpack(w, x.at[0], rank - 1, type->shape)
                                                         : NULL;
  case OP_PAD:
    return pad_last_axis(w, op->attrs.window, x, type->shape);
  default:
    return op_table[op->kind].family == FAMILY_ELEMENTWISE &&
                   mlir_choice_for(w, "in tiles", op->kind, 2)
               ? compute_in_tiles(w, op, x, tiling, type)
               : NULL;
  }
}
