// The rules of simplify for arithmetic, bitwise ops and conversions.
#include "src/passes/simplify/simplify.h"

#include "src/vm/fold.h"

#include <math.h>

// The constant c for which `x op c` is x, on integers and bools.
static bool is_neutral_int(OpKind kind, Elem elem, uint64_t c) {
  uint64_t most = int_elem_most(elem);
  switch (kind) {
  case OP_ADD:
  case OP_SUB:
  case OP_OR:
  case OP_XOR:
  case OP_UMAX:
  case OP_SHL:
  case OP_SHR:
  case OP_USHR:
  case OP_REM:
  case OP_UREM:
    return c == 0;
  case OP_MUL:
  case OP_DIV:
  case OP_UDIV:
    return c == 1;
  case OP_AND:
  case OP_UMIN:
    return c == cell_from_int(elem, -1);
  case OP_MIN:
    return c == most;
  case OP_MAX:
    return c == ~most;
  default:
    return false;
  }
}

// Adding +0 or subtracting -0 would turn -0 into +0.
static bool is_neutral_float(OpKind kind, double c) {
  switch (kind) {
  case OP_ADD:
    return c == 0 && signbit(c);
  case OP_SUB:
    return c == 0 && !signbit(c);
  case OP_MUL:
  case OP_DIV:
  case OP_POW:
    return c == 1;
  case OP_MIN:
    return c == INFINITY;
  case OP_MAX:
    return c == -INFINITY;
  default:
    return false;
  }
}

// Whether `x op c` is the same for every x, and if so what.
static bool absorbs_int(OpKind kind, Elem elem, uint64_t c, uint64_t *result) {
  uint64_t most = int_elem_most(elem), ones = cell_from_int(elem, -1);
  *result = c;
  switch (kind) {
  case OP_MUL:
  case OP_AND:
  case OP_UMIN:
    return c == 0;
  case OP_OR:
  case OP_UMAX:
    return c == ones;
  case OP_MIN:
    return c == ~most;
  case OP_MAX:
    return c == most;
  case OP_DIV:
  case OP_UDIV:
    *result = ones;
    return c == 0;
  case OP_REM:
  case OP_UREM:
    *result = 0;
    return c == 1 || (c == ones && kind == OP_REM);
  case OP_SHL:
  case OP_USHR:
    *result = 0;
    return c >= elem_bits(elem);
  default:
    return false;
  }
}

static bool with_new_constant(Rewriter *r, SimplifyRewrite rewrite, OpId id, OpKind kind, ValueId x,
                              uint64_t cell) {
  if (!rewriter_begin(r, rewrite, id))
    return false;
  TypeId type = value_type_id(r->m, ir_op(r->m, id)->operands[1]);
  rewriter_morph(r, id, kind, (ValueId[]){x, simplify_build_splat(r->m, id, type, cell)}, 2, NULL);
  return true;
}

// Zero absorbs nothing here: NaN, the infinities and the sign all survive a product with it.
static bool float_with_constant(Rewriter *r, OpId id, Elem elem, uint64_t cell) {
  const Op *op = ir_op(r->m, id);
  ValueId x = op->operands[0];
  double c = cell_to_double(elem, cell);
  if (is_neutral_float(op->kind, c))
    return simplify_to_value(r, NEUTRAL_OPERAND, id, x);
  if (op->kind == OP_POW)
    return c == 0 && simplify_to_splat(r, ABSORBING_OPERAND, id, cell_from_small(elem, 1));
  if (isnan(c))
    return simplify_to_splat(r, ABSORBING_OPERAND, id, cell);
  if (c == -1 && (op->kind == OP_MUL || op->kind == OP_DIV))
    return simplify_to_unary(r, TO_NEGATION, id, OP_NEG, x, NULL);
  if (c == 2 && op->kind == OP_MUL)
    return simplify_to_binary(r, POWER_OF_TWO, id, OP_ADD, x, x);
  int exponent;
  if (op->kind != OP_DIV || fabs(frexp(c, &exponent)) != 0.5)
    return false;
  uint64_t reciprocal = cell_from_double(elem, 1 / c);
  return cell_to_double(elem, reciprocal) * c == 1 &&
         with_new_constant(r, EXACT_RECIPROCAL, id, OP_MUL, x, reciprocal);
}

// A signed division rounds toward zero and a shift does not, so it stays.
static bool int_with_power_of_two(Rewriter *r, OpId id, Elem elem, uint64_t c) {
  const Op *op = ir_op(r->m, id);
  uint64_t magnitude = c & (UINT64_MAX >> (64 - elem_bits(elem)));
  if (!magnitude || (magnitude & (magnitude - 1)))
    return false;
  if (op->kind == OP_UREM)
    return with_new_constant(r, POWER_OF_TWO, id, OP_AND, op->operands[0], magnitude - 1);
  return (op->kind == OP_MUL || op->kind == OP_UDIV) &&
         with_new_constant(r, POWER_OF_TWO, id, op->kind == OP_MUL ? OP_SHL : OP_USHR,
                           op->operands[0], __builtin_ctzll(magnitude));
}

