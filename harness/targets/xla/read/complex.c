// Ops on complex numbers. Most only move or add elements, and are read once for each part.
#include "harness/targets/mlir/read/complex.h"
#include "harness/targets/xla/read/stablehlo.h"

static MlirValue *part_of(Reader *r, MlirValue *whole, ValueId id) {
  if (!whole->type->is_complex)
    return whole;
  MlirValue *part = arena_copy(r->arena, whole, sizeof *whole);
  MlirType *type = part->type = arena_copy(r->arena, whole->type, sizeof *whole->type);
  type->is_complex = false;
  type->dims[--type->rank] = type->inner_rank = type->id = 0;
  mlir_type_id(r, type);
  part->id = id && !type->rank ? hlo_reshaped(r, id, (Shape){0}) : id;
  return part;
}

// Reads the op on real numbers. Bit i of `imaginary` chooses the part of operand i.
static ValueId read_on_parts(Reader *r, const KnownOp *known, uint64_t imaginary) {
  const MlirOp *whole = r->op;
  if (whole->results.count != 1)
    mlir_refuse_form(r);
  MlirOp op = *whole;
  op.operands = op.results = (MlirValues){0};
  for (uint32_t i = 0; i < whole->operands.count; i++) {
    MlirValue *operand = whole->operands.at[i];
    Complex z = operand->type->is_complex ? complex_operand(r, i) : (Complex){0};
    VEC_PUSH(r->arena, &op.operands, part_of(r, operand, imaginary >> i % 64 & 1 ? z.im : z.re));
  }
  VEC_PUSH(r->arena, &op.results, part_of(r, whole->results.at[0], 0));
  r->op = &op;
  r->detail = known->detail;
  known->read(r);
  r->op = whole;
  return op.results.at[0]->id;
}

static void read_part_by_part(Reader *r, const KnownOp *known) {
  ValueId re = read_on_parts(r, known, 0);
  complex_give(r, (Complex){re, read_on_parts(r, known, UINT64_MAX)});
}

static void read_product(Reader *r, const KnownOp *known) {
  ValueId parts[4];
  for (uint32_t i = 0; i < COUNT_OF(parts); i++)
    parts[i] = read_on_parts(r, known, i);
  ValueId re = EMIT(r, OP_SUB, parts[0], parts[3]);
  complex_give(r, (Complex){re, EMIT(r, OP_ADD, parts[1], parts[2])});
}

static ValueId zero_like(Reader *r, ValueId x) {
  return emit_real(r, elem_of(r, x), 0);
}

static Complex chosen(Reader *r, ValueId condition, Complex a, Complex b) {
  ValueId re = EMIT(r, OP_SELECT, condition, a.re, b.re);
  return (Complex){re, EMIT(r, OP_SELECT, condition, a.im, b.im)};
}

// StableHLO states no accuracy, and XLA's formulas have errors of their own. This is 0, with a
// bound of some tens of roundings of `size`.
static ValueId leeway(Reader *r, ValueId size) {
  ValueId pi = EMIT(r, OP_ACOS, emit_real(r, elem_of(r, size), -1));
  return EMIT(r, OP_MUL, EMIT(r, OP_SUB, pi, pi), size);
}

static void give_roughly(Reader *r, Complex z) {
  ValueId re = EMIT(r, OP_ABS, z.re), size = EMIT(r, OP_ADD, re, EMIT(r, OP_ABS, z.im));
  ValueId error = leeway(r, EMIT(r, OP_MUL, size, emit_real(r, elem_of(r, size), 4)));
  re = EMIT(r, OP_ADD, z.re, error);
  complex_give(r, (Complex){re, EMIT(r, OP_ADD, z.im, error)});
}

static void read_function(Reader *r) {
  Complex z = complex_function(r, (OpKind)r->detail, complex_operand(r, 0));
  (r->detail == OP_MUL ? complex_give : give_roughly)(r, z);
}

static void read_sign(Reader *r) {
  Complex z = complex_operand(r, 0);
  ValueId size = complex_magnitude(r, z), is_zero = EMIT(r, OP_EQ, size, zero_like(r, size));
  size = EMIT(r, OP_SELECT, is_zero, emit_real(r, elem_of(r, size), 1), size);
  ValueId re = EMIT(r, OP_DIV, z.re, size);
  give_roughly(r, (Complex){re, EMIT(r, OP_DIV, z.im, size)});
}

static void read_abs(Reader *r) {
  ValueId size = complex_magnitude(r, complex_operand(r, 0));
  mlir_give(r, EMIT(r, OP_ADD, size, leeway(r, size)));
}

