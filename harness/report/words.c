#include "harness/report/words.h"

#include "harness/store/printable.h"

#include <inttypes.h>
#include <stdio.h>

Numeral grouped(uint64_t number) {
  char digits[24];
  int count = snprintf(digits, sizeof digits, "%" PRIu64, number), length = 0;
  Numeral numeral = {0};
  for (int i = 0; i < count; i++) {
    if (i && (count - i) % 3 == 0)
      numeral.chars[length++] = ',';
    numeral.chars[length++] = digits[i];
  }
  return numeral;
}

Numeral rate_of(uint64_t count, double seconds) {
  double rate = seconds > 0 ? (double)count / seconds : 0;
  if (rate >= 100)
    return grouped((uint64_t)rate);
  Numeral numeral;
  snprintf(numeral.chars, sizeof numeral.chars, "%.1f", rate);
  return numeral;
}

double percent_of(uint64_t part, uint64_t whole) {
  return whole ? 100.0 * (double)part / (double)whole : 0;
}

const char *on_one_line(Arena *arena, const char *text) {
  text = printable(arena, text);
  char *line = arena_string(arena, text, strlen(text));
  for (char *at = line; (at = strpbrk(at, "\n\t"));)
    *at = ' ';
  return line;
}

const char *finding_mark(Arena *arena, const json_t *finding) {
  const char *mark = row_text(finding, *row_text(finding, "change") ? "change" : "signature");
  const char *known = row_text(finding, "known");
  return *known ? arena_printf(arena, "%s%s[known: %s]", mark, *mark ? " " : "", known) : mark;
}

static void add_culprit(Text *out, const json_t *finding) {
  if (row_int(finding, "ours"))
    text_add(out, "passfuzz's own ");
  text_add(out, row_text(finding, "pass"));
  if (*row_text(finding, "rewrite"))
    text_printf(out, " (%s)", row_text(finding, "rewrite"));
  const char *mark = finding_mark(out->arena, finding);
  if (*mark)
    text_printf(out, "%s %s", *mark == '[' ? "" : ":", mark);
}

const char *finding_title(Arena *arena, const json_t *finding) {
  Text title = {.arena = arena};
  text_printf(&title, "%s in ", row_text(finding, "kind"));
  add_culprit(&title, finding);
  return on_one_line(arena, text_string(&title));
}

const char *finding_size(Arena *arena, const json_t *finding) {
  long long ops = row_int(finding, "ops");
  return arena_printf(arena, "%lld op%s", ops, plural((uint64_t)ops));
}

const char *rate_text(Arena *arena, Rate rate) {
  return rate.runs ? arena_printf(arena, "flaky: fails %u of %u runs (%.1f%%)", rate.failures,
                                  rate.runs, percent_of(rate.failures, rate.runs))
                   : "";
}

void findings_print_table(Text *out, const json_t *findings) {
  text_printf(out, "%6s  %-9s  %-12s  %-16s  %9s  %5s  %s\n", "id", "status", "target", "kind",
              "hits", "ops", "where");
  for (size_t i = 0; i < json_array_size(findings); i++) {
    const json_t *finding = json_array_get(findings, i);
    Text where = {.arena = out->arena};
    add_culprit(&where, finding);
    if (row_int(finding, "flaky"))
      text_printf(&where, " [%s]", rate_text(out->arena, finding_rate(finding)));
    text_printf(out, "%6lld  %-9s  %-12s  %-16s  %9s  %5lld  %s%s\n", row_int(finding, "id"),
                row_text(finding, "status"), row_text(finding, "target"), row_text(finding, "kind"),
                grouped((uint64_t)row_int(finding, "hits")).chars, row_int(finding, "ops"),
                on_one_line(out->arena, text_string(&where)),
                strcmp(row_text(finding, "triage"), "reduced") ? " [not reduced]" : "");
  }
}

// Items between commas, in lines that go on at `indent`. The next item starts at `column`.
typedef struct WrappedList {
  Text *out;
  size_t indent, column;
} WrappedList;

static void wrapped_list_add(WrappedList *list, const char *item, bool is_last) {
  enum { LINE_WIDTH = 100 };
  size_t width = strlen(item) + 2;
  if (list->column > list->indent && list->column + width > LINE_WIDTH) {
    text_printf(list->out, "\n%*s", (int)list->indent, "");
    list->column = list->indent;
  }
  text_printf(list->out, " %s%s", item, is_last ? "" : ",");
  list->column += width;
}

void text_add_names(Text *out, const char *label, const json_t *names) {
  size_t count = json_array_size(names);
  if (!count)
    return;
  text_add(out, label);
  WrappedList list = {out, .indent = 1 + strspn(label, " "), .column = strlen(label)};
  for (size_t i = 0; i < count; i++)
    wrapped_list_add(&list, json_string_value(json_array_get(names, i)), i + 1 == count);
  text_add_char(out, '\n');
}

void text_add_counts(Text *out, json_t *counts, size_t column) {
  WrappedList list = {out, column, column};
  size_t left = json_object_size(counts);
  const char *name;
  json_t *count;
  json_object_foreach(counts, name, count) {
    Numeral numeral = grouped((uint64_t)json_integer_value(count));
    wrapped_list_add(&list, arena_printf(out->arena, "%s %s", name, numeral.chars), !--left);
  }
  text_add_char(out, '\n');
}

void text_add_shell_word(Text *out, const char *word) {
  static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
                              "_-+./,:@";
  if (*word && !word[strspn(word, plain)]) {
    text_add(out, word);
    return;
  }
  text_add_char(out, '\'');
  for (; *word; word++) {
    if (*word == '\'')
      text_add(out, "'\\'");
    text_add_char(out, *word);
  }
  text_add_char(out, '\'');
}

const char *finding_command(Arena *arena, const json_t *finding, const char *database) {
  Text command = {.arena = arena};
  text_printf(&command, "passfuzz repro %lld --db ", row_int(finding, "id"));
  text_add_shell_word(&command, database);
  json_t *words = json_loads(row_text(finding, "target_options"), 0, NULL);
  for (size_t i = 0; i < json_array_size(words); i++) {
    const char *word = json_string_value(json_array_get(words, i));
    text_add_char(&command, ' ');
    text_add_shell_word(&command, word ? word : "");
  }
  json_decref(words);
  return printable(arena, text_string(&command));
}

static int add_dumped(const char *chars, size_t length, void *out) {
  text_add_chars(out, chars, length);
  return 0;
}

void text_add_json(Text *out, const json_t *value) {
  json_dump_callback(value, add_dumped, out, JSON_ENCODE_ANY | JSON_REAL_PRECISION(13));
}

void text_add_indented(Text *out, const char *lines, int indent) {
  while (*lines) {
    size_t length = strcspn(lines, "\n");
    text_printf(out, "%*s%.*s\n", length ? indent : 0, "", (int)length, lines);
    lines += length + (lines[length] != 0);
  }
}
