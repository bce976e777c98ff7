// Element-wise ops on arrays, with broadcasting.
//
// A map of linalg cannot stretch a size that is 1 only at run time. So an operand whose size may or
// may not be the result's is first copied to the result's sizes.
#include "harness/targets/mlir/export/parts.h"

typedef enum Fit { FIT_EQUAL, FIT_STRETCHES, FIT_UNKNOWN } Fit;

static uint32_t loop_of(const Term *x, const Term *target, uint32_t axis) {
  return axis + target->shape.rank - x->shape.rank;
}

static Fit fit_of(const Term *x, const Term *target, uint32_t axis) {
  SizeId own = x->size_ids[axis], one = size_id(size_fixed(1));
  SizeId wanted = target->size_ids[loop_of(x, target, axis)];
  if (own == wanted)
    return FIT_EQUAL;
  if (own == one || wanted == one)
    return FIT_STRETCHES;
  return own < FIRST_UNKNOWN_SIZE ? FIT_EQUAL : FIT_UNKNOWN;
}

static bool has_fit(const Term *x, const Term *target, Fit fit) {
  for (uint32_t axis = 0; axis < x->shape.rank; axis++)
    if (fit_of(x, target, axis) == fit)
      return true;
  return false;
}

// The element of x that goes to a place of the target.
static const Term *element_for(Writer *w, const Term *x, const Term *target, Terms place) {
  if (x->kind == TYPE_SCALAR)
    return x;
  Terms indices = mlir_terms(w, x->shape.rank);
  for (uint32_t axis = 0; axis < indices.count; axis++) {
    Fit fit = fit_of(x, target, axis);
    const Term *index = place.at[loop_of(x, target, axis)];
    const Term *zero = fit == FIT_EQUAL ? NULL : mlir_index(w, 0);
    if (fit == FIT_UNKNOWN) {
      const Term *size = mlir_ask_size(w, x, axis);
      index = mlir_put_select(w, mlir_put_binary(w, OP_EQ, size, mlir_index(w, 1)), zero, index);
    }
    indices.at[axis] = fit == FIT_STRETCHES ? zero : index;
  }
  return mlir_element(w, x, indices);
}

static const Term *stretched(Writer *w, const Term *x, const Term *target) {
  Sizes sizes = {.rank = x->shape.rank};
  for (uint32_t axis = 0; axis < sizes.rank; axis++)
    sizes.at[axis] = size_of_axis(target, loop_of(x, target, axis));
  Generic copy = {.loop_count = sizes.rank,
                  .parallel_count = sizes.rank,
                  .target = mlir_blank(w, x->kind, x->elem, &sizes)};
  mlir_begin_generic(w, &copy);
  return mlir_end_generic(w, &copy,
                          element_for(w, x, copy.target, mlir_loop_indices(w, sizes.rank)));
}

static const char *broadcast_map(Writer *w, const Term *x, const Term *target) {
  Text map = {.arena = w->arena};
  for (uint32_t axis = 0; axis < x->shape.rank; axis++) {
    text_add(&map, axis ? ", " : "");
    text_add(&map, fit_of(x, target, axis) == FIT_EQUAL ? "d" : "");
    text_add_uint(&map, fit_of(x, target, axis) == FIT_EQUAL ? loop_of(x, target, axis) : 0);
  }
  return text_string(&map);
}

static bool only_adds_axes(const Term *x, const Term *target) {
  uint32_t rank = x->shape.rank, added = target->shape.rank - rank;
  return added && x->kind == target->kind && !has_fit(x, target, FIT_STRETCHES) &&
         !has_fit(x, target, FIT_UNKNOWN) &&
         memcmp(x->shape.dims, target->shape.dims + added, rank * sizeof *x->shape.dims) == 0;
}

