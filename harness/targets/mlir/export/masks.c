// Reads, writes and reductions of vectors under masks. Each is done twice: on the lanes of a mask,
// and then on the others.
#include "harness/targets/mlir/export/parts.h"

typedef struct Halves {
  const Term *masks[2];
  int64_t first_count; // of a vector of rank 1
} Halves;

static Halves split_lanes(Writer *w, const Shape *shape) {
  Term type = term_vector(ELEM_BOOL, *shape);
  Sizes counts = {.rank = shape->rank};
  bool is_empty = !mlir_choice(w, "empty mask", 8);
  for (uint32_t axis = 0; axis < counts.rank; axis++)
    counts.at[axis] =
        size_fixed(is_empty ? 0 : 1 + mlir_choice_for(w, "lanes", axis, shape->dims[axis]));
  Halves halves = {.first_count = counts.at[0].fixed};
  bool is_constant = mlir_choice(w, "constant mask", 2);
  for (uint32_t axis = 0; !is_constant && axis < counts.rank; axis++)
    counts.at[axis] = size_of_index(mlir_index(w, counts.at[axis].fixed));
  halves.masks[0] = mlir_define(
      w, type, is_constant ? "vector.constant_mask [$Z] : $r" : "vector.create_mask $Z : $r",
      &counts);
  halves.masks[1] = mlir_compute(w, (Computation){OP_NOT, 0}, halves.masks, ELEM_BOOL);
  return halves;
}

typedef enum Access {
  ACCESS_PLAIN,
  ACCESS_MASK_OPERAND,
  ACCESS_MASK_REGION,
  // The rest take a row of a memref.
  ACCESS_WHOLE,
  ACCESS_MASKED,
  ACCESS_INDEXED,
  ACCESS_PACKED,
  ACCESS_COUNT
} Access;

static Access choose_access(const Writer *w, const Term *array, const Shape *shape) {
  bool is_row = array->kind == TYPE_BUFFER && shape->rank == 1 && term_strides(array).at[0] == 1;
  if (!mlir_choice(w, "masks", 2))
    return ACCESS_PLAIN;
  if (is_row && mlir_choice(w, "rows", 3))
    return ACCESS_WHOLE + mlir_choice(w, "row access", ACCESS_COUNT - ACCESS_WHOLE);
  // Many passes break a mask's region, and then nothing else of the program is tested.
  return mlir_choice(w, "mask regions", 8) == 1 ? ACCESS_MASK_REGION : ACCESS_MASK_OPERAND;
}

static const Term *lane_numbers(Writer *w, const Shape *shape) {
  return mlir_define(w, term_vector(ELEM_INDEX, *shape), "vector.step : $r");
}

// The second half of a packed access starts behind the first. An empty one may start anywhere.
static Terms packed_place(Writer *w, Terms place, const Halves *halves, uint32_t half,
                          const Shape *shape) {
  if (!half || halves->first_count == shape->dims[0])
    return place;
  Terms moved = mlir_terms(w, 1);
  moved.at[0] = mlir_put_binary(w, OP_ADD, place.at[0], mlir_index(w, halves->first_count));
  return moved;
}

