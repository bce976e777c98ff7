// The math dialect, and the same functions in LLVM and in C's library.
#include "harness/targets/mlir/read/reader.h"

// X(op, its name in the math dialect, in LLVM and in C)
// clang-format off
#define FUNCTION_TABLE(X) \
  X(SQRT, "sqrt") X(CBRT, "cbrt") X(EXP, "exp") X(EXP2, "exp2") X(EXPM1, "expm1") X(LOG, "log") \
  X(LOG2, "log2") X(LOG10, "log10") X(LOG1P, "log1p") X(SIN, "sin") X(COS, "cos") X(TAN, "tan") \
  X(ASIN, "asin") X(ACOS, "acos") X(ATAN, "atan") X(SINH, "sinh") X(COSH, "cosh") \
  X(TANH, "tanh") X(ASINH, "asinh") X(ACOSH, "acosh") X(ATANH, "atanh") X(ATAN2, "atan2") \
  X(ERF, "erf") X(ERFC, "erfc") X(FMA, "fma") X(FLOOR, "floor") X(CEIL, "ceil") \
  X(TRUNC, "trunc") X(ROUND, "round") X(ROUND_EVEN, "roundeven") X(COPYSIGN, "copysign") \
  X(RSQRT, "rsqrt")
// clang-format on

OpKind mlir_library_op(Word function) {
  static const struct {
    OpKind kind;
    const char *on_doubles, *on_floats;
  } functions[] = {
#define X(op, name) {OP_##op, name, name "f"},
      FUNCTION_TABLE(X) X(ABS, "fabs") X(POW, "pow") X(REM, "fmod")
#undef X
  };
  for (size_t i = 0; i < COUNT_OF(functions); i++)
    if (word_is(function, functions[i].on_doubles) || word_is(function, functions[i].on_floats))
      return functions[i].kind;
  return OP_KIND_COUNT;
}

// By squaring. To a negative power, only 1 and -1 give anything but 0, and 0 divides by zero.
ValueId mlir_integer_power(Reader *r, ValueId x, ValueId power) {
  Elem elem = elem_of(r, x);
  ValueId zero = emit_integer(r, elem, 0), one = emit_integer(r, elem, 1), result = one;
  ValueId is_negative = emit_arithmetic(r, OP_LT, 0, IDS(power, zero));
  ValueId inverse =
      emit_arithmetic(r, OP_DIV, 0, IDS(one, EMIT(r, OP_SELECT, is_negative, x, one)));
  x = EMIT(r, OP_SELECT, is_negative, inverse, x);
  for (uint32_t bit = 0; bit < elem_bits(elem); bit++) {
    ValueId digit = EMIT(r, OP_AND, power, emit_integer(r, elem, (int64_t)(1ULL << bit)));
    ValueId factor = EMIT(r, OP_SELECT, EMIT(r, OP_NE, digit, zero), x, one);
    result = emit_arithmetic(r, OP_MUL, 0, IDS(result, factor));
    x = emit_arithmetic(r, OP_MUL, 0, IDS(x, x));
  }
  return result;
}

static void read_ipowi(Reader *r) {
  IdVec x = ids_part(r, mlir_elementwise_operands(r), 0, 2);
  mlir_give(r, mlir_integer_power(r, x.at[0], x.at[1]));
}

// MLIR's lowerings multiply, so the result is only near the power.
static void read_fpowi(Reader *r) {
  IdVec x = ids_part(r, mlir_elementwise_operands(r), 0, 2);
  Elem elem = elem_of(r, x.at[0]);
  if (r->is_source) {
    ValueId size = EMIT(r, OP_ABS, emit_convert(r, x.at[1], ELEM_F64, false, 0));
    emit_assume(r, EMIT(r, OP_LE, size, emit_real(r, ELEM_F64, 8)), HAZARD_INDEX_PRECONDITION);
  }
  mlir_give(r, emit_arithmetic(r, OP_POW, mlir_flags(r) | (r->is_source ? FLAG_AFN : 0),
                               IDS(x.at[0], emit_convert(r, x.at[1], elem, false, 0))));
}

// The bits of llvm.is.fpclass.
enum { IS_NAN = 0x3, IS_INFINITE = 0x204, IS_NORMAL = 0x108, IS_FINITE = 0x1f8 };

static void read_class(Reader *r) {
  int64_t class = r->detail ? r->detail : mlir_number(r, "bit");
  ValueId x = mlir_operand(r, 0), size = emit_arithmetic(r, OP_ABS, mlir_flags(r), IDS(x));
  Elem elem = elem_of(r, x);
  ValueId greatest = emit_real(r, elem, elem_is_float(elem) ? elem_greatest(elem) : 0);
  if (class == IS_NAN)
    mlir_give(r, EMIT(r, OP_NE, size, size));
  else if (class == IS_INFINITE || class == IS_FINITE)
    mlir_give(r, EMIT(r, class == IS_FINITE ? OP_LE : OP_GT, size, greatest));
  else if (class == IS_NORMAL)
    mlir_give(r, emit_both(r, EMIT(r, OP_LE, size, greatest),
                           EMIT(r, OP_GE, size, emit_real(r, elem, elem_least_normal(elem)))));
  else
    mlir_refuse(r, " of these classes");
}

// LLVM's may make the result for 0, or for the least integer, poison.
static void read_count(Reader *r) {
  ValueId x = mlir_operand(r, 0);
  Flags flags = mlir_is_true(r, "is_int_min_poison") ? FLAG_NSW : 0;
  ValueId result = emit_arithmetic(r, (OpKind)r->detail, flags, IDS(x));
  if (mlir_is_true(r, "is_zero_poison"))
    result = EMIT(r, OP_SELECT, EMIT(r, OP_EQ, x, emit_integer(r, elem_of(r, x), 0)),
                  emit_poison(r, elem_of(r, x)), result);
  mlir_give(r, result);
}

const KnownOp mlir_math_ops[] = {
#define X(op, name)                                                                                \
  {"math." name, mlir_read_same, OP_##op}, {"llvm.intr." name, mlir_read_same, OP_##op},
    FUNCTION_TABLE(X)
#undef X
        {"math.absi", read_count, OP_ABS},
    {"math.absf", mlir_read_same, OP_ABS},
    {"math.powf", mlir_read_same, OP_POW},
    {"math.ctlz", read_count, OP_CLZ},
    {"math.cttz", read_count, OP_CTZ},
    {"math.ctpop", read_count, OP_POPCOUNT},
    {"math.ipowi", read_ipowi, 0},
    {"math.fpowi", read_fpowi, 0},
    {"math.isnan", read_class, IS_NAN},
    {"math.isinf", read_class, IS_INFINITE},
    {"math.isfinite", read_class, IS_FINITE},
    {"math.isnormal", read_class, IS_NORMAL},
    {"llvm.intr.abs", read_count, OP_ABS},
    {"llvm.intr.fabs", mlir_read_same, OP_ABS},
    {"llvm.intr.pow", mlir_read_same, OP_POW},
    {"llvm.intr.ctlz", read_count, OP_CLZ},
    {"llvm.intr.cttz", read_count, OP_CTZ},
    {"llvm.intr.ctpop", read_count, OP_POPCOUNT},
    {"llvm.intr.powi", read_fpowi, 0},
    {"llvm.intr.is.fpclass", read_class, 0},
    {0},
};
