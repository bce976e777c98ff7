// The element-wise ops, reductions and control flow of the tosa dialect. What the specification
// REQUIREs is assumed of a source. Operands that older releases have as attributes are read too.
#include "harness/targets/mlir/read/reader.h"

#include <stdlib.h>

static const Op *constant_operand(Reader *r, uint32_t operand) {
  const Op *constant = value_op_if(r->m, mlir_operand(r, operand), OP_CONST);
  if (!constant)
    mlir_refuse(r, " with an operand that is not constant");
  return constant;
}

Numbers mlir_tosa_numbers(Reader *r, const char *attribute, uint32_t operand,
                          uint32_t least_count) {
  if (mlir_has(r, attribute))
    return mlir_numbers(r, attribute, least_count);
  const Op *constant = constant_operand(r, operand);
  uint32_t count = type_of(r, constant->results[0])->cell_count;
  if (count < least_count)
    mlir_refuse_form(r);
  return (Numbers){(int64_t *)const_cells(constant), count, 0};
}

ValueId mlir_tosa_zero_point(Reader *r, const char *field, uint32_t operand, Elem elem) {
  if (operand < r->op->operands.count) {
    ValueId x = mlir_operand(r, operand);
    const Op *constant = value_op_if(r->m, x, OP_CONST);
    if (constant && type_of(r, x)->cell_count && !const_cells(constant)[0])
      return 0;
    x = emit_scalar(r, x);
    if (elem_of(r, x) == ELEM_I8 ||
        (elem_of(r, x) == ELEM_I16 && word_is(r->op->name, "tosa.rescale")))
      return emit_convert(r, x, elem, false, 0);
    if (r->is_source)
      emit_assume_equal(r, x, emit_integer(r, elem_of(r, x), 0), HAZARD_INDEX_PRECONDITION);
    return 0;
  }
  Word text = mlir_attribute(r->op, "quantization_info");
  const char *at = text.chars ? memmem(text.chars, text.length, field, strlen(field)) : NULL;
  int64_t number = at                   ? strtoll(at + strlen(field) + strlen(" = "), NULL, 10)
                   : mlir_has(r, field) ? mlir_number(r, field)
                                        : 0;
  return number ? emit_integer(r, elem, number) : 0;
}

ValueId mlir_tosa_limit(Reader *r, Elem elem, bool greatest) {
  if (elem_is_float(elem))
    return emit_real(r, elem, greatest ? elem_greatest(elem) : -elem_greatest(elem));
  return mlir_neutral_element(r, greatest ? OP_MIN : OP_MAX, elem);
}

static ValueId clamped(Reader *r, ValueId x, ValueId least, ValueId greatest) {
  return EMIT(r, OP_MIN, EMIT(r, OP_MAX, x, least), greatest);
}

ValueId mlir_tosa_clip(Reader *r, ValueId x, Elem elem) {
  ValueId least = emit_convert(r, mlir_tosa_limit(r, elem, false), elem_of(r, x), false, 0);
  ValueId greatest = emit_convert(r, mlir_tosa_limit(r, elem, true), elem_of(r, x), false, 0);
  return emit_convert(r, clamped(r, x, least, greatest), elem, false, 0);
}

OpKind mlir_tosa_kind(Reader *r, OpKind kind, Elem elem) {
  if (!elem_is_float(elem) || !mlir_word_contains(mlir_attribute(r->op, "nan_mode"), "IGNORE"))
    return kind;
  return kind == OP_MIN ? OP_MINNUM : kind == OP_MAX ? OP_MAXNUM : kind;
}

// The lowerings start a fold at the greatest finite float, and releases differ on NaNs and zeros.
void mlir_tosa_assume_finite(Reader *r, ValueId x) {
  if (r->is_source && elem_is_float(elem_of(r, x)))
    emit_assume(r, EMIT(r, OP_LE, EMIT(r, OP_ABS, x), mlir_tosa_limit(r, elem_of(r, x), true)),
                HAZARD_INDEX_PRECONDITION);
}

