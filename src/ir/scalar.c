#include "src/ir/scalar.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

const char *elem_name(Elem elem) {
  static const char *const names[ELEM_END] = {"?",   "bool", "i8",  "i32",
                                              "i64", "bf16", "f32", "f64"};
  return names[elem];
}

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

uint64_t cell_from_double(Elem elem, double number) {
  if (elem == ELEM_F64) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
  }
  float narrow = (float)number;
  uint32_t bits = float_bits(narrow);
  if (elem == ELEM_F32)
    return bits;
  if (isnan(number))
    return 0x7fc0;
  // Rounding to odd on the way keeps the two roundings equal to one.
  if (narrow != number)
    bits = (bits - (fabs((double)narrow) > fabs(number))) | 1;
  return (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

double cell_to_double(Elem elem, uint64_t cell) {
  if (elem == ELEM_F64) {
    double number;
    memcpy(&number, &cell, sizeof number);
    return number;
  }
  if (!elem_is_float(elem))
    return (double)(int64_t)cell;
  uint32_t bits = (uint32_t)(elem == ELEM_BF16 ? cell << 16 : cell);
  float number;
  memcpy(&number, &bits, sizeof number);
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

static void print_float(Text *out, Elem elem, uint64_t cell) {
  double number = cell_to_double(elem, cell);
  if (!isfinite(number)) {
    text_add(out, isnan(number) ? "nan" : number < 0 ? "-inf" : "inf");
  } else if (fabs(number) < 1e7 && number == (int32_t)number) {
    text_add(out, signbit(number) ? "-" : "");
    text_add_int(out, abs((int32_t)number));
    text_add(out, ".0");
  } else {
    // Any text with these few digits survives the type, and %g drops those that are not needed.
    int digits = elem == ELEM_F64 ? 15 : elem == ELEM_F32 ? 6 : 3;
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

static uint64_t parse_float(Scanner *s, Elem elem) {
  char *end = NULL;
  errno = 0;
  uint64_t cell = read_float(elem, s->at, &end);
  if (end == s->at || (unsigned char)*s->at <= ' ')
    scan_fail_expected(s, "a number");
  const char *start = s->at;
  s->at = end;
  if (scan_word(s).chars == end && s->at != end)
    scan_fail(s, start, "expected a number");
  s->at = end;
  double number = cell_to_double(elem, cell);
  if (isinf(number) && (errno == ERANGE || isfinite(strtod(start, NULL))))
    scan_fail(s, start, "this number is too large for %s", elem_name(elem));
  return isnan(number) ? cell_from_double(elem, NAN) : cell;
}

uint64_t cell_parse(Scanner *s, Elem elem) {
  scan_peek(s);
  const char *start = s->at;
  if (elem_is_float(elem))
    return parse_float(s, elem);
  if (elem == ELEM_BOOL) {
    if (scan_accept_word(s, "true") || scan_accept_word(s, "1"))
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
