// The products, convolutions, pools and Fourier transforms of the tosa dialect. Its images have
// their channels last.
#include "harness/targets/mlir/read/reader.h"

#include <math.h>

static Flags sum_flags(Reader *r, Elem elem) {
  return r->is_source && elem_is_float(elem) ? mlir_any_order(r) | FLAG_NSZ : 0;
}

// An operand in the type of the sums, less its zero point.
static ValueId centred(Reader *r, uint32_t operand, const char *field, uint32_t zero_operand,
                       Elem elem) {
  ValueId x = emit_convert(r, mlir_operand(r, operand), elem, false, 0);
  ValueId zero = mlir_tosa_zero_point(r, field, zero_operand, elem);
  return zero ? EMIT(r, OP_SUB, x, zero) : x;
}

// The lowerings do not all use `acc_type`. The narrower type has the wider bounds, so a source
// takes that.
static Elem sum_type(Reader *r) {
  Elem result = mlir_result_type(r)->elem;
  Word text = mlir_attribute(r->op, "acc_type");
  Elem stated = text.chars ? mlir_type(r->syntax, text)->elem : ELEM_NONE;
  if (!stated || (r->is_source && elem_is_float(result) && elem_bits(result) < elem_bits(stated)))
    return result;
  return stated;
}

static void read_matmul(Reader *r) {
  Elem elem = mlir_result_type(r)->elem;
  ValueId a = centred(r, 0, "a_zp", 2, elem), b = centred(r, 1, "b_zp", 3, elem);
  emit_assume_equal(r, emit_size(r, a, 0), emit_size(r, b, 0), HAZARD_INDEX_SHAPE_MISMATCH);
  mlir_give(r, emit_arithmetic(r, OP_BATCH_MATMUL, sum_flags(r, elem), IDS(a, b)));
}

static void give_with_bias(Reader *r, ValueId sums) {
  Elem elem = elem_of(r, sums);
  ValueId bias = emit_convert(r, mlir_operand(r, 2), elem, false, 0);
  sums = emit_arithmetic(r, OP_ADD, sum_flags(r, elem), IDS(sums, bias));
  mlir_give(r, emit_convert(r, sums, mlir_result_type(r)->elem, false, 0));
}

static void read_fully_connected(Reader *r) {
  Elem elem = mlir_result_type(r)->elem;
  ValueId x = centred(r, 0, "input_zp", 3, elem);
  ValueId weights =
      emit_transpose(r, centred(r, 1, "weight_zp", 3, elem), (uint8_t[MAX_RANK]){1, 0});
  give_with_bias(r, emit_arithmetic(r, OP_MATMUL, sum_flags(r, elem), IDS(x, weights)));
}

static void copy_list(Reader *r, const char *attribute, uint32_t count, int32_t *to,
                      int32_t *odd_to) {
  Numbers numbers = mlir_numbers(r, attribute, odd_to ? 2 * count : count);
  for (size_t i = 0; i < count; i++) {
    to[i] = (int32_t)numbers.at[odd_to ? 2 * i : i];
    if (odd_to)
      odd_to[i] = (int32_t)numbers.at[2 * i + 1];
  }
}

static Window *new_window(Reader *r) {
  Window window = window_default();
  return arena_copy(r->m->arena, &window, sizeof window);
}

static ValueId move_channels(Reader *r, ValueId x, bool to_front) {
  uint32_t rank = rank_of(r, x);
  uint8_t perm[MAX_RANK] = {0};
  for (uint32_t axis = 1; axis < rank; axis++)
    perm[axis] = to_front ? (axis == 1 ? rank - 1 : axis - 1) : (axis == rank - 1 ? 1 : axis + 1);
  return emit_transpose(r, x, perm);
}

// The weights have their channels second already.
static void give_convolved(Reader *r, ValueId x, ValueId weights, const Window *window) {
  Attrs attrs = {.window = window, .flags = sum_flags(r, elem_of(r, x))};
  // Padding multiplies a weight by zero, or skips it.
  mlir_tosa_assume_finite(r, weights);
  x = emit_op(r, OP_CONV, 0, IDS(move_channels(r, x, true), weights), &attrs);
  give_with_bias(r, move_channels(r, x, false));
}

static ValueId dense_weights(Reader *r, ValueId x, ValueId weights) {
  uint32_t last = rank_of(r, x) - 1;
  emit_assume_equal(r, emit_size(r, x, last), emit_size(r, weights, last),
                    HAZARD_INDEX_SHAPE_MISMATCH);
  return move_channels(r, weights, true);
}

