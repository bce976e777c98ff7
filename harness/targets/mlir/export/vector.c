// Small tensors as vectors.
//
// The layout of a `copy` is a note for passes. In a function that has a copy with an odd one, each
// op that the vector dialect has is written in it. Values meet as tensors, as everywhere.
#include "harness/targets/mlir/export/parts.h"

enum { MOST_LANES = 64 };

bool mlir_asks_for_vectors(const Module *m, RegionId region) {
  FOR_OPS(id, m, region) {
    const Op *op = ir_op(m, id);
    if (op->kind == OP_COPY && op->attrs.layout % 2)
      return true;
    for (uint32_t i = 0; i < op->region_count; i++)
      if (mlir_asks_for_vectors(m, op->regions[i]))
        return true;
  }
  return false;
}

static bool fits_vector(const Module *m, ValueId value) {
  const Type *type = value_type(m, value);
  return type->kind == TYPE_TENSOR && type->shape.rank && type->cell_count &&
         type->cell_count <= MOST_LANES;
}

// A vector packs the bits of its elements, and a memref does not.
static bool can_transfer(Elem elem) {
  return elem_bits(elem) == 8 * elem_bytes(elem);
}

// MLIR does not say in which order a vector's elements are combined.
static bool has_any_order(OpKind combine, Elem elem) {
  return !elem_is_float(elem) || combine == OP_MIN || combine == OP_MAX;
}

static bool are_static_offsets(const Writer *w, const Op *op, uint32_t first) {
  for (uint32_t i = first; i < op->operand_count; i++)
    if (!mlir_is_static_offset(w, op, i))
      return false;
  return true;
}

static bool is_static_place(const Module *m, const Op *op, uint32_t first) {
  const Shape *shape = &value_type(m, op->operands[0])->shape;
  for (uint32_t i = first; i < op->operand_count; i++)
    if (!value_op_if(m, op->operands[i], OP_CONST) ||
        (uint64_t)const_number(m, op->operands[i]) >= shape->dims[i - first])
      return false;
  return true;
}

static bool pads_only_behind(const Window *window) {
  for (uint32_t axis = 0; axis < MAX_RANK; axis++)
    if (window->low[axis] || window->stride[axis] > 1)
      return false;
  return true;
}

typedef enum VectorForm {
  NO_VECTORS,
  ON_VECTORS, // each array among its operands is one
  AS_READ,    // a vector.transfer_read of operand 0
  AS_WRITE,   // a vector.transfer_write of operand 1 to operand 0
} VectorForm;

// Older releases compute a float's extreme otherwise.
bool mlir_is_vector_scan(const Module *m, const Op *op) {
  return op->kind == OP_SCAN && fits_vector(m, op->results[0]) && fits_vector(m, op->operands[0]) &&
         !elem_is_float(value_type(m, op->results[0])->elem);
}

static bool has_op_on_vectors(const Writer *w, const Op *op, const Type *first) {
  switch (op->kind) {
  case OP_REDUCE:
    return has_any_order(op->attrs.combine, first->elem);
  case OP_MATMUL:
    return has_any_order(OP_ADD, first->elem) && elem_suits_named_ops(first->elem);
  case OP_EXTRACT:
  case OP_INSERT:
    return first->shape.rank == 1 || is_static_place(w->m, op, 1 + (op->kind == OP_INSERT));
  case OP_EXTRACT_SLICE:
  case OP_INSERT_SLICE:
    return are_static_offsets(w, op, 1 + (op->kind == OP_INSERT_SLICE));
  case OP_CONCAT:
    return op->operand_count == 2 && !op->attrs.axis;
  case OP_FLIP:
    return !op->attrs.axis;
  case OP_SCAN:
    return true;
  case OP_IOTA:
    return w->style && value_type(w->m, op->results[0])->shape.rank == op->attrs.axis + 1;
  case OP_FROM_ELEMENTS:
    return value_type(w->m, op->results[0])->shape.rank == 1;
  case OP_BROADCAST:
  case OP_RESHAPE:
  case OP_TRANSPOSE:
  case OP_COPY:
    return true;
  default:
    return op_table[op->kind].family == FAMILY_ELEMENTWISE && op->kind != OP_FREEZE;
  }
}