static void require(Reader *r, OpKind comparison, ValueId x, int64_t limit) {
  if (r->is_source)
    emit_assume(r, EMIT(r, comparison, x, emit_integer(r, elem_of(r, x), limit)),
                HAZARD_INDEX_PRECONDITION);
}

// No signed sum may overflow.
static Flags no_overflow(const Reader *r) {
  return r->is_source ? FLAG_NSW : 0;
}

// An accuracy is stated as a distance from the true result, which gives a zero no sign.
static Flags any_zero(const Reader *r) {
  return r->is_source ? FLAG_NSZ : 0;
}

static void read_same(Reader *r) {
  IdVec x = mlir_operands_from(r, 0);
  OpKind kind = mlir_tosa_kind(r, (OpKind)r->detail, mlir_operand_type(r, 0)->elem);
  Flags zeros = x.count == 2 ? any_zero(r) : 0;
  mlir_give(r, emit_arithmetic(r, kind, kind == OP_SHL ? 0 : no_overflow(r) | zeros, x));
}

static void read_power(Reader *r) {
  require(r, OP_GT, mlir_operand(r, 0), 0);
  read_same(r);
}

static void read_reciprocal(Reader *r) {
  ValueId x = mlir_operand(r, 0);
  mlir_give(r, EMIT(r, OP_DIV, emit_real(r, elem_of(r, x), 1), x));
}

static ValueId as_i64(Reader *r, ValueId x) {
  return emit_convert(r, x, ELEM_I64, false, 0);
}

static ValueId wide(Reader *r, int64_t number) {
  return emit_integer(r, ELEM_I64, number);
}

static void read_negate(Reader *r) {
  ValueId x = mlir_operand(r, 0);
  Elem elem = elem_of(r, x), sum = elem_is_float(elem) ? elem : ELEM_I64;
  ValueId before = mlir_tosa_zero_point(r, "input_zp", 1, sum),
          after = mlir_tosa_zero_point(r, "output_zp", 2, sum);
  bool clips = r->op->operands.count > 1 ? elem_bits(elem) < 32 : mlir_has(r, "quantization_info");
  if (elem_is_float(elem) || !clips) {
    mlir_give(r, emit_arithmetic(r, OP_NEG, no_overflow(r), IDS(x)));
    return;
  }
  if (!before && !after) // some releases wrap
    require(r, OP_NE, x, INT64_MIN >> (64 - elem_bits(elem)));
  x = EMIT(r, OP_SUB, before ? before : wide(r, 0), as_i64(r, x));
  mlir_give(r, mlir_tosa_clip(r, after ? EMIT(r, OP_ADD, x, after) : x, elem));
}

static void read_right_shift(Reader *r) {
  ValueId x = mlir_operand(r, 0), count = mlir_operand(r, 1), result = EMIT(r, OP_SHR, x, count);
  if (mlir_is_true(r, "round")) {
    ValueId one = emit_integer(r, elem_of(r, x), 1), zero = emit_integer(r, elem_of(r, x), 0);
    ValueId last_lost = EMIT(r, OP_AND, EMIT(r, OP_SHR, x, EMIT(r, OP_SUB, count, one)), one);
    result =
        EMIT(r, OP_ADD, result, EMIT(r, OP_SELECT, EMIT(r, OP_GT, count, zero), last_lost, zero));
  }
  mlir_give(r, result);
}

ValueId mlir_tosa_scale(Reader *r, ValueId x, ValueId multiplier, ValueId shift,
                        bool rounds_twice) {
  ValueId round = EMIT(r, OP_USHR, EMIT(r, OP_SHL, wide(r, 1), shift), wide(r, 1));
  if (rounds_twice) {
    ValueId more =
        EMIT(r, OP_SELECT, EMIT(r, OP_GE, x, wide(r, 0)), wide(r, 1 << 30), wide(r, -(1 << 30)));
    round = EMIT(r, OP_ADD, round,
                 EMIT(r, OP_SELECT, EMIT(r, OP_GT, shift, wide(r, 31)), more, wide(r, 0)));
  }
  return EMIT(r, OP_SHR, EMIT(r, OP_ADD, EMIT(r, OP_MUL, x, multiplier), round), shift);
}

