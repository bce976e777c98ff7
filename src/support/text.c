#include "src/support/text.h"

#include <stdio.h>

void text_grow(Text *text, size_t extra) {
  size_t capacity = max_u64(max_u64(text->capacity * 2, text->length + extra + 1), 128);
  char *chars = arena_alloc(text->arena, capacity);
  if (text->length)
    memcpy(chars, text->chars, text->length);
  text->chars = chars;
  text->capacity = capacity;
}

void text_add_uint(Text *text, uint64_t number) {
  enum { MOST_DIGITS = 20 };
  if (UNLIKELY(text->length + MOST_DIGITS >= text->capacity))
    text_grow(text, MOST_DIGITS);
  size_t count = 1;
  for (uint64_t bound = 10; count < MOST_DIGITS && number >= bound; bound *= 10)
    count++;
  char *digits = text->chars + text->length;
  text->length += count;
  for (; count > 1; number /= 10)
    digits[--count] = (char)('0' + number % 10);
  *digits = (char)('0' + number);
}

void text_add_int(Text *text, int64_t number) {
  if (number < 0)
    text_add_char(text, '-');
  text_add_uint(text, number < 0 ? -(uint64_t)number : (uint64_t)number);
}

void text_indent(Text *text, uint32_t depth) {
  static const char spaces[] = "                                                ";
  text_add_chars(text, spaces, min_u64((size_t)depth * 2, sizeof spaces - 1));
}

void text_vprintf(Text *text, const char *format, va_list arguments) {
  if (!text->capacity)
    text_grow(text, 0);
  va_list again;
  va_copy(again, arguments);
  size_t room = text->capacity - text->length;
  size_t length = (size_t)vsnprintf(text->chars + text->length, room, format, arguments);
  if (length >= room) {
    text_grow(text, length);
    vsnprintf(text->chars + text->length, length + 1, format, again);
  }
  va_end(again);
  text->length += length;
}

void text_printf(Text *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  text_vprintf(text, format, arguments);
  va_end(arguments);
}

const char *text_string(Text *text) {
  if (!text->capacity)
    text_grow(text, 0);
  text->chars[text->length] = 0;
  return text->chars;
}
