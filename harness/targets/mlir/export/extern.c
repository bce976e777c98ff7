// What stands for an external function in a run: it prints the call, and answers as
// oracle/external.h says.
#include "harness/targets/mlir/export/parts.h"

#include "oracle/external.h"

enum { BYTE_SHIFT = 56, UNSTATED_SIZE = 2 };

static const Term *number(Writer *w, uint64_t cell) {
  return mlir_constant(w, term_scalar(ELEM_I64), cell);
}

// (state + addend) * EXTERNAL_FACTOR, where the state is a memref of one i64.
static const Term *mixed(Writer *w, const Term *state, const Term *addend) {
  const Term *sum = mlir_put_binary(w, OP_ADD, mlir_element(w, state, (Terms){0}), addend);
  return mlir_put_binary(w, OP_MUL, sum, number(w, EXTERNAL_FACTOR));
}

static void digest(Writer *w, const Term *state, const Term *argument) {
  Terms place = mlir_open_cell_loops(w, argument);
  const Term *x = argument->kind == TYPE_SCALAR ? argument : mlir_element(w, argument, place);
  const Term *bits = mlir_cell_bits(w, x);
  if (elem_is_float(x->elem)) {
    const Term *size = mlir_compute(w, (Computation){OP_ABS, 0}, &x, x->elem);
    const Term *counts = mlir_put_binary(w, OP_GT, size, mlir_constant(w, *x, 0));
    bits = mlir_put_select(w, counts, bits, number(w, 0));
  }
  mlir_store(w, state, mixed(w, state, bits), (Terms){0});
  mlir_close_cell_loops(w, argument);
}

// The state is the digest plus the count of the elements given so far.
static const Term *next_cell(Writer *w, const Term *state, Elem elem) {
  const Term *product = mixed(w, state, number(w, 0));
  const Term *byte = mlir_put_binary(w, OP_SHR, product, number(w, BYTE_SHIFT));
  const Term *old = mlir_element(w, state, (Terms){0});
  mlir_store(w, state, mlir_put_binary(w, OP_ADD, old, number(w, 1)), (Terms){0});
  if (!elem_is_float(elem))
    return mlir_convert(w, byte, elem == ELEM_BOOL ? ELEM_I1 : elem, false);
  const Term *whole = mlir_convert(w, byte, ELEM_F32, false);
  const Term *divisor = mlir_constant(w, *whole, cell_from_double(ELEM_F32, 16));
  return mlir_convert(w, mlir_put_binary(w, OP_DIV, whole, divisor), elem, false);
}

static void overwrite(Writer *w, const Term *state, const Term *buffer) {
  Terms place = mlir_open_cell_loops(w, buffer);
  mlir_store(w, buffer, next_cell(w, state, buffer->elem), place);
  mlir_close_cell_loops(w, buffer);
}

// `model` is the first array among the arguments, or NULL.
static const Term *make_result(Writer *w, const Term *state, const Term *type, const Term *model) {
  if (type->kind == TYPE_SCALAR)
    return next_cell(w, state, type->elem);
  Sizes sizes = sizes_of(type);
  for (uint32_t axis = 0; axis < sizes.rank; axis++) {
    bool is_copied = model && axis < model->shape.rank;
    if (sizes.at[axis].from)
      sizes.at[axis] = is_copied ? size_of_axis(model, axis) : size_fixed(UNSTATED_SIZE);
  }
  const Term *buffer = mlir_blank(w, TYPE_BUFFER, type->elem, &sizes);
  overwrite(w, state, buffer);
  return mlir_cast(w, mlir_as_kind(w, buffer, type->kind), *type);
}

void mlir_define_extern(Writer *w, const Op *call, Terms params, Terms results) {
  mlir_open_region(w);
  const Term *start = number(w, external_digest_start(call->attrs.name)), *model = NULL;
  const Term *state = mlir_reserve(w, "memref.alloca", TYPE_BUFFER, ELEM_I64, &(Sizes){0});
  mlir_print_cells(w, start);
  mlir_store(w, state, start, (Terms){0});
  for (uint32_t i = 0; i < params.count; i++) {
    model = model || params.at[i]->kind == TYPE_SCALAR ? model : params.at[i];
    mlir_print_cells(w, params.at[i]);
    if (params.at[i]->kind != TYPE_BUFFER)
      digest(w, state, params.at[i]);
  }
  for (uint32_t i = 0; i < params.count; i++)
    if (params.at[i]->kind == TYPE_BUFFER)
      overwrite(w, state, params.at[i]);
  for (uint32_t i = 0; i < results.count; i++)
    results.at[i] = make_result(w, state, results.at[i], model);
  mlir_line(w, results.count ? "return $V : $T" : "return", results, results);
  mlir_close_region(w);
}
