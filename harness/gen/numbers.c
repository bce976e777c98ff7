#include "harness/gen/numbers.h"

#include <math.h>

static uint64_t extreme_float(Rng *rng, Elem elem) {
  uint32_t fraction_bits = elem_precision(elem) - 1;
  uint64_t sign = 1ULL << (elem_bits(elem) - 1), least_normal = 1ULL << fraction_bits;
  // A type that has no infinity has its NaN past its greatest number.
  uint64_t infinity = elem_table[elem].has_infinity ? sign - least_normal : sign - 1;
  uint64_t negated = rng_percent(rng, 50) ? sign : 0;
  switch (rng_below(rng, 12)) {
  case 0:
  case 1:
    return infinity | least_normal >> 1;
  case 2:
  case 3:
    return infinity | negated;
  case 4:
    return (infinity - 1) | negated;
  case 5:
    return 1 | negated;
  case 6:
    return least_normal | negated;
  case 7: { // where conversions to integers saturate, and where whole numbers start to round
    static const double powers[] = {0x1p7, 0x1p8, 0x1p24, 0x1p31, 0x1p32, 0x1p53, 0x1p63, 0x1p64};
    uint64_t power = cell_from_double(elem, powers[rng_below(rng, COUNT_OF(powers))]);
    return ((power + rng_between(rng, -1, 1)) & (sign - 1)) | negated;
  }
  case 8:
    return cell_from_double(elem, 1) + (negated ? -1 : 1);
  case 9: // a power of two that has no reciprocal, or only just
    return least_normal >> rng_below(rng, fraction_bits) | negated;
  default:
    return sign;
  }
}

uint64_t number_extreme(Rng *rng, Elem elem) {
  if (elem_is_float(elem))
    return extreme_float(rng, elem);
  uint32_t bits = elem_bits(elem);
  uint64_t least = 1ULL << (bits - 1), number;
  switch (rng_below(rng, 8)) {
  case 0:
  case 1:
    number = least;
    break;
  case 2:
    number = least - 1;
    break;
  case 3:
    number = least + rng_between(rng, -3, 2);
    break;
  case 4: // where shifts become oversize
    number = bits + rng_between(rng, -1, 1);
    break;
  case 5:
    number = rng_next(rng);
    break;
  default:
    number = 1ULL << rng_below(rng, bits);
    number = rng_percent(rng, 25) ? -number : number - rng_percent(rng, 35);
  }
  return cell_from_int(elem, (int64_t)number);
}

uint64_t number_hinted(Rng *rng, Elem elem, const uint64_t *hints, uint32_t count) {
  uint64_t hint = hints[rng_below(rng, count)];
  return elem_is_float(elem) ? hint & UINT64_MAX >> (64 - elem_bits(elem))
                             : cell_from_int(elem, (int64_t)hint);
}

uint64_t number_ordinary(Rng *rng, const Bounds *bounds, Elem elem) {
  if (elem == ELEM_BOOL)
    return rng_next(rng) & 1;
  // One draw serves all three choices, as arrays take many numbers.
  uint64_t bits = rng_next(rng);
  int32_t number = (int32_t)(bits >> 32 & (bits & 3 ? 7 : 127));
  if ((bits >> 2 & 3) == 0)
    number = -number;
  if (bounds->rounds && elem_is_float(elem))
    return cell_from_double(elem, number_moderate(rng, bounds->no_negative_zero));
  if (elem_in(elem, bounds->bounded) && !elem_is_tiny(elem)) {
    Range tame = bounds->tame[elem];
    number = (number < tame.low ? -number : number) % (tame.high + 1);
  } else if (elem_is_float(elem) && (bits >> 4 & 3) == 0) {
    return cell_from_double(elem, number / (bits >> 6 & 1 ? 4.0 : 10.0));
  }
  return cell_from_small(elem, number);
}

double number_moderate(Rng *rng, bool is_positive) {
  double magnitude = rng_between(rng, is_positive ? 25 : 5, 200) / 100.0;
  return is_positive || rng_percent(rng, 50) ? magnitude : -magnitude;
}

uint64_t number_near(Rng *rng, Elem elem, Elem source_elem, uint64_t source) {
  uint32_t change = rng_below(rng, 5);
  int32_t step = change == 0 ? 1 : change == 1 ? -1 : 0;
  bool negate = change == 2 || change == 3;
  if (!elem_is_float(elem) && !elem_is_float(source_elem))
    return cell_from_int(elem, (int64_t)(negate ? -source : source + step));
  double number =
      elem_is_float(source_elem) ? cell_to_double(source_elem, source) : (double)(int64_t)source;
  number = negate ? -number : step ? number + step : number;
  if (elem_is_float(elem))
    return cell_from_double(elem, isnan(number) ? NAN : number);
  return cell_from_int(elem, fabs(number) < 0x1p62 ? (int64_t)number : 0);
}