static VectorForm form_of(const Writer *w, const Op *op) {
  const Module *m = w->m;
  const Type *first = value_type(m, op->operand_count ? op->operands[0] : 0);
  bool gives_vector = op->result_count == 1 && fits_vector(m, op->results[0]);
  bool all_fit = gives_vector || (op->result_count == 1 && first->kind == TYPE_TENSOR &&
                                  type_id_is_scalar(value_type_id(m, op->results[0])));
  for (uint32_t i = 0; i < op->operand_count; i++)
    all_fit &=
        type_id_is_scalar(value_type_id(m, op->operands[i])) || fits_vector(m, op->operands[i]);
  if (all_fit && has_op_on_vectors(w, op, first))
    return ON_VECTORS;
  if (!can_transfer(first->elem))
    return NO_VECTORS;
  if (op->kind == OP_TO_TENSOR || op->kind == OP_EXTRACT_SLICE ||
      (op->kind == OP_PAD && pads_only_behind(op->attrs.window)))
    return gives_vector ? AS_READ : NO_VECTORS;
  bool writes = op->kind == OP_INSERT_SLICE ||
                (op->kind == OP_COPY_INTO &&
                 shapes_equal(&first->shape, &value_type(m, op->operands[1])->shape));
  return writes && fits_vector(m, op->operands[1]) ? AS_WRITE : NO_VECTORS;
}

bool mlir_is_vector_op(const Writer *w, const Op *op) {
  return w->has_vectors && kind_is_plain(op->kind) && form_of(w, op) != NO_VECTORS;
}

// Of an op that takes one index or offset for each axis, or else its count of operands.
static uint32_t first_place(const Op *op) {
  if (op->kind == OP_EXTRACT || op->kind == OP_EXTRACT_SLICE)
    return 1;
  return op->kind == OP_INSERT || op->kind == OP_INSERT_SLICE ? 2 : op->operand_count;
}

static bool has_static_place(const Writer *w, const Op *op) {
  return form_of(w, op) == ON_VECTORS && is_static_place(w->m, op, first_place(op));
}

void mlir_note_vector_needs(Writer *w, const Op *op) {
  bool transfers = form_of(w, op) != ON_VECTORS;
  for (uint32_t i = 0; i < op->operand_count; i++) {
    ValueId value = op->operands[i];
    if (fits_vector(w->m, value) && (i || !transfers))
      w->bindings[value].needs_vector = true;
    else if (i < first_place(op) || !has_static_place(w, op))
      mlir_need(w, value, i >= first_place(op));
  }
}

static Terms zeros(Writer *w, uint32_t count) {
  Terms indices = mlir_terms(w, count);
  const Term *zero = mlir_index(w, 0);
  for (uint32_t i = 0; i < count; i++)
    indices.at[i] = zero;
  return indices;
}

static const char *in_bounds(Writer *w, uint32_t rank, const Window *padding) {
  Text text = {.arena = w->arena};
  for (uint32_t axis = 0; axis < rank; axis++)
    text_printf(&text, "%s%s", axis ? ", " : "", padding && padding->high[axis] ? "false" : "true");
  return text_string(&text);
}

// `padding` and `filler` may be NULL.
static const Term *transfer_read(Writer *w, const Term *array, Terms place, Shape shape,
                                 const Window *padding, const Term *filler) {
  const Term *masked =
      padding ? NULL : mlir_masked_read(w, array, place, shape, in_bounds(w, shape.rank, NULL));
  if (masked)
    return masked;
  filler = filler ? filler : mlir_constant(w, term_scalar(array->elem), 0);
  return mlir_define(w, term_vector(array->elem, shape),
                     "vector.transfer_read $v[$V], $v {in_bounds = [$s]} : $t, $r", array, place,
                     filler, in_bounds(w, shape.rank, padding), array);
}

