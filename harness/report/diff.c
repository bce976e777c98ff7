#include "harness/report/diff.h"

#include "harness/store/findings.h"
#include "harness/targets/targets.h"
#include "src/support/map.h"
#include "src/support/vec.h"

#include <ctype.h>

enum {
  CONTEXT_LINES = 12,
  // Past this many pairs of lines, the changed part is shown as removed and added whole.
  MOST_PAIRS = 16 << 20,
};

typedef struct Line {
  const char *chars;
  size_t length;
  uint64_t hash;
  char mark;
} Line;

typedef VEC(Line) LineVec;

static LineVec split_lines(Arena *arena, const char *text) {
  LineVec lines = {0};
  while (*text) {
    size_t length = strcspn(text, "\n");
    VEC_PUSH(arena, &lines, (Line){text, length, hash_bytes(text, length), ' '});
    text += length + (text[length] != 0);
  }
  return lines;
}

static void add_marked(Arena *arena, LineVec *merged, Line line, char mark) {
  line.mark = mark;
  VEC_PUSH(arena, merged, line);
}

// Merges two stretches along their longest common subsequence.
static void merge_lines(Arena *arena, LineVec *merged, const Line *a, size_t a_count, const Line *b,
                        size_t b_count) {
  size_t width = b_count + 1, i = 0, j = 0;
  if ((a_count + 1) * width <= MOST_PAIRS) {
    // common[i][j] is the length of that subsequence for a[i...] and b[j...].
    uint16_t *common = ARENA_ZEROED(arena, uint16_t, (a_count + 1) * width);
    for (size_t row = a_count; row--;)
      for (size_t column = b_count; column--;) {
        uint16_t *cell = &common[row * width + column];
        *cell = a[row].hash == b[column].hash ? cell[width + 1] + 1
                                              : (uint16_t)max_u64(cell[width], cell[1]);
      }
    while (i < a_count && j < b_count) {
      if (a[i].hash == b[j].hash) {
        add_marked(arena, merged, a[i++], ' ');
        j++;
      } else if (common[(i + 1) * width + j] >= common[i * width + j + 1]) {
        add_marked(arena, merged, a[i++], '-');
      } else {
        add_marked(arena, merged, b[j++], '+');
      }
    }
  }
  while (i < a_count)
    add_marked(arena, merged, a[i++], '-');
  while (j < b_count)
    add_marked(arena, merged, b[j++], '+');
}

static void print_lines(Text *out, const LineVec *lines) {
  for (uint32_t i = 0, unchanged = 0; i < lines->count; i++) {
    unchanged = lines->at[i].mark == ' ' ? unchanged + 1 : 0;
    if (unchanged == CONTEXT_LINES + 1) {
      uint32_t end = i;
      while (end < lines->count && lines->at[end].mark == ' ')
        end++;
      if (end - i > 2 * CONTEXT_LINES) {
        text_printf(out, "@ %u lines that did not change\n", end - i - CONTEXT_LINES);
        i = end - CONTEXT_LINES;
      }
    }
    text_add_char(out, lines->at[i].mark);
    text_add_chars(out, lines->at[i].chars, lines->at[i].length);
    text_add_char(out, '\n');
  }
}

void diff_lines(Text *out, const char *before, const char *after) {
  Arena *arena = out->arena;
  LineVec a = split_lines(arena, before), b = split_lines(arena, after), merged = {0};
  uint32_t shorter = (uint32_t)min_u64(a.count, b.count), head = 0, tail = 0;
  while (head < shorter && a.at[head].hash == b.at[head].hash)
    add_marked(arena, &merged, a.at[head++], ' ');
  while (head + tail < shorter && a.at[a.count - 1 - tail].hash == b.at[b.count - 1 - tail].hash)
    tail++;
  merge_lines(arena, &merged, a.count ? a.at + head : NULL, a.count - head - tail,
              b.count ? b.at + head : NULL, b.count - head - tail);
  for (uint32_t i = a.count - tail; i < a.count; i++)
    add_marked(arena, &merged, a.at[i], ' ');
  print_lines(out, &merged);
}

// A printed case has its program after the first empty line.
static const char *program_of(const char *case_text) {
  const char *gap = strstr(case_text, "\n\n");
  return gap ? gap + 2 : case_text;
}

const char *finding_diff(Arena *arena, const json_t *finding) {
  const char *after = row_text(finding, "transformed");
  // An analysis changes nothing.
  if (!*after || failure_kind_named(row_text(finding, "kind")) == FAILURE_UNSOUND_ANALYSIS)
    return NULL;
  Text diff = {.arena = arena};
  const char *before = row_text(finding, "untransformed");
  if (!*before && !strcmp(row_text(finding, "target"), target_builtin.name))
    before = program_of(finding_case_text(finding));
  diff_lines(&diff, before, after);
  return text_string(&diff);
}

static bool is_in_word(char c) {
  return isalnum((unsigned char)c) || c == '.' || c == '-' || (c & 0x80);
}

size_t diff_first_offset(const char *a, const char *b) {
  size_t at = 0;
  while (a[at] && a[at] == b[at])
    at++;
  if (is_in_word(a[at]) || is_in_word(b[at]))
    while (at && is_in_word(a[at - 1]))
      at--;
  return at;
}
