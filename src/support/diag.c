#include "src/support/diag.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { SHOWN_EACH_SIDE = 100, LONGEST_SPELLED = 63 };

bool diag_fail(Diag *diag, const char *format, ...) {
  Diag next;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(next.message, sizeof next.message, format, arguments);
  va_end(arguments);
  *diag = next;
  return false;
}

static bool continues_character(char byte) {
  return (byte & 0xc0) == 0x80;
}

static size_t character_count(const char *from, const char *to) {
  size_t count = 0;
  for (; from < to; from++)
    count += !continues_character(*from);
  return count;
}

bool diag_fail_at(Diag *diag, const Source *source, size_t offset, const char *format, ...) {
  char cause[1024];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);

  const char *at = source->chars + min_u64(offset, source->length);
  const char *start = source->chars;
  size_t line = 1;
  for (const char *c = source->chars; c < at; c++) {
    if (*c == '\n') {
      line++;
      start = c + 1;
    }
  }
  size_t column = character_count(start, at) + 1;

  // A long line is shown around the place only.
  const char *end = at + min_u64(strcspn(at, "\r\n"), SHOWN_EACH_SIDE);
  if (at - start > SHOWN_EACH_SIDE)
    start = at - SHOWN_EACH_SIDE;
  while (start < at && continues_character(*start))
    start++;
  while (end > at && continues_character(*end))
    end--;
  char shown[2 * SHOWN_EACH_SIDE + 1] = "";
  for (const char *c = start; c < end; c++)
    shown[c - start] = iscntrl((unsigned char)*c) ? ' ' : *c;
  return diag_fail(diag, "%s:%zu:%zu: %s\n  %s\n  %*s^", source->name, line, column, cause, shown,
                   (int)character_count(start, at), "");
}

// The edits (insert, delete, replace, swap neighbours) that turn one word into the other.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
  uint8_t cost[LONGEST_SPELLED + 1][LONGEST_SPELLED + 1];
  for (size_t i = 0; i <= a_length; i++) {
    for (size_t j = 0; j <= b_length; j++) {
      size_t best = i + j;
      if (i && j) {
        bool differ = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
        best = min_u64(min_u64(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + differ);
      }
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        best = min_u64(best, cost[i - 2][j - 2] + 1);
      cost[i][j] = (uint8_t)best;
    }
  }
  return cost[a_length][b_length];
}

Speller speller_for(const char *word, size_t length) {
  return (Speller){.word = word, .length = length, .best_distance = 2 + length / 4};
}

void speller_offer(Speller *speller, const char *name) {
  size_t length = strlen(name);
  if (length > LONGEST_SPELLED || speller->length > LONGEST_SPELLED)
    return;
  size_t distance = edit_distance(speller->word, speller->length, name, length);
  if (speller->length >= 3 && strncmp(name, speller->word, speller->length) == 0)
    distance = min_u64(distance, 1);
  if (distance < speller->best_distance) {
    speller->best = name;
    speller->best_distance = distance;
  }
}

const char *speller_hint(Speller *speller) {
  if (!speller->best)
    return "";
  snprintf(speller->hint, sizeof speller->hint, "; did you mean '%s'?", speller->best);
  return speller->hint;
}