static ValueId fitted_to_i32(Reader *r, ValueId x) {
  require(r, OP_GE, x, INT32_MIN);
  require(r, OP_LE, x, INT32_MAX);
  return emit_convert(r, x, ELEM_I32, false, 0);
}

static void read_multiply(Reader *r) {
  Elem elem = mlir_result_type(r)->elem;
  IdVec x = mlir_operands(r, 0, 2);
  const Op *constant =
      r->op->operands.count > 2 ? value_op_if(r->m, mlir_operand(r, 2), OP_CONST) : NULL;
  ValueId shift = r->op->operands.count < 3
                      ? wide(r, mlir_has(r, "shift") ? mlir_number(r, "shift") : 0)
                  : constant ? wide(r, (int64_t)const_cells(constant)[0])
                             : as_i64(r, emit_scalar(r, mlir_operand(r, 2)));
  if (is_index_of(r, shift, 0) || elem_of(r, x.at[0]) != ELEM_I32) {
    require(r, OP_EQ, shift, 0);
    mlir_give(r, emit_arithmetic(r, OP_MUL, any_zero(r),
                                 IDS(emit_convert(r, x.at[0], elem, false, 0),
                                     emit_convert(r, x.at[1], elem, false, 0))));
    return;
  }
  require(r, OP_ULT, shift, 64);
  mlir_give(r, fitted_to_i32(
                   r, mlir_tosa_scale(r, as_i64(r, x.at[0]), as_i64(r, x.at[1]), shift, false)));
}

static ValueId scaled(Reader *r, ValueId x, ValueId multiplier, ValueId shift, bool has_32_bits) {
  require(r, OP_GE, multiplier, 0);
  require(r, OP_GE, shift, 2);
  require(r, OP_LE, shift, 62);
  if (has_32_bits && r->is_source) {
    ValueId half = EMIT(r, OP_SHL, wide(r, 1), EMIT(r, OP_SUB, shift, wide(r, 1)));
    emit_assume(r, EMIT(r, OP_ULT, EMIT(r, OP_ADD, x, half), EMIT(r, OP_ADD, half, half)),
                HAZARD_INDEX_PRECONDITION);
  }
  Word mode = mlir_attribute(r->op, "rounding_mode");
  if (mlir_word_contains(mode, "INEXACT"))
    mlir_refuse(r, " with inexact rounding");
  bool rounds_twice =
      has_32_bits && (mlir_is_true(r, "double_round") || mlir_word_contains(mode, "DOUBLE"));
  return fitted_to_i32(r, mlir_tosa_scale(r, x, multiplier, shift, rounds_twice));
}

static void read_apply_scale(Reader *r) {
  IdVec x = mlir_operands(r, 0, 3);
  ValueId value = as_i64(r, x.at[0]), multiplier = as_i64(r, x.at[1]);
  mlir_give(r, scaled(r, value, multiplier, emit_convert(r, x.at[2], ELEM_I64, true, 0), true));
}

// One number for each channel, or one for all.
static ValueId channel_numbers(Reader *r, const char *attribute, uint32_t operand) {
  if (!mlir_has(r, attribute)) {
    ValueId x = as_i64(r, mlir_operand(r, operand));
    return type_of(r, x)->cell_count == 1 ? emit_scalar(r, x) : x;
  }
  IdVec numbers = mlir_mixed_list(r, attribute, &(uint32_t){0});
  return as_i64(r, numbers.count == 1
                       ? numbers.at[0]
                       : emit_elements(r, numbers, IDS(emit_index(r, numbers.count))));
}

static bool is_unsigned(const MlirType *type) {
  return mlir_word_contains(type->text, "ui");
}

