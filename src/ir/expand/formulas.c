// The expansions that are formulas on whole tensors: activations, softmax and norms.
#include "src/ir/expand/expander.h"

#include <math.h>

static ValueId plus(Expander *e, ValueId x, double number) {
  return ex_binary(e, OP_ADD, x, ex_number(e, number));
}

static ValueId times(Expander *e, ValueId x, double number) {
  return ex_binary(e, OP_MUL, x, ex_number(e, number));
}

ValueId expand_RELU(Expander *e) {
  return ex_binary(e, OP_MAX, ex_operand(e, 0), ex_number(e, 0));
}

static ValueId one_plus_exp_of_negated(Expander *e) {
  return plus(e, ex_unary(e, OP_EXP, ex_unary(e, OP_NEG, ex_operand(e, 0))), 1);
}

ValueId expand_SIGMOID(Expander *e) {
  ValueId divisor = one_plus_exp_of_negated(e);
  return ex_binary(e, OP_DIV, ex_number(e, 1), divisor);
}

ValueId expand_SILU(Expander *e) {
  return ex_binary(e, OP_DIV, ex_operand(e, 0), one_plus_exp_of_negated(e));
}

// As max(x, 0) + log(1 + exp(-|x|)), which cannot overflow.
ValueId expand_SOFTPLUS(Expander *e) {
  ValueId small = ex_unary(e, OP_EXP, ex_unary(e, OP_NEG, ex_unary(e, OP_ABS, ex_operand(e, 0))));
  ValueId rest = ex_unary(e, OP_LOG, plus(e, small, 1));
  return ex_binary(e, OP_ADD, expand_RELU(e), rest);
}

static ValueId gated(Expander *e, OpKind function, ValueId argument) {
  ValueId gate = plus(e, ex_unary(e, function, argument), 1);
  return ex_binary(e, OP_MUL, times(e, ex_operand(e, 0), 0.5), gate);
}

// A constant that the type cannot hold is converted to it, so that its bound allows for a compiler
// that keeps more of its digits.
static ValueId times_real(Expander *e, ValueId x, double number) {
  ValueId real = build_const(&e->b, ELEM_F64, cell_from_double(ELEM_F64, number));
  return ex_binary(e, OP_MUL, x, ex_convert(e, real, e->result->elem));
}

ValueId expand_GELU(Expander *e) {
  return gated(e, OP_ERF, times_real(e, ex_operand(e, 0), M_SQRT1_2));
}

ValueId expand_GELU_TANH(Expander *e) {
  ValueId x = ex_operand(e, 0), cube = ex_binary(e, OP_MUL, ex_binary(e, OP_MUL, x, x), x);
  ValueId cubic = ex_binary(e, OP_ADD, x, times_real(e, cube, 0.044715));
  return gated(e, OP_TANH, times_real(e, cubic, sqrt(2 / M_PI)));
}

static ValueId minus_greatest(Expander *e) {
  ValueId a = ex_operand(e, 0);
  return ex_binary(e, OP_SUB, a, ex_reduce_keeping(e, OP_MAX, a, ex_axis(e)));
}

ValueId expand_SOFTMAX(Expander *e) {
  ValueId powers = ex_unary(e, OP_EXP, minus_greatest(e));
  return ex_binary(e, OP_DIV, powers, ex_reduce_keeping(e, OP_ADD, powers, ex_axis(e)));
}

ValueId expand_LOG_SOFTMAX(Expander *e) {
  ValueId shifted = minus_greatest(e);
  ValueId sum = ex_reduce_keeping(e, OP_ADD, ex_unary(e, OP_EXP, shifted), ex_axis(e));
  return ex_binary(e, OP_SUB, shifted, ex_unary(e, OP_LOG, sum));
}

ValueId expand_MEAN(Expander *e) {
  ValueId a = ex_operand(e, 0), count = ex_sizes(e, a).at[ex_axis(e)];
  ValueId sum = ex_reduce(e, OP_ADD, a, ex_axis(e));
  return ex_binary(e, OP_DIV, sum, ex_convert(e, count, e->result->elem));
}

// Over the axes from the op's on, which stay with size 1.
static ValueId mean_of_last_axes(Expander *e, ValueId a) {
  Axes sizes = ex_sizes(e, a);
  ValueId count = 0;
  for (uint32_t axis = sizes.rank; axis-- > ex_axis(e);) {
    a = ex_reduce_keeping(e, OP_ADD, a, axis);
    count = count ? ex_binary(e, OP_MUL, count, sizes.at[axis]) : sizes.at[axis];
  }
  return ex_binary(e, OP_DIV, a, ex_convert(e, count, e->result->elem));
}

static ValueId over_deviation(Expander *e, ValueId a, ValueId variance) {
  ValueId epsilon = ex_operand(e, e->op->operand_count - 1);
  return ex_binary(e, OP_MUL, a, ex_unary(e, OP_RSQRT, ex_binary(e, OP_ADD, variance, epsilon)));
}

static ValueId over_root_mean_square(Expander *e, ValueId a) {
  return over_deviation(e, a, mean_of_last_axes(e, ex_binary(e, OP_MUL, a, a)));
}

ValueId expand_RMS_NORM(Expander *e) {
  return over_root_mean_square(e, ex_operand(e, 0));
}

ValueId expand_LAYER_NORM(Expander *e) {
  ValueId a = ex_operand(e, 0);
  return over_root_mean_square(e, ex_binary(e, OP_SUB, a, mean_of_last_axes(e, a)));
}

ValueId expand_BATCH_NORM(Expander *e) {
  ValueId a = ex_operand(e, 0);
  Axes sizes = ex_sizes(e, a);
  for (uint32_t axis = 0; axis < sizes.rank; axis++)
    if (axis != ex_axis(e))
      sizes.at[axis] = ex_index(e, 1);
  ValueId mean = ex_sized(e, OP_RESHAPE, ex_operand(e, 1), &sizes);
  ValueId variance = ex_sized(e, OP_RESHAPE, ex_operand(e, 2), &sizes);
  return over_deviation(e, ex_binary(e, OP_SUB, a, mean), variance);
}
