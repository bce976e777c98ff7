// A scanner for line-based text. Each function first skips spaces, tabs, carriage returns and `//`
// comments, but not the end of a line. An error fills the Diag and jumps to `escape`:
//   Scanner s; scan_start(&s, source, diag); if (setjmp(s.escape)) return false;
#ifndef SUPPORT_SCAN_H
#define SUPPORT_SCAN_H

#include "src/support/diag.h"

#include <setjmp.h>
#include <string.h>

typedef struct Scanner {
  const Source *source;
  const char *at;
  Diag *diag;
  jmp_buf escape;
} Scanner;

// A stretch of the source.
typedef struct Word {
  const char *chars;
  size_t length;
} Word;

// The two arguments of "%.*s".
#define WORD_ARGS(word) (int)min_u64((word).length, 200), (word).chars

static inline bool word_is(Word word, const char *name) {
  return strlen(name) == word.length && memcmp(word.chars, name, word.length) == 0;
}

void scan_start(Scanner *s, const Source *source, Diag *diag);
_Noreturn void scan_fail(Scanner *s, const char *where, const char *format, ...) PRINTF_LIKE(3, 4);
// Fails with "expected WHAT, found ...".
_Noreturn void scan_fail_expected(Scanner *s, const char *what);

// The next character, which stays unread; 0 at the end of the text.
static inline char scan_peek(Scanner *s) {
  const char *at = s->at;
  while (*at == ' ' || *at == '\t' || *at == '\r')
    at++;
  if (UNLIKELY(at[0] == '/' && at[1] == '/'))
    at += strcspn(at, "\n");
  s->at = at;
  return *at;
}

static inline bool scan_accept(Scanner *s, char c) {
  if (scan_peek(s) != c)
    return false;
  s->at++;
  return true;
}

static inline bool scan_at_line_end(Scanner *s) {
  char c = scan_peek(s);
  return c == '\n' || c == 0;
}

static inline void scan_expect(Scanner *s, char c) {
  if (UNLIKELY(!scan_accept(s, c)))
    scan_fail_expected(s, (char[]){'\'', c, '\'', 0});
}

// Accepts punctuation of several characters, such as "->".
bool scan_accept_symbol(Scanner *s, const char *symbol);
// Letters, digits, `_` and `.`; empty if there is none.
Word scan_word(Scanner *s);
bool scan_accept_word(Scanner *s, const char *name);
// A decimal or 0x number from -2^63 to 2^64 - 1, as its 64 bits. `negative` may be NULL.
uint64_t scan_integer(Scanner *s, bool *negative);
// A number from 0 to `most`; `what` names it in the error.
uint64_t scan_count(Scanner *s, uint64_t most, const char *what);
// The rest of the line, without its comment and outer spaces.
Word scan_rest_of_line(Scanner *s);
// Skips empty lines, and tells whether text remains.
bool scan_skip_blank_lines(Scanner *s);
// Requires the end of a line, then skips empty lines.
void scan_end_line(Scanner *s);

#endif