static ValueId unsigned_if(Reader *r, ValueId x, Elem elem, bool is_unsigned_side) {
  return x && is_unsigned_side
             ? EMIT(r, OP_AND, x, wide(r, (int64_t)(UINT64_MAX >> (64 - elem_bits(elem)))))
             : x;
}

static void read_rescale(Reader *r) {
  const MlirType *from = mlir_operand_type(r, 0), *to = mlir_result_type(r);
  bool from_unsigned = is_unsigned(from) || mlir_is_true(r, "input_unsigned");
  bool to_unsigned = is_unsigned(to) || mlir_is_true(r, "output_unsigned");
  ValueId before =
      unsigned_if(r, mlir_tosa_zero_point(r, "input_zp", 3, ELEM_I64), from->elem, from_unsigned);
  ValueId after =
      unsigned_if(r, mlir_tosa_zero_point(r, "output_zp", 4, ELEM_I64), to->elem, to_unsigned);
  ValueId x = emit_convert(r, mlir_operand(r, 0), ELEM_I64, from_unsigned, 0);
  ValueId multiplier = channel_numbers(r, "multiplier", 1), shift = channel_numbers(r, "shift", 2);
  x = as_i64(r, scaled(r, before ? EMIT(r, OP_SUB, x, before) : x, multiplier, shift,
                       mlir_is_true(r, "scale32")));
  x = after ? as_i64(r, fitted_to_i32(r, EMIT(r, OP_ADD, x, after))) : x;
  if (to_unsigned)
    x = clamped(r, x, wide(r, 0), unsigned_if(r, wide(r, -1), to->elem, true));
  mlir_give(r,
            to_unsigned ? emit_convert(r, x, to->elem, false, 0) : mlir_tosa_clip(r, x, to->elem));
}

static ValueId clamp_bound(Reader *r, const char *side, const MlirType *type) {
  const char *name = arena_printf(r->arena, "%s_val", side);
  if (mlir_has(r, name))
    return mlir_literal(r, mlir_required(r, name), type->elem);
  if (elem_is_float(type->elem)) {
    Word text = mlir_required(r, arena_printf(r->arena, "%s_fp", side));
    const char *colon = memrchr(text.chars, ':', text.length);
    Elem written =
        colon ? mlir_type(r->syntax, (Word){colon + 2, text.chars + text.length - colon - 2})->elem
              : ELEM_F64;
    return emit_convert(r, mlir_literal(r, text, written), type->elem, false, 0);
  }
  ValueId bound = wide(r, mlir_number(r, arena_printf(r->arena, "%s_int", side)));
  if (!is_unsigned(type))
    return mlir_tosa_clip(r, bound, type->elem);
  return emit_convert(r,
                      clamped(r, bound, wide(r, 0), unsigned_if(r, wide(r, -1), type->elem, true)),
                      type->elem, false, 0);
}

static void read_clamp(Reader *r) {
  const MlirType *type = mlir_operand_type(r, 0);
  OpKind max = is_unsigned(type) ? OP_UMAX : mlir_tosa_kind(r, OP_MAX, type->elem);
  OpKind min = is_unsigned(type) ? OP_UMIN : mlir_tosa_kind(r, OP_MIN, type->elem);
  Flags flags = r->is_source ? FLAG_NSZ : 0;
  ValueId x = emit_arithmetic(r, max, flags, IDS(mlir_operand(r, 0), clamp_bound(r, "min", type)));
  mlir_give(r, emit_arithmetic(r, min, flags, IDS(x, clamp_bound(r, "max", type))));
}

// A float rounds to the nearest integer, and saturates.
static ValueId float_to_integer(Reader *r, ValueId x, Elem elem) {
  x = EMIT(r, OP_ROUND_EVEN, emit_convert(r, x, ELEM_F64, false, 0));
  double limit = (double)(1ULL << (elem_bits(elem) - 1));
  ValueId is_above = EMIT(r, OP_GE, x, emit_real(r, ELEM_F64, limit));
  x = emit_convert(r, EMIT(r, OP_MAX, x, emit_real(r, ELEM_F64, -limit)), elem, false, 0);
  return EMIT(r, OP_SELECT, is_above, mlir_tosa_limit(r, elem, true), x);
}

