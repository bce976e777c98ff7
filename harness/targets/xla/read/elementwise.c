// The element-wise ops. StableHLO's integers have signs, and its arithmetic on bools is logic.
#include "harness/targets/xla/read/stablehlo.h"

#include <math.h>

static const OpKind on_unsigned[OP_KIND_COUNT] = {
    [OP_DIV] = OP_UDIV, [OP_REM] = OP_UREM, [OP_MIN] = OP_UMIN, [OP_MAX] = OP_UMAX,
    [OP_LT] = OP_ULT,   [OP_LE] = OP_ULE,   [OP_GT] = OP_UGT,   [OP_GE] = OP_UGE};
static const OpKind on_bools[OP_KIND_COUNT] = {
    [OP_ADD] = OP_OR, [OP_MAX] = OP_OR, [OP_MUL] = OP_AND, [OP_MIN] = OP_AND};

static OpKind kind_on(OpKind kind, const MlirType *type) {
  OpKind other = type->elem == ELEM_BOOL ? on_bools[kind]
                 : hlo_is_unsigned(type) ? on_unsigned[kind]
                                         : 0;
  return other ? other : kind;
}

static ValueId number(Reader *r, ValueId like, int64_t value) {
  return emit_integer(r, elem_of(r, like), value);
}

static ValueId retyped(Reader *r, OpKind kind, ValueId x, Elem elem, Flags flags) {
  return emit_op(r, kind, type_with_elem(&r->m->types, value_type_id(r->m, x), elem), IDS(x),
                 &(Attrs){.flags = flags});
}

// It is the unsigned overflow that is left open, so where there is room, a signed one cannot occur.
static ValueId unsigned_arithmetic(Reader *r, OpKind kind, IdVec x) {
  Elem elem = elem_of(r, x.at[0]);
  if (elem == ELEM_I64)
    return emit_op(r, kind, 0, x, &(Attrs){.flags = FLAG_NUW});
  for (uint32_t i = 0; i < x.count; i++)
    x.at[i] = retyped(r, OP_UCONVERT, x.at[i], ELEM_I64, 0);
  return retyped(r, OP_CONVERT, emit_op(r, kind, 0, x, NULL), elem, FLAG_NUW);
}

static void read_same(Reader *r) {
  const MlirType *type = mlir_result_type(r);
  OpKind kind = kind_on((OpKind)r->detail, type);
  IdVec x = mlir_operands_from(r, 0);
  if (!hlo_is_unsigned(type) ||
      (kind != OP_ADD && kind != OP_SUB && kind != OP_MUL && kind != OP_NEG))
    mlir_give(r, emit_op(r, kind, 0, x, NULL));
  else if (kind == OP_NEG) // it is defined through the signed type
    mlir_give(r, EMIT(r, OP_NEG, x.at[0]));
  else
    mlir_give(r, unsigned_arithmetic(r, kind, x));
}

// Past 127 only the parity of an exponent matters: no base but 0, 1 and -1 gets that far.
static ValueId integer_power(Reader *r, ValueId base, ValueId exponent, bool is_unsigned) {
  enum { BITS = 7 };
  ValueId power = elem_of(r, exponent) == ELEM_I64
                      ? exponent
                      : retyped(r, is_unsigned ? OP_UCONVERT : OP_CONVERT, exponent, ELEM_I64, 0);
  ValueId is_large = EMIT(r, OP_UGE, power, number(r, power, 1 << BITS));
  ValueId bits =
      EMIT(r, OP_SELECT, is_large, EMIT(r, OP_OR, power, number(r, power, (1 << BITS) - 2)), power);
  ValueId one = number(r, base, 1), result = one, square = base;
  for (int bit = 0; bit < BITS; bit++) {
    ValueId is_set =
        EMIT(r, OP_NE, EMIT(r, OP_AND, bits, number(r, bits, 1 << bit)), number(r, bits, 0));
    result = EMIT(r, OP_SELECT, is_set, EMIT(r, OP_MUL, result, square), result);
    square = bit + 1 < BITS ? EMIT(r, OP_MUL, square, square) : square;
  }
  if (is_unsigned)
    return result;
  ValueId is_fraction =
      EMIT(r, OP_AND, EMIT(r, OP_LT, power, number(r, power, 0)),
           EMIT(r, OP_OR, EMIT(r, OP_GT, base, one), EMIT(r, OP_LT, base, number(r, base, -1))));
  return EMIT(r, OP_SELECT, is_fraction, number(r, base, 0), result);
}