// From HxWxCxM to one group for each channel.
static ValueId depthwise_weights(Reader *r, ValueId x, ValueId weights) {
  IdVec sizes = ids_part(r, emit_sizes(r, weights), 0, 4);
  emit_assume_equal(r, emit_size(r, x, 3), sizes.at[2], HAZARD_INDEX_SHAPE_MISMATCH);
  return emit_reshape(
      r, emit_transpose(r, weights, (uint8_t[MAX_RANK]){2, 3, 0, 1}),
      IDS(emit_product(r, sizes.at[2], sizes.at[3]), emit_index(r, 1), sizes.at[0], sizes.at[1]));
}

static void read_conv(Reader *r) {
  Elem elem = sum_type(r);
  ValueId x = centred(r, 0, "input_zp", 3, elem), weights = centred(r, 1, "weight_zp", 4, elem);
  uint32_t count = r->detail == 3 ? 3 : 2;
  Window *window = new_window(r);
  copy_list(r, "pad", count, window->low + 2, window->high + 2);
  copy_list(r, "stride", count, window->stride + 2, NULL);
  copy_list(r, "dilation", count, window->dilation + 2, NULL);
  give_convolved(r, x, r->detail ? dense_weights(r, x, weights) : depthwise_weights(r, x, weights),
                 window);
}

// A plain convolution of the spread-out input with the weights turned round.
static void read_transposed_conv(Reader *r) {
  Elem elem = sum_type(r);
  ValueId x = centred(r, 0, "input_zp", 3, elem), weights = centred(r, 1, "weight_zp", 4, elem);
  Window *spread = new_window(r);
  copy_list(r, "out_pad", 2, spread->low + 1, spread->high + 1);
  copy_list(r, "stride", 2, spread->stride + 1, NULL);
  for (uint32_t axis = 1; axis < 3; axis++) {
    int64_t size;
    if (!is_known_index(r, emit_size(r, weights, axis), &size))
      mlir_refuse(r, " with a kernel of dynamic size");
    spread->low[axis] += (int32_t)size - 1;
    spread->high[axis] += (int32_t)size - 1;
    weights = emit_along(r, OP_FLIP, 0, IDS(weights), axis);
  }
  x = emit_op(r, OP_PAD, 0, IDS(x, emit_integer(r, elem, 0)), &(Attrs){.window = spread});
  give_convolved(r, x, dense_weights(r, x, weights), new_window(r));
}

static ValueId pooled(Reader *r, OpKind combine, ValueId x, ValueId start) {
  Window *window = new_window(r);
  copy_list(r, "pad", 2, window->low + 1, window->high + 1);
  copy_list(r, "stride", 2, window->stride + 1, NULL);
  copy_list(r, "kernel", 2, window->size + 1, NULL);
  Attrs attrs = {.window = window, .combine = combine, .flags = sum_flags(r, elem_of(r, x))};
  return emit_op(r, OP_POOL, 0, IDS(x, start), &attrs);
}

static void read_max_pool(Reader *r) {
  ValueId x = mlir_operand(r, 0);
  Elem elem = elem_of(r, x);
  mlir_tosa_assume_finite(r, x);
  if (mlir_word_contains(mlir_operand_type(r, 0)->text, "ui"))
    mlir_give(r, pooled(r, OP_UMAX, x, emit_integer(r, elem, 0)));
  else
    mlir_give(r, pooled(r, mlir_tosa_kind(r, OP_MAX, elem), x, mlir_tosa_limit(r, elem, false)));
}

// The specification's reciprocal_scale: with 2^(k-1) < count <= 2^k, it multiplies by
// ((2^30 + 1) << k) / count and shifts by 30 + k.
static ValueId integer_mean(Reader *r, ValueId sums, ValueId counts) {
  ValueId below = EMIT(r, OP_SUB, counts, emit_integer(r, ELEM_I64, 1));
  ValueId k = EMIT(r, OP_SUB, emit_integer(r, ELEM_I64, 64), EMIT(r, OP_CLZ, below));
  ValueId multiplier =
      EMIT(r, OP_UDIV, EMIT(r, OP_SHL, emit_integer(r, ELEM_I64, (1 << 30) + 1), k), counts);
  return mlir_tosa_scale(r, sums, multiplier, EMIT(r, OP_ADD, k, emit_integer(r, ELEM_I64, 30)),
                         false);
}