const Term *mlir_masked_read(Writer *w, const Term *array, Terms place, Shape shape,
                             const char *in_bounds) {
  Access access = choose_access(w, array, &shape);
  Term type = term_vector(array->elem, shape);
  if (access == ACCESS_PLAIN || access == ACCESS_WHOLE)
    return access ? mlir_define(w, type, "vector.load $v[$V] : $t, $r", array, place, array) : NULL;
  Halves halves = split_lanes(w, &shape);
  const Term *x = mlir_constant(w, access < ACCESS_WHOLE ? term_scalar(type.elem) : type, 0),
             *parts[2];
  for (uint32_t i = 0; i < 2; i++) {
    const Term *mask = halves.masks[i],
               *lanes = access == ACCESS_INDEXED ? lane_numbers(w, &shape) : NULL;
    if (access == ACCESS_MASK_OPERAND)
      parts[i] =
          mlir_define(w, type, "vector.transfer_read $v[$V], $v, $v {in_bounds = [$s]} : $t, $r",
                      array, place, x, mask, in_bounds, array);
    else if (access == ACCESS_MASK_REGION)
      parts[i] = mlir_define(w, type,
                             "vector.mask $v { vector.transfer_read $v[$V], $v {in_bounds = [$s]} "
                             ": $t, $r } : $t -> $r",
                             mask, array, place, x, in_bounds, array, mask);
    else if (lanes)
      x = mlir_define(w, type, "vector.gather $v[$V][$v], $v, $v : $t, $t, $t, $r into $r", array,
                      place, lanes, mask, x, array, lanes, mask);
    else
      x = mlir_define(w, type, "vector.$s $v[$V], $v, $v : $t, $t, $r into $r",
                      access == ACCESS_PACKED ? "expandload" : "maskedload", array,
                      access == ACCESS_PACKED ? packed_place(w, place, &halves, i, &shape) : place,
                      mask, x, array, mask);
  }
  return access < ACCESS_WHOLE ? mlir_put_select(w, halves.masks[0], parts[0], parts[1]) : x;
}

static const Term *transfer_half(Writer *w, const Term *vector, const Term *array, Terms place,
                                 const Term *mask, const char *in_bounds, bool has_region) {
  const Term *result = array->kind == TYPE_TENSOR ? mlir_name(w, *array) : NULL;
  mlir_begin(w, result ? "$v = " : "", result);
  mlir_put(w, has_region ? "vector.mask $v { " : "", mask);
  mlir_put(w,
           has_region ? "vector.transfer_write $v, $v[$V]" : "vector.transfer_write $v, $v[$V], $v",
           vector, array, place, mask);
  mlir_put(w, " {in_bounds = [$s]} : $t, $t", in_bounds, vector, array);
  mlir_put(w, !has_region ? "\n" : result ? " } : $t -> $t\n" : " } : $t\n", mask, array);
  return result ? result : array;
}

const Term *mlir_masked_write(Writer *w, const Term *vector, const Term *array, Terms place,
                              const char *in_bounds) {
  const Shape *shape = &vector->shape;
  Access access = choose_access(w, array, shape);
  if (access == ACCESS_WHOLE)
    mlir_line(w, "vector.store $v, $v[$V] : $t, $t", vector, array, place, array, vector);
  if (access == ACCESS_PLAIN || access == ACCESS_WHOLE)
    return access ? array : NULL;
  Halves halves = split_lanes(w, shape);
  for (uint32_t i = 0; i < 2; i++) {
    const Term *mask = halves.masks[i],
               *lanes = access == ACCESS_INDEXED ? lane_numbers(w, shape) : NULL;
    if (access < ACCESS_WHOLE)
      array = transfer_half(w, vector, array, place, mask, in_bounds, access == ACCESS_MASK_REGION);
    else if (lanes)
      mlir_line(w, "vector.scatter $v[$V][$v], $v, $v : $t, $t, $t, $t", array, place, lanes, mask,
                vector, array, lanes, mask, vector);
    else
      mlir_line(w, "vector.$s $v[$V], $v, $v : $t, $t, $t",
                access == ACCESS_PACKED ? "compressstore" : "maskedstore", array,
                access == ACCESS_PACKED ? packed_place(w, place, &halves, i, shape) : place, mask,
                vector, array, mask, vector);
  }
  return array;
}

const Term *mlir_masked_reduce(Writer *w, const char *kind, const Term *x, const Term *start,
                               uint32_t axis) {
  Halves halves = split_lanes(w, &x->shape);
  for (uint32_t i = 0; i < 2; i++) {
    const Term *mask = halves.masks[i];
    start = x->shape.rank == 1
                ? mlir_define(
                      w, *start,
                      "vector.mask $v { vector.reduction <$s>, $v, $v : $t into $r } : $t -> $r",
                      mask, kind, x, start, x, mask)
                : mlir_define(w, *start,
                              "vector.mask $v { vector.multi_reduction <$s>, $v, $v [$d] : $t to "
                              "$r } : $t -> $r",
                              mask, kind, x, start, (int64_t)axis, x, mask);
  }
  return start;
}