const Term *mlir_map(Writer *w, Computation what, const Term *target, Terms x) {
  if (what.kind == OP_COPY && x.at[0]->kind != TYPE_SCALAR && only_adds_axes(x.at[0], target))
    return mlir_linalg_broadcast(w, x.at[0], target);
  const Term *arrays[4], *scalars[3];
  uint32_t rank = target->shape.rank;
  Generic generic = {rank, rank, {arrays, 0}, .target = target};
  for (uint32_t i = 0; i < x.count; i++) {
    if (!x.at[i] || x.at[i]->kind == TYPE_SCALAR)
      continue;
    const Term *array = mlir_as_kind(w, x.at[i], target->kind);
    array = has_fit(array, target, FIT_UNKNOWN) ? stretched(w, array, target) : array;
    generic.maps[generic.inputs.count] = broadcast_map(w, array, target);
    arrays[generic.inputs.count++] = array;
  }
  // An op may name its target among its inputs too.
  bool reads_target = mlir_choice(w, "target as input", 3) == 1;
  if (reads_target) {
    generic.maps[generic.inputs.count] = mlir_loop_names(w, 0, rank);
    arrays[generic.inputs.count++] = target;
  }
  const Term **elements = mlir_begin_generic(w, &generic),
             *old = elements[generic.inputs.count - reads_target];
  for (uint32_t i = 0; i < x.count; i++)
    scalars[i] = !x.at[i] ? old : x.at[i]->kind == TYPE_SCALAR ? x.at[i] : *elements++;
  return mlir_end_generic(w, &generic, mlir_compute(w, what, scalars, target->elem));
}

// Its rounds are independent, since the target is fresh.
static const Term *map_in_parallel(Writer *w, Computation what, const Term *target, Terms x) {
  uint32_t rank = target->shape.rank;
  const Term *zero = mlir_index(w, 0), *one = mlir_index(w, 1), *scalars[3];
  Terms starts = mlir_terms(w, rank), ends = mlir_terms(w, rank), steps = mlir_terms(w, rank);
  for (uint32_t axis = 0; axis < rank; axis++) {
    starts.at[axis] = zero;
    ends.at[axis] = mlir_size_value(w, size_of_axis(target, axis));
    steps.at[axis] = one;
  }
  Terms counters = mlir_name_indices(w, rank);
  mlir_begin(w, "scf.parallel ($V) = ($V) to ($V) step ($V)", counters, starts, ends, steps);
  mlir_open_region(w);
  for (uint32_t i = 0; i < x.count; i++)
    scalars[i] = element_for(w, x.at[i], target, counters);
  mlir_store(w, target, mlir_compute(w, what, scalars, target->elem), counters);
  mlir_close_region(w);
  return target;
}

// NULL if linalg has no op of its own for it in every release.
static const char *named_form(Computation what, Elem elem) {
  if (what.flags || !elem_suits_named_ops(elem))
    return NULL;
  switch (what.kind) {
  case OP_NEG:
    return elem_is_float(elem) ? "negf" : NULL;
  case OP_ABS:
    return elem_is_float(elem) ? "abs" : NULL;
  case OP_SUB:
  case OP_MUL:
  case OP_DIV:
  case OP_EXP:
  case OP_LOG:
  case OP_SQRT:
  case OP_TANH:
  case OP_FLOOR:
  case OP_CEIL:
    return op_table[what.kind].name;
  default:
    return NULL;
  }
}

// Those that a style adds. `x` may lose an operand.
static const char *rarer_named_form(Computation what, Elem elem, Terms *x) {
  static const char *const names[OP_KIND_COUNT] = {
      [OP_ADD] = "add", [OP_UDIV] = "div_unsigned", [OP_MIN] = "min",
      [OP_MAX] = "max", [OP_POW] = "powf",          [OP_SELECT] = "select",
      [OP_ERF] = "erf", [OP_ROUND] = "round",       [OP_RSQRT] = "rsqrt"};
  if (what.flags || !elem_suits_named_ops(elem))
    return NULL;
  if (what.kind == OP_MUL && x->at[0] == x->at[1] && elem_is_float(elem)) {
    x->count = 1;
    return "square";
  }
  return names[what.kind] ? names[what.kind] : named_form(what, elem);
}

