// What the element-wise ops compute, on one cell. Kernels inline these with a constant type.
// Each accepts any bits at all, since a kernel may also sweep the cells of lanes that have ended.
#ifndef VM_CELL_OPS_H
#define VM_CELL_OPS_H

#include "src/ir/scalar.h"

#include <math.h>

#define CELL_OP __attribute__((always_inline)) static inline

CELL_OP uint32_t cell_width(Elem e) {
  return e == ELEM_I8 ? 8 : e == ELEM_I32 || e == ELEM_F32 ? 32 : e == ELEM_BF16 ? 16 : 64;
}
CELL_OP uint64_t cell_sign_bit(Elem e) {
  return 1ULL << (cell_width(e) - 1);
}
CELL_OP uint64_t cell_unsigned(Elem e, uint64_t x) {
  return x & (UINT64_MAX >> (64 - cell_width(e)));
}
// Sign-extends without a 64-bit arithmetic shift, which AVX2 lacks.
CELL_OP uint64_t cell_wrap(Elem e, uint64_t x) {
  return e == ELEM_I64 ? x : (cell_unsigned(e, x) ^ cell_sign_bit(e)) - cell_sign_bit(e);
}

CELL_OP uint64_t cell_div(Elem e, uint64_t x, uint64_t y) {
  if (y == 0)
    return UINT64_MAX;
  return y == UINT64_MAX ? cell_wrap(e, -x) : (uint64_t)((int64_t)x / (int64_t)y);
}
CELL_OP uint64_t cell_rem(uint64_t x, uint64_t y) {
  if (y == 0)
    return x;
  return y == UINT64_MAX ? 0 : (uint64_t)((int64_t)x % (int64_t)y);
}
CELL_OP uint64_t cell_udiv(Elem e, uint64_t x, uint64_t y) {
  uint64_t divisor = cell_unsigned(e, y);
  return divisor ? cell_wrap(e, cell_unsigned(e, x) / divisor) : UINT64_MAX;
}
CELL_OP uint64_t cell_urem(Elem e, uint64_t x, uint64_t y) {
  uint64_t divisor = cell_unsigned(e, y);
  return divisor ? cell_wrap(e, cell_unsigned(e, x) % divisor) : x;
}

// A negative count is oversize, whether it is read at its own width or at 64 bits.
CELL_OP uint64_t cell_shl(Elem e, uint64_t x, uint64_t count) {
  return count < cell_width(e) ? cell_wrap(e, x << (count & 63)) : 0;
}
CELL_OP uint64_t cell_shr(Elem e, uint64_t x, uint64_t count) {
  return (uint64_t)((int64_t)x >> (count < cell_width(e) ? count : 63));
}
CELL_OP uint64_t cell_ushr(Elem e, uint64_t x, uint64_t count) {
  return count < cell_width(e) ? cell_wrap(e, cell_unsigned(e, x) >> (count & 63)) : 0;
}

CELL_OP double cell_as_f64(uint64_t x) {
  double number;
  memcpy(&number, &x, sizeof number);
  return number;
}
CELL_OP float cell_as_f32(Elem e, uint64_t x) {
  uint32_t bits = (uint32_t)(e == ELEM_BF16 ? x << 16 : x);
  float number;
  memcpy(&number, &bits, sizeof number);
  return number;
}
CELL_OP double cell_widened(Elem e, uint64_t x) {
  return e == ELEM_F64 ? cell_as_f64(x) : cell_as_f32(e, x);
}
CELL_OP uint64_t cell_of_f64(double number) {
  uint64_t bits;
  memcpy(&bits, &number, sizeof bits);
  return bits;
}
// Rounds to nearest, ties to even, if the type is bf16.
CELL_OP uint64_t cell_of_f32(Elem e, float number) {
  uint32_t bits;
  memcpy(&bits, &number, sizeof bits);
  if (e == ELEM_F32)
    return bits;
  return (bits & 0x7fffffff) > 0x7f800000 ? 0x7fc0 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

// A float has more than twice the digits of a bf16, so rounding the basic operations first to float
// and then to bf16 gives what rounding once would.
#define CELL_ARITHMETIC(e, x, operator, y)                                                         \
  ((e) == ELEM_F64 ? cell_of_f64(cell_as_f64(x) operator cell_as_f64(y))                           \
                   : cell_of_f32(e, cell_as_f32(e, x) operator cell_as_f32(e, y)))
#define CELL_COMPARISON(e, x, operator, y)                                                         \
  ((e) == ELEM_F64 ? cell_as_f64(x) operator cell_as_f64(y)                                        \
                   : cell_as_f32(e, x)                                                             \
                     operator cell_as_f32(e, y))

// The slow corners, which are not worth inlining.
uint64_t cell_rounded(Elem to, double number);
uint64_t cell_of_magnitude(Elem to, bool negative, uint64_t magnitude);
uint64_t cell_saturated(Elem to, double number);
uint64_t cell_saturated_unsigned(Elem to, double number);
uint64_t cell_pow(Elem e, uint64_t x, uint64_t y);
uint64_t cell_fmod(Elem e, uint64_t x, uint64_t y);

CELL_OP uint64_t cell_sqrt(Elem e, uint64_t x) {
  return e == ELEM_F64 ? cell_of_f64(sqrt(cell_as_f64(x)))
                       : cell_of_f32(e, sqrtf(cell_as_f32(e, x)));
}
CELL_OP uint64_t cell_rsqrt(Elem e, uint64_t x) {
  uint64_t one = e == ELEM_F64 ? cell_of_f64(1) : cell_of_f32(e, 1);
  return CELL_ARITHMETIC(e, one, /, cell_sqrt(e, x));
}

// Equal floats differ at most in the sign of a zero.
CELL_OP uint64_t cell_fmin(Elem e, uint64_t x, uint64_t y) {
  uint64_t lesser = CELL_COMPARISON(e, x, <, y) || CELL_COMPARISON(e, x, !=, x) ? x : y;
  return CELL_COMPARISON(e, x, ==, y) ? x | y : lesser;
}
CELL_OP uint64_t cell_fmax(Elem e, uint64_t x, uint64_t y) {
  uint64_t greater = CELL_COMPARISON(e, x, >, y) || CELL_COMPARISON(e, x, !=, x) ? x : y;
  return CELL_COMPARISON(e, x, ==, y) ? x & y : greater;
}

CELL_OP uint64_t cell_of_signed(Elem to, uint64_t x) {
  if (to == ELEM_BF16)
    return cell_of_magnitude(to, (int64_t)x < 0, (int64_t)x < 0 ? -x : x);
  return to == ELEM_F64 ? cell_of_f64((double)(int64_t)x) : cell_of_f32(to, (float)(int64_t)x);
}
CELL_OP uint64_t cell_of_float(Elem from, Elem to, uint64_t x) {
  if (to == ELEM_F64)
    return cell_of_f64(cell_widened(from, x));
  if (from != ELEM_F64)
    return cell_of_f32(to, cell_as_f32(from, x));
  return to == ELEM_F32 ? cell_of_f32(to, (float)cell_as_f64(x)) : cell_rounded(to, cell_as_f64(x));
}

#endif
