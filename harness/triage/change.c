// Both languages print one op on a line, indent regions, and start the names of values with `%`. So
// this works on text, and needs no reader for a user's dialect. Each line gets a hash of what it
// computes, in which a value stands for the line that defines it; names and order do not count.
#include "harness/triage/change.h"

#include "src/support/map.h"
#include "src/support/text.h"
#include "src/support/vec.h"

#include <ctype.h>

#define CHANGES "changes "

typedef struct Line {
  const char *op;
  uint64_t hash;
  size_t indent;
  bool has_region;
} Line;

typedef VEC(Line) Lines;

typedef struct Definition {
  uint64_t name, hash;
  size_t least_indent; // of the lines that may use it
} Definition;

typedef VEC(Definition) Scope;

static size_t name_length(const char *at) {
  size_t length = 0;
  while (isalnum((unsigned char)at[length]) || at[length] == '_' || at[length] == '.')
    length++;
  return length;
}

static bool is_named(const Line *line, const char *ours, const char *mlirs) {
  return strcmp(line->op, ours) == 0 || strcmp(line->op, mlirs) == 0;
}

static bool is_function(const Line *line) {
  return is_named(line, "func", "func.func") || is_named(line, "opaque", "module");
}

static const Definition *look_up(const Scope *scope, uint64_t name) {
  for (uint32_t i = scope->count; i-- > 0;)
    if (scope->at[i].name == name)
      return &scope->at[i];
  return NULL;
}

// A name that is not in scope is one that the line defines: a result, or a region's parameter.
static Line read_line(Arena *arena, Scope *scope, const char *at, const char *end) {
  Line line = {.indent = strspn(at, " "), .has_region = end > at && end[-1] == '{'};
  at += line.indent;
  while (scope->count && VEC_LAST(scope).least_indent > line.indent)
    scope->count--;
  const char *equals = *at == '%' ? memmem(at, (size_t)(end - at), " = ", 3) : NULL;
  const char *op = equals ? equals + 3 : at;
  op += *op == '"';
  line.op = arena_string(arena, op, name_length(op));
  uint32_t first_new = scope->count;
  while (at < end) {
    if (*at != '%') {
      line.hash = hash_add(line.hash, (unsigned char)*at++);
      continue;
    }
    size_t length = name_length(++at);
    uint64_t name = hash_bytes(at, length);
    const Definition *used = at < op ? NULL : look_up(scope, name);
    line.hash = hash_add(line.hash, used ? used->hash : 0);
    if (!used)
      VEC_PUSH(arena, scope, (Definition){name, 0, line.indent + (at > op)});
    at += length;
  }
  // A new signature does not make each user of a parameter a changed op.
  for (uint32_t i = first_new; i < scope->count; i++)
    scope->at[i].hash = hash_add(is_function(&line) ? 1 : line.hash, i - first_new + 1);
  return line;
}

// Constants and signatures change along with other ops, and so tell no bugs apart.
static Lines read_ops(Arena *arena, const char *text) {
  Lines lines = {0};
  Scope scope = {0};
  for (const char *end; *text; text = end + (*end != 0)) {
    end = strchrnul(text, '\n');
    Line line = read_line(arena, &scope, text, end);
    if (!is_named(&line, "case", "default")) {
      if (*line.op && !is_function(&line) && !is_named(&line, "const", "arith.constant"))
        VEC_PUSH(arena, &lines, line);
    } else if (lines.count && VEC_LAST(&lines).indent == line.indent) {
      VEC_LAST(&lines).has_region = true; // a switch opens its regions on lines of their own
    }
  }
  return lines;
}

// Of the ops that `others` lacks, the first that has a region, since the ops around a loop vary
// more than it does. Else the first: those after it may differ only through their operands.
static const Line *leading_loss(Arena *arena, const Lines *lines, const Lines *others) {
  Map counts = {0};
  for (uint32_t i = 0; i < others->count; i++)
    ++*map_slot(arena, &counts, others->at[i].hash);
  const Line *leading = NULL;
  for (const Line *line = lines->at; line != VEC_END(lines); line++) {
    uint64_t *count = map_slot(arena, &counts, line->hash);
    if (*count)
      --*count;
    else if (!leading || (line->has_region && !leading->has_region))
      leading = line;
  }
  return leading;
}

const char *change_between(Arena *arena, const char *before, const char *after) {
  Lines old = read_ops(arena, before), new = read_ops(arena, after);
  const Line *line = leading_loss(arena, &old, &new);
  if (line)
    return arena_printf(arena, CHANGES "%s", line->op);
  if ((line = leading_loss(arena, &new, &old)))
    return arena_printf(arena, "adds %s", line->op);
  for (uint32_t i = 0; i < old.count; i++)
    if (old.at[i].hash != new.at[i].hash || old.at[i].indent != new.at[i].indent)
      return "moves an op";
  return "";
}

const char *change_lost_op(const char *change) {
  return strncmp(change, CHANGES, strlen(CHANGES)) == 0 ? change + strlen(CHANGES) : NULL;
}