static void read_cast(Reader *r) {
  ValueId x = mlir_operand(r, 0);
  Elem from = elem_of(r, x), to = mlir_result_type(r)->elem;
  bool from_unsigned = from == ELEM_BOOL || is_unsigned(mlir_operand_type(r, 0));
  if (is_unsigned(mlir_result_type(r)) ||
      (from_unsigned && from != ELEM_BOOL && !elem_is_float(to)))
    mlir_refuse(r, " of unsigned integers");
  if (to == ELEM_BOOL)
    mlir_give(r, EMIT(r, OP_NE, x, emit_integer(r, from, 0)));
  else if (elem_is_float(from) && !elem_is_float(to))
    mlir_give(r, float_to_integer(r, x, to));
  else
    mlir_give(r, emit_convert(r, x, to, from_unsigned, 0));
}

static ValueId looked_up(Reader *r, ValueId table, ValueId index) {
  require(r, OP_ULT, index, type_of(r, table)->cell_count);
  return emit_along(r, OP_GATHER, 0, IDS(table, index), 0);
}

// An i16 lies between two of 513 entries, with 7 bits of fraction.
static void read_table(Reader *r) {
  ValueId x = mlir_operand(r, 0), table = mlir_operand(r, 1);
  bool is_narrow = elem_of(r, x) == ELEM_I8;
  x = EMIT(r, OP_ADD, as_i64(r, x), wide(r, is_narrow ? -INT8_MIN : -INT16_MIN));
  if (is_narrow) {
    mlir_give(r, looked_up(r, table, x));
    return;
  }
  ValueId index = EMIT(r, OP_SHR, x, wide(r, 7)), base = as_i64(r, looked_up(r, table, index));
  ValueId slope =
      EMIT(r, OP_SUB, as_i64(r, looked_up(r, table, EMIT(r, OP_ADD, index, wide(r, 1)))), base);
  require(r, OP_GE, slope, INT16_MIN);
  require(r, OP_LE, slope, INT16_MAX);
  ValueId rise = EMIT(r, OP_MUL, slope, EMIT(r, OP_AND, x, wide(r, 127)));
  mlir_give(r, fitted_to_i32(r, EMIT(r, OP_ADD, EMIT(r, OP_SHL, base, wide(r, 7)), rise)));
}

static void read_reduce(Reader *r) {
  ValueId x = mlir_operand(r, 0);
  uint32_t axis = mlir_number_below(r, "axis", rank_of(r, x));
  IdVec sizes = emit_sizes(r, x);
  require(r, OP_GT, sizes.at[axis], 0);
  if (r->detail == OP_MIN || r->detail == OP_MAX)
    mlir_tosa_assume_finite(r, x);
  sizes.at[axis] = emit_index(r, 1);
  Flags flags = r->is_source ? mlir_any_order(r) | FLAG_NSZ : 0;
  x = mlir_fold_axis(r, mlir_tosa_kind(r, (OpKind)r->detail, elem_of(r, x)), flags, x, axis);
  mlir_give(r, emit_reshape(r, x, sizes));
}

static void read_argmax(Reader *r) {
  ValueId x = mlir_operand(r, 0);
  mlir_tosa_assume_finite(r, x);
  x = emit_along(r, OP_ARGMAX, 0, IDS(x), mlir_number_below(r, "axis", rank_of(r, x)));
  mlir_give(r, emit_convert(r, x, mlir_result_type(r)->elem, false, 0));
}

static void read_if(Reader *r) {
  mlir_read_if(r, emit_scalar(r, mlir_operand(r, 0)), mlir_operands_from(r, 1));
}

