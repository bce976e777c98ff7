// How numbers, findings and commands are put in words, wherever they are shown.
#ifndef REPORT_WORDS_H
#define REPORT_WORDS_H

#include "harness/store/findings.h"
#include "src/support/text.h"

typedef struct Numeral {
  char chars[32];
} Numeral;

// 1,234,567
Numeral grouped(uint64_t number);
// With decimals only where it is small.
Numeral rate_of(uint64_t count, double seconds);
double percent_of(uint64_t part, uint64_t whole);
static inline const char *plural(uint64_t count) {
  return count == 1 ? "" : "s";
}

// Printable, with spaces for its newlines and tabs.
const char *on_one_line(Arena *arena, const char *text);
// One line, such as "wrong-result in cse (merge-loads)".
const char *finding_title(Arena *arena, const json_t *finding);
// What sets it apart from others of its kind, pass and rewrite; may be "".
const char *finding_mark(Arena *arena, const json_t *finding);
// Such as "7 ops".
const char *finding_size(Arena *arena, const json_t *finding);
// Such as "flaky: fails 20 of 197 runs", or "" for a steady failure.
const char *rate_text(Arena *arena, Rate rate);
// The shell command that replays a finding, from its details. It is only ever printed.
const char *finding_command(Arena *arena, const json_t *finding, const char *database);
// A heading and one line for each row of FINDING_COLUMNS with hits.
void findings_print_table(Text *out, const json_t *findings);

// The label, the names and a newline; nothing if there are no names.
void text_add_names(Text *out, const char *label, const json_t *names);
// "name 12, other 3" and a newline, from `column` on, in lines that go on at that column.
void text_add_counts(Text *out, json_t *counts, size_t column);

// Quotes the word for a POSIX shell where it needs that.
void text_add_shell_word(Text *out, const char *word);
// On one line.
void text_add_json(Text *out, const json_t *value);
// Each line after `indent` spaces, and a newline at the end.
void text_add_indented(Text *out, const char *lines, int indent);

#endif
