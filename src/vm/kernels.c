// The kernels that need no vector instructions, and the choice of a kernel for an op.
#include "src/vm/kernels.h"

#include "src/vm/cell_ops.h"

#define KERNEL(name, type, result)                                                                 \
  CELL_OP uint64_t single_##name(uint64_t x, __attribute__((unused)) uint64_t y) {                 \
    __attribute__((unused)) const Elem e = type;                                                   \
    return result;                                                                                 \
  }                                                                                                \
  static void sparse_##name(uint64_t *out, const uint64_t *x, const uint64_t *y,                   \
                            const Lane *lanes, size_t count) {                                     \
    for (size_t i = 0; i < count; i++)                                                             \
      out[lanes[i]] = single_##name(x[lanes[i]], y[lanes[i]]);                                     \
  }
#include "src/vm/kernels.def"

CellKernel *const kernels_cell[KERNEL_COUNT] = {
#define KERNEL(name, type, result) single_##name,
#include "src/vm/kernels.def"
};

SparseKernel *const kernels_sparse[KERNEL_COUNT] = {
#define KERNEL(name, type, result) sparse_##name,
#include "src/vm/kernels.def"
};

// clang-format off
#define BOOL(name) [ELEM_BOOL] = KERNEL_##name
#define ANY(name) [ELEM_I8] = KERNEL_##name, KERNEL_##name, KERNEL_##name
#define INTS(name) [ELEM_I8] = KERNEL_##name##_i8, KERNEL_##name##_i32, KERNEL_##name##_i64
#define FLOATS(name) [ELEM_BF16] = KERNEL_##name##_bf16, KERNEL_##name##_f32, KERNEL_##name##_f64

_Static_assert(KERNEL_COUNT <= UINT8_MAX, "the tables hold kernels as bytes");

static const uint8_t by_operand[OP_KIND_COUNT][ELEM_BASIC_END] = {
  [OP_ADD] = {INTS(add), FLOATS(add)},
  [OP_SUB] = {INTS(sub), FLOATS(sub)},
  [OP_MUL] = {INTS(mul), FLOATS(mul)},
  [OP_DIV] = {INTS(div), FLOATS(div)},
  [OP_REM] = {ANY(rem), FLOATS(rem)},
  [OP_MIN] = {ANY(min), FLOATS(min)},
  [OP_MAX] = {ANY(max), FLOATS(max)},
  [OP_UDIV] = {INTS(udiv)},
  [OP_UREM] = {INTS(urem)},
  [OP_UMIN] = {ANY(umin)},
  [OP_UMAX] = {ANY(umax)},
  [OP_AND] = {BOOL(and), ANY(and)},
  [OP_OR] = {BOOL(or), ANY(or)},
  [OP_XOR] = {BOOL(xor), ANY(xor)},
  [OP_SHL] = {INTS(shl)},
  [OP_SHR] = {INTS(shr)},
  [OP_USHR] = {INTS(ushr)},
  [OP_POW] = {FLOATS(pow)},
  [OP_NEG] = {INTS(neg), FLOATS(neg)},
  [OP_ABS] = {INTS(abs), FLOATS(abs)},
  [OP_NOT] = {BOOL(flip), ANY(not)},
  [OP_SQRT] = {FLOATS(sqrt)},
  [OP_RSQRT] = {FLOATS(rsqrt)},
  [OP_EQ] = {BOOL(eq), ANY(eq), FLOATS(eq)},
  [OP_NE] = {BOOL(ne), ANY(ne), FLOATS(ne)},
  [OP_LT] = {ANY(lt), FLOATS(lt)},
  [OP_LE] = {ANY(le), FLOATS(le)},
  [OP_GT] = {ANY(gt), FLOATS(gt)},
  [OP_GE] = {ANY(ge), FLOATS(ge)},
  [OP_ULT] = {ANY(ult)},
  [OP_ULE] = {ANY(ule)},
  [OP_UGT] = {ANY(ugt)},
  [OP_UGE] = {ANY(uge)},
};

// By operand, then by result.
static const uint8_t signed_conversions[ELEM_BASIC_END][ELEM_BASIC_END] = {
  [ELEM_BOOL] = {BOOL(same), ANY(same), FLOATS(from_int)},
  [ELEM_I8] = {BOOL(nonzero), ANY(same), FLOATS(from_int)},
  [ELEM_I32] = {BOOL(nonzero), INTS(wrap), FLOATS(from_int)},
  [ELEM_I64] = {BOOL(nonzero), INTS(wrap), FLOATS(from_int)},
  [ELEM_BF16] = {BOOL(nonzero_bf16), INTS(from_bf16), FLOATS(from_bf16)},
  [ELEM_F32] = {BOOL(nonzero_f32), INTS(from_f32), FLOATS(from_f32)},
  [ELEM_F64] = {BOOL(nonzero_f64), INTS(from_f64), FLOATS(from_f64)},
};

static const uint8_t unsigned_conversions[ELEM_BASIC_END][ELEM_BASIC_END] = {
  [ELEM_BOOL] = {BOOL(same), ANY(same), FLOATS(from_int)},
  [ELEM_I8] = {BOOL(nonzero), KERNEL_same, KERNEL_from_u8, KERNEL_from_u8, FLOATS(from_u8)},
  [ELEM_I32] = {BOOL(nonzero), KERNEL_wrap_i8, KERNEL_same, KERNEL_from_u32, FLOATS(from_u32)},
  [ELEM_I64] = {BOOL(nonzero), INTS(wrap), FLOATS(from_u64)},
  [ELEM_BF16] = {BOOL(nonzero_bf16), INTS(unsigned_from_bf16), FLOATS(from_bf16)},
  [ELEM_F32] = {BOOL(nonzero_f32), INTS(unsigned_from_f32), FLOATS(from_f32)},
  [ELEM_F64] = {BOOL(nonzero_f64), INTS(unsigned_from_f64), FLOATS(from_f64)},
};
// clang-format on

KernelId kernel_for(OpKind kind, Elem operand, Elem result) {
  const uint8_t *signed_row = signed_conversions[operand],
                *unsigned_row = unsigned_conversions[operand];
  // At most one of the three is for this kind, and KERNEL_same is 0.
  return by_operand[kind][operand] + (kind == OP_CONVERT) * signed_row[result] +
         (kind == OP_UCONVERT) * unsigned_row[result];
}