// NULL for a buffer.
static const Term *transfer_write(Writer *w, const Term *vector, const Term *array, Terms place) {
  const Term *masked = mlir_masked_write(w, vector, array, place, in_bounds(w, place.count, NULL));
  if (masked)
    return array->kind == TYPE_TENSOR ? masked : NULL;
  const Term *result = array->kind == TYPE_TENSOR ? mlir_name(w, *array) : NULL;
  mlir_begin(w, result ? "$v = " : "", result);
  mlir_put(w, "vector.transfer_write $v, $v[$V] {in_bounds = [$s]} : $t, $t\n", vector, array,
           place, in_bounds(w, place.count, NULL), vector, array);
  return result;
}

static Sizes place_of_cell(const Shape *shape, uint32_t n) {
  Sizes place = {.rank = shape->rank};
  for (uint32_t axis = shape->rank; axis--; n /= shape->dims[axis])
    place.at[axis] = size_fixed(n % shape->dims[axis]);
  return place;
}

// The ops that MLIR 22 has removed.
static bool has_element_ops(const Writer *w, const Term *vector) {
  return vector->shape.rank == 1 && mlir_is_until(w, 21) && mlir_choice(w, "element ops", 4) == 1;
}

static const Term *extract(Writer *w, const Term *vector, Sizes place) {
  if (has_element_ops(w, vector))
    return mlir_define(w, term_scalar(vector->elem), "vector.extractelement $v[$v : index] : $t",
                       vector, mlir_size_value(w, place.at[0]), vector);
  if (vector->shape.rank == 1 && !place.at[0].from && mlir_is_since(w, 21) &&
      mlir_choice(w, "to_elements", 4) == 1) {
    Terms elements = mlir_terms(w, vector->shape.dims[0]);
    for (uint32_t i = 0; i < elements.count; i++)
      elements.at[i] = mlir_name(w, term_scalar(vector->elem));
    mlir_line(w, "$V = vector.to_elements $v : $t", elements, vector, vector);
    return elements.at[place.at[0].fixed];
  }
  return mlir_define(w, term_scalar(vector->elem), "vector.extract $v[$Z] : $r from $t", vector,
                     &place, vector);
}

static const Term *insert(Writer *w, const Term *vector, const Term *x, Sizes place) {
  if (has_element_ops(w, vector))
    return mlir_define(w, *vector, "vector.insertelement $v, $v[$v : index] : $r", x, vector,
                       mlir_size_value(w, place.at[0]));
  return mlir_define(w, *vector, "vector.insert $v, $v[$Z] : $t into $r", x, vector, &place, x);
}

const Term *mlir_to_vector(Writer *w, const Term *array) {
  uint32_t rank = array->shape.rank;
  if (can_transfer(array->elem))
    return transfer_read(w, array, zeros(w, rank), array->shape, NULL, NULL);
  const Term *vector = mlir_constant(w, term_vector(array->elem, array->shape), 0);
  for (uint32_t n = 0; n < shape_cells(&array->shape); n++) {
    Sizes place = place_of_cell(&array->shape, n);
    Terms indices = mlir_terms(w, rank);
    for (uint32_t axis = 0; axis < rank; axis++)
      indices.at[axis] = mlir_size_value(w, place.at[axis]);
    vector = insert(w, vector, mlir_element(w, array, indices), place);
  }
  return vector;
}

