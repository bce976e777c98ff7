#include "src/ir/scalar.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

uint64_t cell_from_int(Elem elem, int64_t number) {
  if (elem == ELEM_BOOL)
    return number & 1;
  uint32_t unused = 64 - elem_bits(elem);
  return (uint64_t)((int64_t)((uint64_t)number << unused) >> unused);
}

static uint32_t float_bits(float number) {
  uint32_t bits;
  memcpy(&bits, &number, sizeof bits);
  return bits;
}

static uint64_t double_bits(double number) {
  uint64_t bits;
  memcpy(&bits, &number, sizeof bits);
  return bits;
}

static double double_of_bits(uint64_t bits) {
  double number;
  memcpy(&number, &bits, sizeof number);
  return number;
}

// The least cell of a float type that stands for no number: infinity, or else the NaN.
static uint64_t first_special(Elem elem) {
  uint32_t fraction_bits = elem_table[elem].has_infinity ? elem_precision(elem) - 1 : 0;
  return ((uint64_t)1 << (elem_bits(elem) - 1)) - ((uint64_t)1 << fraction_bits);
}

// For the floats that C has no type for.
static uint64_t narrow_from_double(Elem elem, double number) {
  int32_t fraction_bits = (int32_t)elem_precision(elem) - 1, least = elem_least_exponent(elem);
  if (isnan(number))
    return first_special(elem) | (uint64_t)1 << (fraction_bits - 1);
  uint64_t bits = double_bits(fabs(number)), one = (uint64_t)1 << 52;
  int32_t exponent = (int32_t)(bits >> 52) - 1023, kept = exponent < least ? least : exponent;
  uint64_t dropped = min_u64((uint64_t)(52 - fraction_bits + kept - exponent), 63);
  uint64_t digits = one | (bits & (one - 1)), half = (uint64_t)1 << (dropped - 1);
  digits = (digits + half - 1 + (digits >> dropped & 1)) >> dropped;
  // The leading digit of a normal number, and a carry out of it, add to the exponent.
  uint64_t magnitude = ((uint64_t)(kept - least) << fraction_bits) + digits;
  return min_u64(magnitude, first_special(elem)) | (uint64_t)(signbit(number) != 0)
                                                       << (elem_bits(elem) - 1);
}

static double narrow_to_double(Elem elem, uint64_t cell) {
  uint32_t fraction_bits = elem_precision(elem) - 1;
  uint64_t sign = (uint64_t)1 << (elem_bits(elem) - 1), magnitude = cell & (sign - 1);
  double number = NAN;
  if (magnitude < first_special(elem)) {
    uint64_t steps = max_u64(magnitude >> fraction_bits, 1) - 1;
    uint64_t exponent = 1023 + elem_least_exponent(elem) - fraction_bits + steps;
    number = (double)(magnitude - (steps << fraction_bits)) * double_of_bits(exponent << 52);
  } else if (magnitude == first_special(elem) && elem_table[elem].has_infinity) {
    number = INFINITY;
  }
  return cell & sign ? -number : number;
}

uint64_t cell_from_double(Elem elem, double number) {
  if (elem == ELEM_F64)
    return double_bits(number);
  return elem == ELEM_F32 ? float_bits((float)number) : narrow_from_double(elem, number);
}

double cell_to_double(Elem elem, uint64_t cell) {
  if (elem == ELEM_F64)
    return double_of_bits(cell);
  if (!elem_is_float(elem))
    return (double)(int64_t)cell;
  if (elem != ELEM_F32)
    return narrow_to_double(elem, cell);
  float number;
  memcpy(&number, &(uint32_t){(uint32_t)cell}, sizeof number);
  return number;
}

uint64_t cell_from_small(Elem elem, int32_t number) {
  if (elem == ELEM_BOOL)
    return number != 0;
  return elem_is_float(elem) ? cell_from_double(elem, number) : cell_from_int(elem, number);
}

bool cells_same(Elem elem, uint64_t a, uint64_t b) {
  return a == b ||
         (elem_is_float(elem) && isnan(cell_to_double(elem, a)) && isnan(cell_to_double(elem, b)));
}

static uint64_t read_float(Elem elem, const char *text, char **end) {
  return elem == ELEM_F32 ? float_bits(strtof(text, end))
                          : cell_from_double(elem, strtod(text, end));
}

// Each is exact as a double.
static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8, 1e9,
                                       1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18};

// What reading the decimal `digits / 10^places` gives, if one division finds it: both numbers must
// be exact, and the quotient must not round in another way on its way to an f32.
static bool short_decimal(Elem elem, uint64_t digits, uint32_t places, uint64_t *cell) {
  bool is_short = elem == ELEM_F32 ? digits < 1U << 30 && places <= 11
                                   : digits < 1ULL << 53 && places < COUNT_OF(powers_of_ten);
  if (is_short)
    *cell = cell_from_double(elem, (double)digits / powers_of_ten[places]);
  return is_short;
}

// Any text with these few digits survives the type.
static uint32_t safe_digits(Elem elem) {
  return elem == ELEM_F64 ? 15 : elem == ELEM_F32 ? 6 : 3;
}