static void read_power(Reader *r) {
  ValueId x = mlir_operand(r, 0), y = mlir_operand(r, 1);
  mlir_give(r, elem_is_float(elem_of(r, x))
                   ? EMIT(r, OP_POW, x, y)
                   : integer_power(r, x, y, hlo_is_unsigned(mlir_result_type(r))));
}

static void read_square(Reader *r) {
  mlir_give(r, EMIT(r, OP_MUL, mlir_operand(r, 0), mlir_operand(r, 0)));
}

// A zero and a NaN stay as they are.
static void read_sign(Reader *r) {
  ValueId x = mlir_operand(r, 0), zero = number(r, x, 0);
  ValueId rest = EMIT(r, OP_SELECT, EMIT(r, OP_LT, x, zero), number(r, x, -1), x);
  mlir_give(r, EMIT(r, OP_SELECT, EMIT(r, OP_GT, x, zero), number(r, x, 1), rest));
}

static void read_is_finite(Reader *r) {
  ValueId x = mlir_operand(r, 0);
  mlir_give(r, EMIT(r, OP_LE, EMIT(r, OP_ABS, x),
                    emit_real(r, elem_of(r, x), elem_greatest(elem_of(r, x)))));
}

// Integers that have the floats' total order.
static ValueId order_key(Reader *r, ValueId x) {
  uint32_t width = elem_bits(elem_of(r, x));
  ValueId bits = emit_bitcast(r, x, elem_int_of(width));
  ValueId magnitude = number(r, bits, (int64_t)(UINT64_MAX >> (65 - width)));
  return EMIT(r, OP_SELECT, EMIT(r, OP_LT, bits, number(r, bits, 0)),
              EMIT(r, OP_XOR, bits, magnitude), bits);
}

// The bits of a float that has rounded are not known, so they decide only where they have to.
ValueId hlo_compare_totally(Reader *r, OpKind kind, ValueId x, ValueId y) {
  ValueId differ = EMIT(r, OP_OR, EMIT(r, OP_LT, x, y), EMIT(r, OP_GT, x, y));
  ValueId by_bits = EMIT(r, kind, order_key(r, x), order_key(r, y));
  return EMIT(r, OP_SELECT, differ, EMIT(r, kind, x, y), by_bits);
}

OpKind hlo_comparison(Reader *r) {
  static const struct {
    const char *word;
    OpKind kind;
  } directions[] = {
      {" EQ>", OP_EQ}, {" NE>", OP_NE}, {" LT>", OP_LT}, {" LE>", OP_LE}, {" GT>", OP_GT}};
  OpKind kind = OP_GE;
  for (size_t i = 0; i < COUNT_OF(directions); i++)
    if (mlir_word_contains(mlir_required(r, "comparison_direction"), directions[i].word))
      kind = directions[i].kind;
  return kind;
}

static void read_compare(Reader *r) {
  OpKind kind = hlo_comparison(r);
  IdVec x = mlir_operands_from(r, 0);
  Elem elem = elem_of(r, x.at[0]);
  for (uint32_t i = 0; elem == ELEM_BOOL && i < x.count; i++)
    x.at[i] = retyped(r, OP_CONVERT, x.at[i], ELEM_I8, 0);
  if (elem_is_float(elem) &&
      mlir_word_contains(mlir_attribute(r->op, "compare_type"), "TOTALORDER"))
    mlir_give(r, hlo_compare_totally(r, kind, x.at[0], x.at[1]));
  else
    mlir_give(r, emit_op(r, kind_on(kind, mlir_operand_type(r, 0)), 0, x, NULL));
}

static void read_clamp(Reader *r) {
  const MlirType *type = mlir_result_type(r);
  ValueId raised = EMIT(r, kind_on(OP_MAX, type), mlir_operand(r, 1), mlir_operand(r, 0));
  mlir_give(r, EMIT(r, kind_on(OP_MIN, type), raised, mlir_operand(r, 2)));
}

static void read_convert(Reader *r) {
  mlir_give(r, hlo_converted(r, mlir_operand(r, 0), hlo_is_unsigned(mlir_operand_type(r, 0)),
                             mlir_result_type(r)));
}

static void read_bitcast(Reader *r) {
  ValueId x = mlir_operand(r, 0);
  Elem elem = mlir_result_type(r)->elem;
  if (elem_bits(elem) != elem_bits(elem_of(r, x)))
    x = hlo_flat(r, x);
  mlir_give(r, hlo_reshaped(r, mlir_regroup_bits(r, x, elem), hlo_result_shape(r)));
}