const Term *mlir_from_vector(Writer *w, const Term *vector) {
  Sizes sizes = sizes_of(vector);
  if (can_transfer(vector->elem)) {
    const Term *blank = mlir_blank(w, TYPE_TENSOR, vector->elem, &sizes);
    return transfer_write(w, vector, blank, zeros(w, sizes.rank));
  }
  Terms elements = mlir_terms(w, shape_cells(&vector->shape));
  for (uint32_t n = 0; n < elements.count; n++)
    elements.at[n] = extract(w, vector, place_of_cell(&vector->shape, n));
  return mlir_define(w, term_sized(TYPE_TENSOR, vector->elem, &sizes),
                     "tensor.from_elements $V : $r", elements);
}

static const Term *broadcast(Writer *w, const Term *x, Shape shape) {
  if (shapes_equal(&x->shape, &shape))
    return x;
  if (x->kind == TYPE_SCALAR && mlir_is_until(w, 21) && mlir_choice(w, "splats", 3) == 1)
    return mlir_define(w, term_vector(x->elem, shape), "vector.splat $v : $r", x);
  return mlir_define(w, term_vector(x->elem, shape), "vector.broadcast $v : $t to $r", x, x);
}

static const Term *shape_cast(Writer *w, const Term *x, Shape shape) {
  if (shapes_equal(&x->shape, &shape))
    return x;
  return mlir_define(w, term_vector(x->elem, shape), "vector.shape_cast $v : $t to $r", x, x);
}

static const char *combining_kind(OpKind combine, Elem elem) {
  static const char *const kinds[OP_KIND_COUNT][2] = {[OP_MIN] = {"minsi", "minimumf"},
                                                      [OP_MAX] = {"maxsi", "maximumf"},
                                                      [OP_UMIN] = {"minui"},
                                                      [OP_UMAX] = {"maxui"}};
  const char *kind = kinds[combine][elem_is_float(elem)];
  return kind ? kind : op_table[combine].name;
}

static const Term *reduce(Writer *w, const Attrs *attrs, const Term *x, Term type) {
  const char *kind = combining_kind(attrs->combine, x->elem);
  if (!elem_is_float(x->elem) && mlir_choice(w, "masked folds", 6) == 1)
    return mlir_masked_reduce(w, kind, x,
                              mlir_constant(w, type, mlir_neutral_cell(attrs->combine, x->elem)),
                              (uint32_t)attrs->axis);
  if (type.kind == TYPE_SCALAR)
    return mlir_define(w, type, "vector.reduction <$s>, $v : $t into $r", kind, x, x);
  const Term *start = mlir_constant(w, type, mlir_neutral_cell(attrs->combine, x->elem));
  return mlir_define(w, type, "vector.multi_reduction <$s>, $v, $v [$d] : $t to $r", kind, x, start,
                     (int64_t)attrs->axis, x);
}

static const Term *scan(Writer *w, const Attrs *attrs, const Term *x) {
  Term rest = term_vector(x->elem, shape_without_axis(&x->shape, (uint32_t)attrs->axis));
  const Term *start = mlir_constant(w, rest, mlir_neutral_cell(attrs->combine, x->elem));
  const Term *result = mlir_name(w, *x), *total = mlir_name(w, rest);
  // Its custom form differs between releases.
  mlir_line(w,
            "$v, $v = \"vector.scan\"($v, $v) <{inclusive = true, kind = #vector.kind<$s>, "
            "reduction_dim = $d : i64}> : ($t, $t) -> ($t, $t)",
            result, total, x, start, combining_kind(attrs->combine, x->elem), (int64_t)attrs->axis,
            x, start, x, start);
  return result;
}

static const Term *row_of(Writer *w, const Term *x, int64_t row) {
  return mlir_define(w, term_vector(x->elem, shape_without_axis(&x->shape, 0)),
                     "vector.extract $v[$d] : $r from $t", x, row, x);
}

static const Term *transpose(Writer *w, const Term *x, const uint8_t *perm, Term type);