// Gives the text of print_float's loop for most fractions of a usual size, many times faster.
static bool print_short_fraction(Text *out, Elem elem, double number) {
  enum { LEAST_EXPONENT = -3 };
  double size = fabs(number);
  if (size < 1e-3 || size >= 1e5)
    return false;
  uint32_t places = safe_digits(elem) - LEAST_EXPONENT;
  for (const double *power = powers_of_ten; size * 1e3 >= *power; power++)
    places--;
  uint64_t digits, read;
  for (;; places++) {
    digits = (uint64_t)llrint(size * powers_of_ten[places]);
    if (!short_decimal(elem, digits, places, &read))
      return false;
    if (cell_to_double(elem, read) == size)
      break;
    if (elem == ELEM_F64) // its product may have rounded
      return false;
  }
  for (; digits % 10 == 0; digits /= 10)
    places--;
  uint64_t unit = (uint64_t)powers_of_ten[places];
  text_add_chars(out, "-", number < 0);
  text_add_uint(out, digits / unit);
  size_t point = out->length;
  text_add_uint(out, unit + digits % unit);
  out->chars[point] = '.';
  return true;
}

static void print_float(Text *out, Elem elem, uint64_t cell) {
  double number = cell_to_double(elem, cell);
  if (fabs(number) < 1e7 && number == (int32_t)number) {
    if (signbit(number))
      text_add_char(out, '-');
    text_add_uint(out, (uint64_t)abs((int32_t)number));
    text_add(out, ".0");
  } else if (!isfinite(number)) {
    text_add(out, isnan(number) ? "nan" : number < 0 ? "-inf" : "inf");
  } else if (!print_short_fraction(out, elem, number)) {
    // %g drops the digits that are not needed.
    int digits = (int)safe_digits(elem);
    char text[40];
    do
      snprintf(text, sizeof text, "%.*g", digits, number);
    while (read_float(elem, text, NULL) != cell && digits++ < 17);
    text_add(out, text);
    text_add(out, strpbrk(text, ".e") ? "" : ".0");
  }
}

void cell_print(Text *out, Elem elem, uint64_t cell) {
  if (elem == ELEM_BOOL)
    text_add(out, cell ? "true" : "false");
  else if (elem_is_float(elem))
    print_float(out, elem, cell);
  else
    text_add_int(out, (int64_t)cell);
}

// A number such as -12.5, followed by punctuation or a space.
static bool parse_short_decimal(Scanner *s, Elem elem, uint64_t *cell) {
  enum { MOST_CHARS = 18 };
  const char *first = s->at + (*s->at == '-'), *at = first, *point = NULL;
  uint64_t digits = 0;
  for (; (unsigned)(*at - '0') < 10 || (*at == '.' && !point && at > first); at++)
    if (*at == '.')
      point = at;
    else
      digits = 10 * digits + (unsigned)(*at - '0');
  bool ends = *at == ',' || *at == ']' || *at == ')' || (unsigned char)*at <= ' ';
  if (!ends || elem_bits(elem) < 32 || at == first || at - first > MOST_CHARS ||
      !short_decimal(elem, digits, point ? (uint32_t)(at - point - 1) : 0, cell))
    return false;
  *cell |= (uint64_t)(first > s->at) << (elem_bits(elem) - 1);
  s->at = at;
  return true;
}

static uint64_t parse_float(Scanner *s, Elem elem) {
  uint64_t cell;
  if (parse_short_decimal(s, elem, &cell))
    return cell;
  char *end = NULL;
  errno = 0;
  cell = read_float(elem, s->at, &end);
  if (end == s->at || (unsigned char)*s->at <= ' ')
    scan_fail_expected(s, "a number");
  const char *start = s->at;
  s->at = end;
  if (scan_word(s).chars == end && s->at != end)
    scan_fail(s, start, "expected a number");
  s->at = end;
  double number = cell_to_double(elem, cell);
  bool overflows = elem_table[elem].has_infinity
                       ? isinf(number) && (errno == ERANGE || isfinite(strtod(start, NULL)))
                       : isnan(number) && !isnan(strtod(start, NULL));
  if (overflows)
    scan_fail(s, start, "this number is too large for %s", elem_name(elem));
  return isnan(number) ? cell_from_double(elem, NAN) : cell;
}

uint64_t cell_parse(Scanner *s, Elem elem) {
  scan_peek(s);
  const char *start = s->at;
  if (elem_is_float(elem))
    return parse_float(s, elem);
  if (elem == ELEM_BOOL) {
    // MLIR has one type for bool and i1, so an exported -1 comes back as a bool.
    if (scan_accept_word(s, "true") || scan_accept_word(s, "1") || scan_accept_word(s, "-1"))
      return 1;
    if (scan_accept_word(s, "false") || scan_accept_word(s, "0"))
      return 0;
    scan_fail_expected(s, "true or false");
  }
  bool negative;
  uint64_t number = scan_integer(s, &negative);
  uint64_t cell = cell_from_int(elem, (int64_t)number);
  // Integers are signless, so both the signed and the unsigned range are allowed.
  if (negative ? cell != number : number > UINT64_MAX >> (64 - elem_bits(elem)))
    scan_fail(s, start, "this number does not fit in %s", elem_name(elem));
  return cell;
}
