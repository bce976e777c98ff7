// The complex dialect. A number is a tensor of its real and imaginary parts.
//
// MLIR defines the functions only as mathematics, and its lowerings use other formulas than these,
// with special cases for zeros and infinities. So in a source they must stay away from those, and
// may be approximated.
#include "harness/targets/mlir/read/complex.h"

// Whether the op being read is defined part by part.
static bool is_exact(const Reader *r) {
  return r->detail == 0;
}

// StableHLO's target grants its liberties to all ops, and leaves those corners out.
static bool is_open(const Reader *r) {
  return r->is_source && !r->options->dialect;
}

static ValueId compute(Reader *r, OpKind kind, IdVec operands) {
  Flags loose =
      FLAG_REASSOC | FLAG_CONTRACT | FLAG_ARCP | FLAG_NSZ | FLAG_NNAN | FLAG_NINF | FLAG_AFN;
  return emit_arithmetic(r, kind, mlir_flags(r) | (is_open(r) && !is_exact(r) ? loose : 0),
                         operands);
}
#define F(kind, ...) compute(r, OP_##kind, IDS(__VA_ARGS__))

static ValueId real(Reader *r, Complex like, double number) {
  return emit_real(r, elem_of(r, like.re), number);
}

static ValueId part(Reader *r, ValueId x, int64_t which) {
  uint32_t rank = rank_of(r, x) - 1;
  if (!rank)
    return emit_load(r, x, IDS(emit_index(r, which)));
  IdVec sizes = ids_part(r, emit_sizes(r, x), 0, rank);
  Slice slice = {ids_joined(r, ids_repeated(r, emit_index(r, 0), rank), IDS(emit_index(r, which))),
                 ids_joined(r, sizes, IDS(emit_index(r, 1))), NO_IDS};
  return emit_reshape(r, emit_slice(r, x, &slice), sizes);
}

Complex complex_operand(Reader *r, uint32_t index) {
  ValueId x = mlir_operand(r, index), re = part(r, x, 0);
  return (Complex){re, part(r, x, 1)};
}

void complex_give(Reader *r, Complex z) {
  IdVec parts = IDS(z.re, z.im);
  if (type_of(r, z.re)->kind == TYPE_SCALAR && type_of(r, z.im)->kind == TYPE_SCALAR) {
    mlir_give(r, emit_elements(r, parts, IDS(emit_index(r, 2))));
    return;
  }
  IdVec sizes = rank_of(r, z.re) ? emit_sizes(r, z.re) : NO_IDS;
  for (uint32_t i = 0; i < parts.count; i++)
    parts.at[i] = emit_reshape(r, emit_stretch(r, parts.at[i], sizes),
                               ids_joined(r, sizes, IDS(emit_index(r, 1))));
  mlir_give(r, emit_along(r, OP_CONCAT, 0, parts, sizes.count));
}

static Complex product(Reader *r, Complex a, Complex b) {
  return (Complex){F(SUB, F(MUL, a.re, b.re), F(MUL, a.im, b.im)),
                   F(ADD, F(MUL, a.im, b.re), F(MUL, a.re, b.im))};
}

static ValueId norm(Reader *r, Complex z) {
  return F(ADD, F(MUL, z.re, z.re), F(MUL, z.im, z.im));
}

ValueId complex_magnitude(Reader *r, Complex z) {
  return F(SQRT, norm(r, z));
}

static Complex divided(Reader *r, Complex z, ValueId divisor) {
  return (Complex){F(DIV, z.re, divisor), F(DIV, z.im, divisor)};
}

static Complex quotient(Reader *r, Complex a, Complex b) {
  return divided(r, product(r, a, (Complex){b.re, F(NEG, b.im)}), norm(r, b));
}

// The branch cut lies along the real axis.
static ValueId angle(Reader *r, Complex z) {
  if (is_open(r))
    emit_assume(
        r, EMIT(r, OP_OR, EMIT(r, OP_NE, z.im, real(r, z, 0)), EMIT(r, OP_GT, z.re, real(r, z, 0))),
        HAZARD_INDEX_PRECONDITION);
  return F(ATAN2, z.im, z.re);
}

static Complex polar(Reader *r, ValueId size, ValueId turn) {
  return (Complex){F(MUL, size, F(COS, turn)), F(MUL, size, F(SIN, turn))};
}

static Complex exponential(Reader *r, Complex z) {
  return polar(r, F(EXP, z.re), z.im);
}

static Complex logarithm(Reader *r, Complex z) {
  return (Complex){F(LOG, complex_magnitude(r, z)), angle(r, z)};
}

static Complex root(Reader *r, Complex z) {
  return polar(r, F(SQRT, complex_magnitude(r, z)), F(MUL, angle(r, z), real(r, z, 0.5)));
}

// From exponentials, whose difference has the error that MLIR's formulas have.
static Complex hyperbolic(Reader *r, ValueId x) {
  ValueId half = emit_real(r, elem_of(r, x), 0.5);
  ValueId up = F(MUL, half, F(EXP, x)), down = F(MUL, half, F(EXP, F(NEG, x)));
  return (Complex){F(ADD, up, down), F(SUB, up, down)};
}

static Complex sine(Reader *r, Complex z) {
  Complex h = hyperbolic(r, z.im);
  return (Complex){F(MUL, F(SIN, z.re), h.re), F(MUL, F(COS, z.re), h.im)};
}