static uint64_t fold_cells(Rewriter *r, OpId beside, OpKind kind, Elem elem, uint64_t a,
                           uint64_t b) {
  Builder at = builder_before(r->m, beside);
  ValueId left = build_const(&at, elem, a), right = build_const(&at, elem, b);
  ValueId folded = build_binary(&at, kind, left, right);
  uint64_t cell;
  vm_fold(r->scratch, r->m, ir_op(r->m, value_op(r->m, folded)), (const uint64_t *[]){&a, &b},
          &cell);
  rewriter_release(r, folded);
  return cell;
}

// (x op a) op c, for the associative ops and the shifts.
static bool merge_constants(Rewriter *r, OpId id, Elem elem, uint64_t c) {
  const Op *op = ir_op(r->m, id), *inner = simplify_producer(r->m, op->operands[0], op->kind);
  uint64_t a;
  if (!inner || !simplify_as_splat(r->m, inner->operands[1], &a) ||
      value_type_id(r->m, inner->operands[0]) != value_type_id(r->m, op->operands[0]))
    return false;
  ValueId x = inner->operands[0];
  if (op->kind == OP_SHL || op->kind == OP_SHR || op->kind == OP_USHR) {
    uint64_t width = elem_bits(elem), total = min_u64(a, width) + min_u64(c, width);
    return with_new_constant(r, MERGE_CONSTANTS, id, op->kind, x, min_u64(total, width));
  }
  if (!kind_has(op->kind, TRAIT_COMBINER) || !rewriter_begin(r, MERGE_CONSTANTS, id))
    return false;
  uint64_t merged = fold_cells(r, id, op->kind, elem, a, c);
  TypeId type = value_type_id(r->m, op->operands[1]);
  rewriter_set_operand(r, id, 0, x);
  rewriter_set_operand(r, id, 1, simplify_build_splat(r->m, id, type, merged));
  return true;
}

static bool int_with_constant(Rewriter *r, OpId id, Elem elem, uint64_t c) {
  const Op *op = ir_op(r->m, id);
  ValueId x = op->operands[0];
  uint64_t result;
  if (is_neutral_int(op->kind, elem, c))
    return simplify_to_value(r, NEUTRAL_OPERAND, id, x);
  if (absorbs_int(op->kind, elem, c, &result))
    return simplify_to_splat(r, ABSORBING_OPERAND, id, result);
  if (c == cell_from_int(elem, -1) &&
      (op->kind == OP_MUL || op->kind == OP_DIV || op->kind == OP_XOR))
    return simplify_to_unary(r, TO_NEGATION, id, op->kind == OP_XOR ? OP_NOT : OP_NEG, x, NULL);
  return merge_constants(r, id, elem, c) || int_with_power_of_two(r, id, elem, c);
}

// x / x is not here, since 0 / 0 is -1; nor is x - x on floats, which may be NaN.
static bool with_same_operands(Rewriter *r, OpId id, Elem elem) {
  const Op *op = ir_op(r->m, id);
  switch (op->kind) {
  case OP_MIN:
  case OP_MAX:
  case OP_UMIN:
  case OP_UMAX:
  case OP_AND:
  case OP_OR:
    return simplify_to_value(r, SAME_OPERANDS, id, op->operands[0]);
  case OP_SUB:
  case OP_XOR:
  case OP_REM:
  case OP_UREM:
    return !elem_is_float(elem) && simplify_to_splat(r, SAME_OPERANDS, id, 0);
  default:
    return false;
  }
}

// If `combined` is `inverse(kept, y)`, or that swapped where it commutes, the op gives `kept`.
static bool cancel(Rewriter *r, OpId id, ValueId combined, OpKind inverse, ValueId y) {
  const Op *inner = simplify_producer(r->m, combined, inverse);
  if (!inner)
    return false;
  if (inner->operands[1] == y)
    return simplify_to_value(r, CANCEL_OPERAND, id, inner->operands[0]);
  return inner->operands[0] == y && kind_has(inverse, TRAIT_COMMUTATIVE) &&
         simplify_to_value(r, CANCEL_OPERAND, id, inner->operands[1]);
}

static bool cancel_operand(Rewriter *r, OpId id) {
  const Op *op = ir_op(r->m, id);
  ValueId x = op->operands[0], y = op->operands[1];
  if (op->kind == OP_SUB)
    return cancel(r, id, x, OP_ADD, y);
  OpKind inverse = op->kind == OP_ADD ? OP_SUB : OP_XOR;
  return (op->kind == OP_ADD || op->kind == OP_XOR) &&
         (cancel(r, id, x, inverse, y) || cancel(r, id, y, inverse, x));
}