static const Term *contract(Writer *w, Terms x, Term type) {
  const Term *start = mlir_constant(w, type, 0);
  if (mlir_choice(w, "outer products", 3) == 1) {
    const uint32_t *dims = x.at[0]->shape.dims;
    const Term *columns = transpose(w, x.at[0], (uint8_t[MAX_RANK]){1, 0},
                                    term_vector(type.elem, (Shape){2, {dims[1], dims[0]}}));
    for (uint32_t k = 0; k < dims[1]; k++) {
      const Term *column = row_of(w, columns, k), *row = row_of(w, x.at[1], k);
      start = mlir_define(w, type, "vector.outerproduct $v, $v, $v : $t, $t", column, row, start,
                          column, row);
    }
    return start;
  }
  return mlir_define(
      w, type,
      "vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, "
      "affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], "
      "iterator_types = [\"parallel\", \"parallel\", \"reduction\"]} $V, $v : $T into $r",
      x, start, x);
}

static const Term *shuffle(Writer *w, const Term *x, const Term *y, Term type, bool reverses) {
  const Term *result = mlir_name(w, type);
  mlir_begin(w, "$v = vector.shuffle $v, $v [", result, x, y);
  for (int64_t i = 0, count = type.shape.dims[0]; i < count; i++)
    mlir_put(w, i ? ", $d" : "$d", reverses ? count - 1 - i : i);
  mlir_put(w, "] : $t, $t\n", x, y);
  return result;
}

static const Term *transpose(Writer *w, const Term *x, const uint8_t *perm, Term type) {
  if (x->shape.rank == 2 && perm[0] && x->shape.dims[0] == 2 && mlir_choice(w, "interleave", 2)) {
    const Term *first = row_of(w, x, 0), *second = row_of(w, x, 1);
    Term both = term_vector(x->elem, (Shape){1, {shape_cells(&x->shape)}});
    return shape_cast(
        w, mlir_define(w, both, "vector.interleave $v, $v : $t -> $r", first, second, first),
        type.shape);
  }
  Sizes order = {.rank = x->shape.rank};
  for (uint32_t axis = 0; axis < order.rank; axis++)
    order.at[axis] = size_fixed(perm[axis]);
  return mlir_define(w, type, "vector.transpose $v, [$Z] : $t to $r", x, &order, x);
}

static const Term *export_at_place(Writer *w, const Op *op, Terms x, Term type) {
  Sizes sizes = sizes_of(&type);
  Slice slice = slice_at_start(&sizes);
  Sizes place = {.rank = op->operand_count - first_place(op)};
  for (uint32_t axis = 0; axis < place.rank; axis++) {
    ValueId index = op->operands[first_place(op) + axis];
    place.at[axis] = has_static_place(w, op) ? size_fixed(const_number(w->m, index))
                                             : size_of_index(w->bindings[index].index);
  }
  if (op->kind == OP_EXTRACT || op->kind == OP_INSERT)
    return op->kind == OP_EXTRACT ? extract(w, x.at[0], place) : insert(w, x.at[0], x.at[1], place);
  const Shape *whole = &x.at[0]->shape,
              *part = op->kind == OP_INSERT_SLICE ? &x.at[1]->shape : &type.shape;
  if (part->rank > 1 && part->dims[0] == 1 &&
      shape_cells(part) * whole->dims[0] == shape_cells(whole) && mlir_choice(w, "rows", 3)) {
    if (op->kind == OP_EXTRACT_SLICE)
      return shape_cast(w, row_of(w, x.at[0], place.at[0].fixed), *part);
    place.rank = 1;
    return insert(w, x.at[0], shape_cast(w, x.at[1], shape_without_axis(part, 0)), place);
  }
  if (op->kind == OP_INSERT_SLICE)
    return mlir_define(w, type,
                       "\"vector.insert_strided_slice\"($v, $v) <{offsets = [$Z], strides = [$Z]}> "
                       ": ($t, $r) -> $r",
                       x.at[1], x.at[0], &place, &slice.steps, x.at[1]);
  return mlir_define(w, type,
                     "\"vector.extract_strided_slice\"($v) <{offsets = [$Z], sizes = [$Z], strides "
                     "= [$Z]}> : ($t) -> $r",
                     x.at[0], &place, &sizes, &slice.steps, x.at[0]);
}