static void read_while(Reader *r) {
  IdVec initial = mlir_operands_from(r, 0);
  OpId loop = emit_open(r, OP_WHILE, initial, 2);
  IdVec values = emit_enter(r, loop, 0, initial);
  ValueId goes_on = ids_part(r, mlir_read_region(r, mlir_region(r, 0), values), 0, 1).at[0];
  emit_leave(r, loop, ids_joined(r, IDS(emit_scalar(r, goes_on)), values));
  values = emit_enter(r, loop, 1, initial);
  emit_leave(r, loop, mlir_read_region(r, mlir_region(r, 1), values));
  mlir_give_all(r, emit_results(r, loop, initial));
}

const KnownOp mlir_tosa_ops[] = {
    {"tosa.const", mlir_read_constant, 0},
    {"tosa.const_shape", mlir_read_constant, 0},
    {"tosa.identity", mlir_read_first_operand, 0},
    {"tosa.add", read_same, OP_ADD},
    {"tosa.sub", read_same, OP_SUB},
    {"tosa.mul", read_multiply, 0},
    {"tosa.intdiv", read_same, OP_DIV},
    {"tosa.int_div", read_same, OP_DIV},
    {"tosa.pow", read_power, OP_POW},
    {"tosa.maximum", read_same, OP_MAX},
    {"tosa.minimum", read_same, OP_MIN},
    {"tosa.bitwise_and", read_same, OP_AND},
    {"tosa.bitwise_or", read_same, OP_OR},
    {"tosa.bitwise_xor", read_same, OP_XOR},
    {"tosa.bitwise_not", read_same, OP_NOT},
    {"tosa.logical_and", read_same, OP_AND},
    {"tosa.logical_or", read_same, OP_OR},
    {"tosa.logical_xor", read_same, OP_XOR},
    {"tosa.logical_not", read_same, OP_NOT},
    {"tosa.logical_left_shift", read_same, OP_SHL},
    {"tosa.logical_right_shift", read_same, OP_USHR},
    {"tosa.arithmetic_right_shift", read_right_shift, 0},
    {"tosa.abs", read_same, OP_ABS},
    {"tosa.negate", read_negate, 0},
    {"tosa.clz", read_same, OP_CLZ},
    {"tosa.ceil", read_same, OP_CEIL},
    {"tosa.floor", read_same, OP_FLOOR},
    {"tosa.exp", read_same, OP_EXP},
    {"tosa.log", read_same, OP_LOG},
    {"tosa.sin", read_same, OP_SIN},
    {"tosa.cos", read_same, OP_COS},
    {"tosa.erf", read_same, OP_ERF},
    {"tosa.tanh", read_same, OP_TANH},
    {"tosa.rsqrt", read_same, OP_RSQRT},
    {"tosa.sigmoid", read_same, OP_SIGMOID},
    {"tosa.reciprocal", read_reciprocal, 0},
    {"tosa.equal", read_same, OP_EQ},
    {"tosa.greater", read_same, OP_GT},
    {"tosa.greater_equal", read_same, OP_GE},
    {"tosa.select", read_same, OP_SELECT},
    {"tosa.clamp", read_clamp, 0},
    {"tosa.cast", read_cast, 0},
    {"tosa.rescale", read_rescale, 0},
    {"tosa.apply_scale", read_apply_scale, 0},
    {"tosa.table", read_table, 0},
    {"tosa.reduce_all", read_reduce, OP_AND},
    {"tosa.reduce_any", read_reduce, OP_OR},
    {"tosa.reduce_max", read_reduce, OP_MAX},
    {"tosa.reduce_min", read_reduce, OP_MIN},
    {"tosa.reduce_sum", read_reduce, OP_ADD},
    {"tosa.reduce_product", read_reduce, OP_MUL},
    {"tosa.reduce_prod", read_reduce, OP_MUL},
    {"tosa.argmax", read_argmax, 0},
    {"tosa.cond_if", read_if, 0},
    {"tosa.while_loop", read_while, 0},
    {0},
};
