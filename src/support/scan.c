#include "src/support/scan.h"

#include <stdarg.h>
#include <stdio.h>

static inline bool is_word_char(char c) {
  return (unsigned)((c | 0x20) - 'a') < 26 || (unsigned)(c - '0') < 10 || c == '_' || c == '.';
}

void scan_start(Scanner *s, const Source *source, Diag *diag) {
  s->source = source;
  s->at = source->chars;
  s->diag = diag;
}

void scan_fail(Scanner *s, const char *where, const char *format, ...) {
  char cause[1024];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  diag_fail_at(s->diag, s->source, (size_t)(where - s->source->chars), "%s", cause);
  longjmp(s->escape, 1);
}

void scan_fail_expected(Scanner *s, const char *what) {
  unsigned char c = (unsigned char)scan_peek(s);
  if (c == '\n' || c == 0)
    scan_fail(s, s->at, "expected %s, found the end of the %s", what, c ? "line" : "text");
  if (c < ' ' || c > '~')
    scan_fail(s, s->at, "expected %s, found a character that is not printable ASCII (byte 0x%02x)",
              what, c);
  Word found = scan_word(s);
  found.length += !found.length;
  scan_fail(s, found.chars, "expected %s, found '%.*s'", what, WORD_ARGS(found));
}

bool scan_accept_symbol(Scanner *s, const char *symbol) {
  size_t length = strlen(symbol);
  if (scan_peek(s) != symbol[0] || strncmp(s->at, symbol, length) != 0)
    return false;
  s->at += length;
  return true;
}

Word scan_word(Scanner *s) {
  scan_peek(s);
  const char *start = s->at, *end = start;
  while (is_word_char(*end))
    end++;
  s->at = end;
  return (Word){start, (size_t)(end - start)};
}

bool scan_accept_word(Scanner *s, const char *name) {
  scan_peek(s);
  const char *at = s->at;
  for (; *name; name++)
    if (*at++ != *name)
      return false;
  if (is_word_char(*at))
    return false;
  s->at = at;
  return true;
}

static uint32_t digit_value(char c) {
  if ((unsigned)(c - '0') < 10)
    return (uint32_t)(c - '0');
  return (unsigned)((c | 0x20) - 'a') < 6 ? (uint32_t)((c | 0x20) - 'a' + 10) : UINT32_MAX;
}

static uint64_t scan_any_integer(Scanner *s, bool *negative) {
  bool minus = scan_peek(s) == '-';
  const char *start = s->at, *at = start + (minus || *start == '+');
  if (digit_value(*at) >= 10)
    scan_fail_expected(s, "a whole number");
  uint32_t base = at[0] == '0' && at[1] == 'x' && digit_value(at[2]) < 16 ? 16 : 10;
  uint64_t number = 0;
  bool overflow = false;
  for (at += base == 16 ? 2 : 0; digit_value(*at) < base; at++) {
    overflow |= __builtin_mul_overflow(number, base, &number);
    overflow |= __builtin_add_overflow(number, digit_value(*at), &number);
  }
  if (is_word_char(*at))
    scan_fail(s, start, "expected a whole number");
  if (overflow || (minus && number > 1ULL << 63))
    scan_fail(s, start, "this number does not fit in 64 bits");
  s->at = at;
  if (negative)
    *negative = minus && number;
  return minus ? -number : number;
}

// Nearly all numbers are short and decimal.
uint64_t scan_integer(Scanner *s, bool *negative) {
  enum { SAFE_DIGITS = 18 };
  bool minus = scan_peek(s) == '-';
  const char *first = s->at + minus, *at = first;
  uint64_t number = 0;
  for (; (unsigned)(*at - '0') < 10; at++)
    number = 10 * number + (unsigned)(*at - '0');
  if (UNLIKELY(at == first || at - first > SAFE_DIGITS || is_word_char(*at)))
    return scan_any_integer(s, negative);
  s->at = at;
  if (negative)
    *negative = minus && number;
  return minus ? -number : number;
}

uint64_t scan_count(Scanner *s, uint64_t most, const char *what) {
  scan_peek(s);
  const char *start = s->at;
  bool negative;
  uint64_t number = scan_integer(s, &negative);
  if (negative || number > most)
    scan_fail(s, start, "%s must be from 0 to %llu", what, (unsigned long long)most);
  return number;
}

Word scan_rest_of_line(Scanner *s) {
  scan_peek(s);
  const char *start = s->at, *end = start;
  while (!scan_at_line_end(s))
    end = ++s->at;
  return (Word){start, (size_t)(end - start)};
}

bool scan_skip_blank_lines(Scanner *s) {
  while (scan_peek(s) == '\n')
    s->at++;
  return *s->at != 0;
}

void scan_end_line(Scanner *s) {
  if (!scan_at_line_end(s))
    scan_fail_expected(s, "the end of the line");
  scan_skip_blank_lines(s);
}