static void read_real(Reader *r) {
  mlir_give(r, mlir_operand(r, 0));
}

static void read_imaginary(Reader *r) {
  ValueId x = mlir_operand(r, 0);
  mlir_give(r, hlo_stretched(r, number(r, x, 0), hlo_shape(r, x)));
}

// Through the type that has this format, but with no denormals if it has fewer exponents.
static void read_reduce_precision(Reader *r) {
  ValueId x = mlir_operand(r, 0);
  Elem elem = elem_of(r, x), format = ELEM_NONE;
  int64_t digits = mlir_number(r, "mantissa_bits") + 1;
  for (Elem other = ELEM_BOOL; other < ELEM_END; other++)
    if (elem_table[other].has_infinity && elem_precision(other) == digits &&
        elem_bits(other) == digits + mlir_number(r, "exponent_bits"))
      format = other;
  if (!format)
    mlir_refuse(r, " to a format that no element type has");
  ValueId rounded = retyped(r, OP_CONVERT, retyped(r, OP_CONVERT, x, format, 0), elem, 0);
  if (elem_least_exponent(format) > elem_least_exponent(elem)) {
    double least = elem_least_normal(format) * (1 - ldexp(1, -(int)digits - 1));
    rounded = EMIT(r, OP_SELECT, EMIT(r, OP_LT, EMIT(r, OP_ABS, x), emit_real(r, elem, least)),
                   EMIT(r, OP_MUL, rounded, number(r, x, 0)), rounded);
  }
  mlir_give(r, rounded);
}

// clang-format off
#define SAME(name, kind) {"stablehlo." name, read_same, OP_##kind}
#define CHLO(name, kind) {"chlo." name, read_same, OP_##kind}
const KnownOp hlo_elementwise_ops[] = {
    SAME("add", ADD), SAME("subtract", SUB), SAME("multiply", MUL), SAME("divide", DIV),
    SAME("remainder", REM), SAME("minimum", MIN), SAME("maximum", MAX), SAME("negate", NEG),
    SAME("abs", ABS), SAME("and", AND), SAME("or", OR), SAME("xor", XOR), SAME("not", NOT),
    SAME("shift_left", SHL), SAME("shift_right_arithmetic", SHR), SAME("shift_right_logical", USHR),
    SAME("popcnt", POPCOUNT), SAME("count_leading_zeros", CLZ), SAME("select", SELECT),
    SAME("sqrt", SQRT), SAME("rsqrt", RSQRT), SAME("cbrt", CBRT), SAME("exponential", EXP),
    SAME("exponential_minus_one", EXPM1), SAME("log", LOG), SAME("log_plus_one", LOG1P),
    SAME("logistic", SIGMOID), SAME("sine", SIN), SAME("cosine", COS), SAME("tan", TAN),
    SAME("tanh", TANH), SAME("atan2", ATAN2), SAME("floor", FLOOR), SAME("ceil", CEIL),
    SAME("round_nearest_afz", ROUND), SAME("round_nearest_even", ROUND_EVEN),
    CHLO("asin", ASIN), CHLO("acos", ACOS), CHLO("atan", ATAN), CHLO("sinh", SINH),
    CHLO("cosh", COSH), CHLO("asinh", ASINH), CHLO("acosh", ACOSH), CHLO("atanh", ATANH),
    CHLO("tan", TAN), CHLO("erf", ERF), CHLO("erfc", ERFC),
    {"chlo.square", read_square, 0},
    {"stablehlo.constant", mlir_read_constant, 0},
    {"stablehlo.power", read_power, 0},
    {"stablehlo.sign", read_sign, 0},
    {"stablehlo.is_finite", read_is_finite, 0},
    {"stablehlo.compare", read_compare, 0},
    {"stablehlo.clamp", read_clamp, 0},
    {"stablehlo.convert", read_convert, 0},
    {"stablehlo.bitcast_convert", read_bitcast, 0},
    {"stablehlo.real", read_real, 0},
    {"stablehlo.imag", read_imaginary, 0},
    {"stablehlo.reduce_precision", read_reduce_precision, 0},
    {0}};
// clang-format on

OpKind hlo_binary_kind(Word name, const MlirType *type) {
  const KnownOp *op = hlo_find_in(hlo_elementwise_ops, name);
  return op && op->read == read_same ? kind_on((OpKind)op->detail, type) : OP_KIND_COUNT;
}
