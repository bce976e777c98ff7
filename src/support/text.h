// A string that grows in an arena. Start one as `Text text = {.arena = arena}`.
#ifndef SUPPORT_TEXT_H
#define SUPPORT_TEXT_H

#include "src/support/arena.h"

#include <stdarg.h>

typedef struct Text {
  Arena *arena;
  char *chars; // not terminated; see text_string
  size_t length, capacity;
} Text;

void text_grow(Text *text, size_t extra);

static inline void text_add_chars(Text *text, const char *chars, size_t length) {
  if (UNLIKELY(text->length + length >= text->capacity))
    text_grow(text, length);
  memcpy(text->chars + text->length, chars, length);
  text->length += length;
}

static inline void text_add(Text *text, const char *string) {
  text_add_chars(text, string, strlen(string));
}

static inline void text_add_char(Text *text, char c) {
  text_add_chars(text, &c, 1);
}

void text_add_int(Text *text, int64_t number);
void text_add_uint(Text *text, uint64_t number);
// Two spaces a level, up to a fixed depth, so that deep nesting prints in linear size.
void text_indent(Text *text, uint32_t depth);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vprintf(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
// The contents so far, terminated.
const char *text_string(Text *text);

#endif