// Padding does not count.
static void read_average_pool(Reader *r) {
  Elem result = mlir_result_type(r)->elem, elem = elem_is_float(result) ? sum_type(r) : ELEM_I64;
  ValueId x = centred(r, 0, "input_zp", 1, elem), zero = emit_integer(r, elem, 0),
          one = emit_index(r, 1);
  ValueId ones = emit_stretch(r, emit_integer(r, elem, 1),
                              IDS(one, emit_size(r, x, 1), emit_size(r, x, 2), one));
  ValueId sums = pooled(r, OP_ADD, x, zero), counts = pooled(r, OP_ADD, ones, zero);
  ValueId after = mlir_tosa_zero_point(r, "output_zp", 2, elem);
  if (elem_is_float(result)) {
    x = emit_arithmetic(r, OP_DIV, r->is_source ? FLAG_ARCP : 0, IDS(sums, counts));
    mlir_give(r, emit_convert(r, x, result, false, 0));
  } else {
    x = integer_mean(r, sums, counts);
    mlir_give(r, mlir_tosa_clip(r, after ? EMIT(r, OP_ADD, x, after) : x, result));
  }
}

// The part of a turn that each input index along an axis has, for one output index.
static ValueId turns(Reader *r, ValueId x, uint32_t axis, ValueId output) {
  Elem elem = elem_of(r, x);
  ValueId size = emit_size(r, x, axis);
  ValueId steps =
      EMIT(r, OP_UREM, EMIT(r, OP_MUL, emit_iota(r, ELEM_INDEX, size, axis - 1, 2), output), size);
  return emit_arithmetic(
      r, OP_DIV, sum_flags(r, elem),
      IDS(emit_convert(r, steps, elem, false, 0), emit_convert(r, size, elem, false, 0)));
}

static ValueId weighted_sum(Reader *r, ValueId a, ValueId a_weights, OpKind kind, ValueId b,
                            ValueId b_weights) {
  Flags flags = sum_flags(r, elem_of(r, a));
  ValueId terms = emit_arithmetic(r, OP_MUL, flags, IDS(a, a_weights));
  terms = emit_arithmetic(r, kind, flags,
                          IDS(terms, emit_arithmetic(r, OP_MUL, flags, IDS(b, b_weights))));
  return mlir_fold_axis(r, OP_ADD, flags, mlir_fold_axis(r, OP_ADD, flags, terms, 1), 0);
}

static void read_fourier(Reader *r) {
  bool is_real = r->detail;
  ValueId real = mlir_operand(r, 0);
  Elem elem = elem_of(r, real);
  Flags flags = sum_flags(r, elem) | (r->is_source ? FLAG_AFN : 0);
  IdVec sizes = ids_part(r, emit_sizes(r, real), 0, 3);
  ValueId imaginary = is_real ? emit_stretch(r, emit_real(r, elem, 0), sizes) : mlir_operand(r, 1);
  emit_assume_sizes(r, imaginary, sizes);
  mlir_tosa_assume_finite(r, real);
  mlir_tosa_assume_finite(r, imaginary);
  if (is_real)
    sizes.at[2] = emit_sum(r, EMIT(r, OP_DIV, sizes.at[2], emit_index(r, 2)), emit_index(r, 1));
  IdVec parts = ids_repeated(r, 0, 2);
  for (uint32_t part = 0; part < 2; part++) {
    Table table;
    emit_table(r, &table, elem, sizes, 0);
    ValueId down = turns(r, real, 1, table.at.at[1]), across = turns(r, real, 2, table.at.at[2]);
    ValueId whole_turn = emit_real(r, elem, mlir_is_true(r, "inverse") ? -2 * M_PI : 2 * M_PI);
    ValueId angle = emit_arithmetic(
        r, OP_MUL, flags, IDS(emit_arithmetic(r, OP_ADD, flags, IDS(down, across)), whole_turn));
    ValueId cosine = emit_arithmetic(r, OP_COS, flags, IDS(angle)),
            sine = emit_arithmetic(r, OP_SIN, flags, IDS(angle));
    ValueId a = emit_load(r, real, IDS(table.at.at[0])),
            b = emit_load(r, imaginary, IDS(table.at.at[0]));
    ValueId sum = part ? weighted_sum(r, b, cosine, OP_SUB, a, sine)
                       : weighted_sum(r, a, cosine, OP_ADD, b, sine);
    parts.at[part] = emit_end_table(r, &table, sum);
  }
  mlir_give_all(r, parts);
}

const KnownOp mlir_tosa_window_ops[] = {
    {"tosa.matmul", read_matmul, 0},
    {"tosa.fully_connected", read_fully_connected, 0},
    {"tosa.conv2d", read_conv, 2},
    {"tosa.conv3d", read_conv, 3},
    {"tosa.depthwise_conv2d", read_conv, 0},
    {"tosa.transpose_conv2d", read_transposed_conv, 0},
    {"tosa.max_pool2d", read_max_pool, 0},
    {"tosa.avg_pool2d", read_average_pool, 0},
    {"tosa.fft2d", read_fourier, false},
    {"tosa.rfft2d", read_fourier, true},
    {0},
};