// One round for each slice along the first axis, of which it has some.
static const Term *map_by_slices(Writer *w, Computation what, const Term *target, Terms x) {
  const Term *result = mlir_name(w, *target), *shared = mlir_name(w, *target),
             *row = mlir_name(w, TERM_INDEX);
  mlir_begin(w, "$v = scf.forall ($v) in ($d) shared_outs($v = $v) -> ($t)", result, row,
             (int64_t)target->shape.dims[0], shared, target, target);
  mlir_open_region(w);
  Sizes sizes = sizes_of(target);
  sizes.at[0] = size_fixed(1);
  Slice slice = slice_at_start(&sizes);
  slice.offsets.at[0] = size_of_index(row);
  Terms rows = mlir_terms(w, x.count);
  for (uint32_t i = 0; i < x.count; i++)
    rows.at[i] = mlir_take_slice(w, x.at[i], slice, MAX_RANK);
  const Term *done = mlir_map(w, what, mlir_take_slice(w, shared, slice, MAX_RANK), rows);
  mlir_line(w,
            "scf.forall.in_parallel { tensor.parallel_insert_slice $v into $v[$Z] [$Z] [$Z] : $t "
            "into $t }",
            done, shared, &slice.offsets, &slice.sizes, &slice.steps, done, shared);
  mlir_close_region(w);
  return result;
}

static bool is_static_tensor(const Term *x) {
  return x->kind == TYPE_TENSOR && term_has_cells(x);
}

// For operands like the result. NULL if the style chooses none.
static const Term *map_in_style(Writer *w, Computation what, Terms x, const Term *type) {
  if (w->style & SPELL_TENSOR_ARITH && is_static_tensor(type) && what.kind != OP_FREEZE)
    return mlir_compute(w, what, x.at, type->elem);
  Sizes sizes = sizes_of(x.at[0]);
  uint32_t way = mlir_choice(w, "maps", 6);
  if (way == 1 && is_static_tensor(type) && sizes.rank)
    return map_by_slices(w, what, mlir_blank(w, type->kind, type->elem, &sizes), x);
  const char *name =
      way > 2 && mlir_is_until(w, 21) ? rarer_named_form(what, type->elem, &x) : NULL;
  if (name && way == 3 && mlir_is_since(w, 21) &&
      (what.kind == OP_SUB || what.kind == OP_ADD || what.kind == OP_EXP))
    name = arena_printf(w->arena, "elementwise kind=#linalg.elementwise_kind<%s>", name);
  return name ? mlir_named_linalg(w, name, "", x, mlir_blank(w, type->kind, type->elem, &sizes))
              : NULL;
}

static bool are_like(Terms x, const Term *type) {
  for (uint32_t i = 0; i < x.count; i++)
    if (x.at[i]->kind != type->kind || !terms_have_same_sizes(x.at[i], type))
      return false;
  return true;
}

// Passes look for several forms, so the op and its rank choose among them. Bufferization has
// something to decide only where a tensor is an op's destination, or is chosen at run time.
const Term *mlir_elementwise(Writer *w, Computation what, Terms x, TypeKind kind, Elem to) {
  Sizes sizes = mlir_broadcast_sizes(w, x);
  Term type = term_sized(kind, to, &sizes);
  bool commutes = kind_has(what.kind, TRAIT_COMMUTATIVE);
  if (kind == TYPE_TENSOR && what.kind == OP_SELECT && x.at[0]->kind == TYPE_SCALAR &&
      are_like((Terms){x.at + 1, 2}, &type))
    return mlir_put_select(w, x.at[0], x.at[1], x.at[2]);
  const Term *styled = w->style && are_like(x, &type) ? map_in_style(w, what, x, &type) : NULL;
  if (styled)
    return styled;
  if (kind == TYPE_TENSOR && commutes && what.kind != OP_MUL && x.at[0]->elem == to &&
      are_like((Terms){x.at, 1}, &type))
    return mlir_map(w, what, x.at[0], (Terms){(const Term *[]){NULL, x.at[1]}, 2});
  const Term *target = mlir_blank(w, kind, to, &sizes);
  if (kind == TYPE_BUFFER && !commutes && sizes.rank)
    return map_in_parallel(w, what, target, x);
  if (sizes.rank % 2 == 0 && are_like(x, target)) {
    const char *name = mlir_is_until(w, 21) ? named_form(what, to) : NULL;
    if (name || x.count == 1)
      return name ? mlir_named_linalg(w, name, "", x, target) : mlir_linalg_map(w, what, x, target);
  }
  return mlir_map(w, what, target, x);
}