static void read_part(Reader *r) {
  Complex z = complex_operand(r, 0);
  mlir_give(r, r->detail ? z.im : z.re);
}

static void read_pair(Reader *r) {
  complex_give(r, (Complex){mlir_operand(r, 0), mlir_operand(r, 1)});
}

// The order is that of the real parts, and where those are equal, of the imaginary ones.
static ValueId compared(Reader *r, OpKind kind, Complex a, Complex b) {
  ValueId is_tied = EMIT(r, OP_EQ, a.re, b.re), by_real = EMIT(r, kind, a.re, b.re);
  return EMIT(r, OP_SELECT, is_tied, EMIT(r, kind, a.im, b.im), by_real);
}

static void read_compare(Reader *r) {
  Complex a = complex_operand(r, 0);
  mlir_give(r, compared(r, hlo_comparison(r), a, complex_operand(r, 1)));
}

static void read_extreme(Reader *r) {
  Complex a = complex_operand(r, 0), b = complex_operand(r, 1);
  complex_give(r, chosen(r, compared(r, (OpKind)r->detail, a, b), a, b));
}

// clang-format off
#define FUNCTION(name, kind) {"stablehlo." name, read_function, OP_##kind}
static const KnownOp own_ops[] = {
    FUNCTION("multiply", MUL), FUNCTION("divide", DIV), FUNCTION("power", POW),
    FUNCTION("atan2", ATAN2), FUNCTION("exponential", EXP), FUNCTION("exponential_minus_one", EXPM1),
    FUNCTION("log", LOG), FUNCTION("log_plus_one", LOG1P), FUNCTION("logistic", SIGMOID),
    FUNCTION("sqrt", SQRT), FUNCTION("rsqrt", RSQRT), FUNCTION("cbrt", CBRT), FUNCTION("sine", SIN),
    FUNCTION("cosine", COS), FUNCTION("tan", TAN), FUNCTION("tanh", TANH),
    {"stablehlo.sign", read_sign, 0},
    {"stablehlo.abs", read_abs, 0},
    {"stablehlo.real", read_part, 0},
    {"stablehlo.imag", read_part, 1},
    {"stablehlo.complex", read_pair, 0},
    {"stablehlo.compare", read_compare, 0},
    {"stablehlo.maximum", read_extreme, OP_GT},
    {"stablehlo.minimum", read_extreme, OP_LT},
    {"stablehlo.fft", hlo_read_fft, 0},
    {0}};
// clang-format on

static bool is_named(const Reader *r, const char *name) {
  return word_is(r->op->name, arena_printf(r->arena, "stablehlo.%s", name));
}

static bool works_part_by_part(Reader *r) {
  static const char *const names[] = {"add",     "subtract", "negate",        "select",
                                      "convert", "gather",   "dynamic_gather"};
  for (size_t i = 0; i < COUNT_OF(names); i++)
    if (is_named(r, names[i]))
      return true;
  if (is_named(r, "reduce") || is_named(r, "reduce_window"))
    return hlo_region_combiner(r) == OP_ADD;
  return hlo_find_in(hlo_layout_ops, r->op->name);
}

static bool has_complex(MlirValues values) {
  for (uint32_t i = 0; i < values.count; i++)
    if (values.at[i]->type->is_complex)
      return true;
  return false;
}

bool hlo_read_if_complex(Reader *r, const KnownOp *on_reals) {
  bool takes = has_complex(r->op->operands), gives = has_complex(r->op->results);
  bool only_hands_on = is_named(r, "constant") || is_named(r, "optimization_barrier") ||
                       (hlo_find_in(hlo_control_ops, r->op->name) && !is_named(r, "map"));
  if ((!takes && !gives) || only_hands_on)
    return false;
  const KnownOp *own = hlo_find_in(own_ops, r->op->name);
  if (own) {
    r->detail = own->detail;
    own->read(r);
  } else if (on_reals && hlo_find_in(hlo_product_ops, r->op->name)) {
    read_product(r, on_reals);
  } else if (!on_reals || !works_part_by_part(r)) {
    mlir_refuse(r, " on complex numbers");
  } else if (takes && gives) {
    read_part_by_part(r, on_reals);
  } else if (gives) {
    ValueId re = read_on_parts(r, on_reals, 0);
    complex_give(r, (Complex){re, zero_like(r, re)});
  } else {
    mlir_give(r, read_on_parts(r, on_reals, 0));
  }
  return true;
}