static const Term *export_on_vectors(Writer *w, const Op *op, Terms x, Term type) {
  if (first_place(op) < op->operand_count)
    return export_at_place(w, op, x, type);
  switch (op->kind) {
  case OP_CONST:
    return mlir_dense_constant(w, type, const_cells(op));
  case OP_FROM_ELEMENTS:
    return mlir_define(w, type, "vector.from_elements $V : $r", x);
  case OP_COPY:
  case OP_BROADCAST:
    return broadcast(w, x.at[0], type.shape);
  case OP_SCAN:
    return scan(w, &op->attrs, x.at[0]);
  case OP_IOTA: {
    Term row = term_vector(ELEM_INDEX, (Shape){1, {type.shape.dims[op->attrs.axis]}});
    return broadcast(w, mlir_convert(w, mlir_define(w, row, "vector.step : $r"), type.elem, false),
                     type.shape);
  }
  case OP_RESHAPE:
    // Older releases take only a cast that merges axes, or one that splits them.
    if (mlir_is_since(w, 21) && mlir_choice(w, "casts of shape", 4))
      return shape_cast(w, x.at[0], type.shape);
    return shape_cast(w, shape_cast(w, x.at[0], (Shape){1, {shape_cells(&type.shape)}}),
                      type.shape);
  case OP_TRANSPOSE:
    return transpose(w, x.at[0], op->attrs.perm, type);
  case OP_REDUCE:
    return reduce(w, &op->attrs, x.at[0], type);
  case OP_MATMUL:
    return contract(w, x, type);
  case OP_CONCAT:
  case OP_FLIP:
    return shuffle(w, x.at[0], x.at[x.count - 1], type, op->kind == OP_FLIP);
  default:
    if (op->kind == OP_BITCAST && type.elem != ELEM_INDEX && x.at[0]->elem != ELEM_INDEX &&
        mlir_choice(w, "bitcasts", 2))
      return mlir_define(w, type, "vector.bitcast $v : $t to $r", x.at[0], x.at[0]);
    for (uint32_t i = op->kind == OP_SELECT && !x.at[0]->is_vector; i < x.count; i++)
      x.at[i] = broadcast(w, x.at[i], type.shape);
    return mlir_compute(w, (Computation){op->kind, op->attrs.flags}, x.at, type.elem);
  }
}

const Term *mlir_export_vector_op(Writer *w, const Op *op) {
  VectorForm form = form_of(w, op);
  Terms x = mlir_terms(w, op->operand_count);
  for (uint32_t i = 0; i < x.count; i++) {
    const Binding *binding = &w->bindings[op->operands[i]];
    bool is_vector = fits_vector(w->m, op->operands[i]) && (i || form == ON_VECTORS);
    x.at[i] = is_vector ? binding->vector : i < first_place(op) ? binding->plain : binding->index;
  }
  Term type = mlir_fresh_type(w, value_type_id(w->m, op->results[0]));
  type.is_vector = type.kind == TYPE_TENSOR;
  if (form == ON_VECTORS)
    return export_on_vectors(w, op, x, type);
  uint32_t rank = x.at[0]->shape.rank;
  Terms place = first_place(op) < x.count ? (Terms){x.at + first_place(op), rank} : zeros(w, rank);
  if (form == AS_WRITE)
    return transfer_write(w, x.at[1], x.at[0], place);
  bool pads = op->kind == OP_PAD;
  return transfer_read(w, x.at[0], place, type.shape, pads ? op->attrs.window : NULL,
                       pads ? x.at[1] : NULL);
}