static Complex cosine(Reader *r, Complex z) {
  Complex h = hyperbolic(r, z.im);
  return (Complex){F(MUL, F(COS, z.re), h.re), F(NEG, F(MUL, F(SIN, z.re), h.im))};
}

static Complex tangent(Reader *r, Complex z) {
  return quotient(r, sine(r, z), cosine(r, z));
}

static Complex times_i(Reader *r, Complex z) {
  return (Complex){F(NEG, z.im), z.re};
}

static Complex over_i(Reader *r, Complex z) {
  return (Complex){z.im, F(NEG, z.re)};
}

static Complex sum(Reader *r, Complex a, Complex b) {
  return (Complex){F(ADD, a.re, b.re), F(ADD, a.im, b.im)};
}

static Complex arc_tangent(Reader *r, Complex y, Complex x) {
  Complex size = root(r, sum(r, product(r, x, x), product(r, y, y)));
  return over_i(r, logarithm(r, quotient(r, sum(r, x, times_i(r, y)), size)));
}

Complex complex_function(Reader *r, OpKind kind, Complex z) {
  switch (kind) {
  case OP_MUL:
    return product(r, z, complex_operand(r, 1));
  case OP_DIV:
    return quotient(r, z, complex_operand(r, 1));
  case OP_POW:
    return exponential(r, product(r, complex_operand(r, 1), logarithm(r, z)));
  case OP_ATAN2:
    return arc_tangent(r, z, complex_operand(r, 1));
  case OP_EXP:
    return exponential(r, z);
  case OP_EXPM1:
    return sum(r, exponential(r, z), (Complex){real(r, z, -1), real(r, z, 0)});
  case OP_LOG:
    return logarithm(r, z);
  case OP_LOG1P:
    return logarithm(r, (Complex){F(ADD, z.re, real(r, z, 1)), z.im});
  case OP_SQRT:
    return root(r, z);
  case OP_RSQRT:
    return quotient(r, (Complex){real(r, z, 1), real(r, z, 0)}, root(r, z));
  case OP_CBRT:
    return polar(r, F(CBRT, complex_magnitude(r, z)), F(DIV, angle(r, z), real(r, z, 3)));
  case OP_SIGMOID: {
    Complex one = {real(r, z, 1), real(r, z, 0)};
    return quotient(r, one, sum(r, one, exponential(r, (Complex){F(NEG, z.re), F(NEG, z.im)})));
  }
  case OP_SIN:
    return sine(r, z);
  case OP_COS:
    return cosine(r, z);
  case OP_TAN:
    return tangent(r, z);
  case OP_TANH:
    return over_i(r, tangent(r, times_i(r, z)));
  default:
    return divided(r, z, complex_magnitude(r, z));
  }
}

static void read_function(Reader *r) {
  complex_give(r, complex_function(r, (OpKind)r->detail, complex_operand(r, 0)));
}

static void read_abs(Reader *r) {
  mlir_give(r, complex_magnitude(r, complex_operand(r, 0)));
}

static void read_angle(Reader *r) {
  mlir_give(r, angle(r, complex_operand(r, 0)));
}

static void read_create(Reader *r) {
  complex_give(r, (Complex){mlir_operand(r, 0), mlir_operand(r, 1)});
}

static void read_part(Reader *r) {
  mlir_give(r, emit_load(r, mlir_operand(r, 0), IDS(emit_index(r, r->detail))));
}

static void read_conjugate(Reader *r) {
  Complex z = complex_operand(r, 0);
  complex_give(r, (Complex){z.re, F(NEG, z.im)});
}

static void read_compare(Reader *r) {
  ValueId parts = emit_arithmetic(r, (OpKind)r->detail, 0, mlir_operands(r, 0, 2));
  mlir_give(r, emit_along(r, OP_REDUCE, r->detail == OP_EQ ? OP_AND : OP_OR, IDS(parts), 0));
}

const KnownOp mlir_complex_ops[] = {
    {"complex.constant", mlir_read_constant, 0},
    {"complex.bitcast", mlir_read_bitcast, 0},
    {"complex.create", read_create, 0},
    {"complex.re", read_part, 0},
    {"complex.im", read_part, 1},
    {"complex.conj", read_conjugate, 0},
    {"complex.add", mlir_read_same, OP_ADD},
    {"complex.sub", mlir_read_same, OP_SUB},
    {"complex.neg", mlir_read_same, OP_NEG},
    {"complex.eq", read_compare, OP_EQ},
    {"complex.neq", read_compare, OP_NE},
    {"complex.abs", read_abs, OP_ABS},
    {"complex.angle", read_angle, OP_ATAN2},
    {"complex.sign", read_function, OP_COPYSIGN},
    {"complex.mul", read_function, OP_MUL},
    {"complex.div", read_function, OP_DIV},
    {"complex.pow", read_function, OP_POW},
    {"complex.atan2", read_function, OP_ATAN2},
    {"complex.exp", read_function, OP_EXP},
    {"complex.expm1", read_function, OP_EXPM1},
    {"complex.log", read_function, OP_LOG},
    {"complex.log1p", read_function, OP_LOG1P},
    {"complex.sqrt", read_function, OP_SQRT},
    {"complex.rsqrt", read_function, OP_RSQRT},
    {"complex.sin", read_function, OP_SIN},
    {"complex.cos", read_function, OP_COS},
    {"complex.tan", read_function, OP_TAN},
    {"complex.tanh", read_function, OP_TANH},
    {0},
};
