#include "src/vm/cell_ops.h"

uint64_t cell_rounded(Elem to, double number) {
  if (to == ELEM_F64)
    return cell_of_f64(number);
  float near = (float)number;
  if (to == ELEM_F32 || near == number || isnan(number))
    return cell_of_f32(to, near);
  // Rounding to the odd neighbour keeps the second rounding from seeing a false tie.
  uint64_t toward_zero = cell_of_f32(ELEM_F32, near) - (fabsf(near) > fabs(number));
  return cell_of_f32(to, cell_as_f32(ELEM_F32, toward_zero | 1));
}

uint64_t cell_of_magnitude(Elem to, bool negative, uint64_t magnitude) {
  // A sticky bit stands for those that a double cannot hold.
  if (to != ELEM_F64 && magnitude >> 53 && magnitude & 0x7ff)
    magnitude = (magnitude & ~0x7ffULL) | 0x800;
  return cell_rounded(to, negative ? -(double)magnitude : (double)magnitude);
}

uint64_t cell_saturated(Elem to, double number) {
  uint64_t bound = cell_sign_bit(to);
  if (isnan(number))
    return 0;
  if (number >= (double)bound)
    return bound - 1;
  return number <= -(double)bound ? -bound : (uint64_t)(int64_t)number;
}

uint64_t cell_saturated_unsigned(Elem to, double number) {
  if (!(number > 0))
    return 0;
  return number >= 2 * (double)cell_sign_bit(to) ? UINT64_MAX : cell_wrap(to, (uint64_t)number);
}

// pow(1, NaN) and pow(NaN, 0) are 1 only for a quiet NaN.
static double quieted(double number) {
  return isnan(number) ? NAN : number;
}

uint64_t cell_pow(Elem e, uint64_t x, uint64_t y) {
  return cell_rounded(e, pow(quieted(cell_widened(e, x)), quieted(cell_widened(e, y))));
}

uint64_t cell_fmod(Elem e, uint64_t x, uint64_t y) {
  return cell_rounded(e, fmod(cell_widened(e, x), cell_widened(e, y)));
}