static bool fold_negation(Rewriter *r, OpId id, Elem elem) {
  const Op *op = ir_op(r->m, id);
  ValueId x = op->operands[0], y = op->operands[1];
  const Op *minus_x = simplify_producer(r->m, x, OP_NEG);
  const Op *minus_y = simplify_producer(r->m, y, OP_NEG);
  if (minus_y && (op->kind == OP_ADD || op->kind == OP_SUB))
    return simplify_to_binary(r, FOLD_NEGATION, id, op->kind == OP_ADD ? OP_SUB : OP_ADD, x,
                              minus_y->operands[0]);
  if (minus_x && op->kind == OP_ADD)
    return simplify_to_binary(r, FOLD_NEGATION, id, OP_SUB, y, minus_x->operands[0]);
  // The least integer is its own negation, which a product survives and a quotient does not.
  return minus_x && minus_y &&
         (op->kind == OP_MUL || (op->kind == OP_DIV && elem_is_float(elem))) &&
         simplify_to_binary(r, FOLD_NEGATION, id, op->kind, minus_x->operands[0],
                            minus_y->operands[0]);
}

static bool with_left_constant(Rewriter *r, OpId id, Elem elem, uint64_t c) {
  const Op *op = ir_op(r->m, id);
  if (kind_has(op->kind, TRAIT_COMMUTATIVE))
    return simplify_to_binary(r, CONSTANT_RIGHT, id, op->kind, op->operands[1], op->operands[0]);
  uint64_t negating_zero = elem_is_float(elem) ? cell_from_double(elem, -0.0) : 0;
  return op->kind == OP_SUB && c == negating_zero &&
         simplify_to_unary(r, TO_NEGATION, id, OP_NEG, op->operands[1], NULL);
}

bool simplify_binary(Rewriter *r, OpId id) {
  const Op *op = ir_op(r->m, id);
  Elem elem = value_type(r->m, op->results[0])->elem;
  bool is_float = elem_is_float(elem);
  uint64_t c;
  if (op->operands[0] == op->operands[1] && with_same_operands(r, id, elem))
    return true;
  if (simplify_as_splat(r->m, op->operands[1], &c)) {
    if (is_float ? float_with_constant(r, id, elem, c) : int_with_constant(r, id, elem, c))
      return true;
  } else if (simplify_as_splat(r->m, op->operands[0], &c) && with_left_constant(r, id, elem, c)) {
    return true;
  }
  return (!is_float && cancel_operand(r, id)) || fold_negation(r, id, elem);
}

bool simplify_unary(Rewriter *r, OpId id) {
  const Op *op = ir_op(r->m, id);
  ValueId x = op->operands[0];
  const Op *inner = simplify_producer(r->m, x, op->kind);
  switch (op->kind) {
  case OP_NOT:
    if (!inner)
      return simplify_negated_compare(r, id);
    return simplify_to_value(r, DOUBLE_NEGATION, id, inner->operands[0]);
  case OP_NEG:
    if (inner)
      return simplify_to_value(r, DOUBLE_NEGATION, id, inner->operands[0]);
    // On floats, -(a - a) is -0 and a - a is +0.
    inner = simplify_producer(r->m, x, OP_SUB);
    return inner && elem_is_int(value_type(r->m, x)->elem) &&
           simplify_to_binary(r, FOLD_NEGATION, id, OP_SUB, inner->operands[1], inner->operands[0]);
  case OP_ABS:
    if (!inner)
      inner = simplify_producer(r->m, x, OP_NEG);
    return inner && simplify_to_unary(r, REDUNDANT_SIGN, id, OP_ABS, inner->operands[0], NULL);
  default:
    return false;
  }
}

// The one op that converts from `from` to `to` as the two do by way of `via`, or OP_KIND_COUNT.
static OpKind merged_convert(Elem from, OpKind first, Elem via, OpKind second, Elem to) {
  if (from == ELEM_BOOL)
    return OP_CONVERT;
  bool widens = elem_bits(via) >= elem_bits(from);
  if (elem_is_float(from) && elem_is_float(via) && widens)
    return second;
  if (!elem_is_int(from) || !elem_is_int(via))
    return OP_KIND_COUNT;
  if (elem_is_int(to) && elem_bits(to) <= elem_bits(via))
    return first;
  // After zero extension the sign bit is clear, so both readings of the value agree.
  bool is_exact = first == second || (first == OP_UCONVERT && via != from);
  return widens && is_exact ? first : OP_KIND_COUNT;
}

bool simplify_convert(Rewriter *r, OpId id) {
  const Op *op = ir_op(r->m, id);
  ValueId x = op->operands[0];
  Elem via = value_type(r->m, x)->elem, to = value_type(r->m, op->results[0])->elem;
  if (via == to)
    return simplify_to_value(r, IDENTITY_OP, id, x);
  const Op *inner = simplify_producer(r->m, x, OP_CONVERT);
  if (!inner)
    inner = simplify_producer(r->m, x, OP_UCONVERT);
  if (!inner)
    return false;
  Elem from = value_type(r->m, inner->operands[0])->elem;
  OpKind kind = merged_convert(from, inner->kind, via, op->kind, to);
  if (kind == OP_KIND_COUNT)
    return false;
  return from == to ? simplify_to_value(r, MERGE_CONVERTS, id, inner->operands[0])
                    : simplify_to_unary(r, MERGE_CONVERTS, id, kind, inner->operands[0], NULL);
}
