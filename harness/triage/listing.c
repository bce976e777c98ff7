#include "harness/triage/listing.h"

#include "src/support/map.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct Definition {
  uint64_t name;
  uint64_t hash;
  Operand value;
  size_t least_indent; // of the lines that may use it
} Definition;

typedef struct OpenOp {
  uint32_t line;
  size_t indent;
} OpenOp;

typedef struct Lister {
  Arena *arena;
  Listing lines;
  VEC(Definition) scope;
  Map places;       // of names in the scope, from 1; an entry may be stale
  VEC(OpenOp) open; // the last op, and those around it
} Lister;

static size_t name_length(const char *at) {
  size_t length = 0;
  while (isalnum((unsigned char)at[length]) || at[length] == '_' || at[length] == '.')
    length++;
  return length;
}

static bool is_named(const Line *line, const char *ours, const char *mlirs) {
  return strcmp(line->op, ours) == 0 || strcmp(line->op, mlirs) == 0;
}

bool line_is_function(const Line *line) {
  return is_named(line, "func", "func.func") || is_named(line, "opaque", "module");
}

bool line_is_constant(const Line *line) {
  return is_named(line, "const", "arith.constant");
}

// Such a line goes on with the op before it.
static bool opens_further_region(const Line *line) {
  return !*line->op || is_named(line, "case", "default") || is_named(line, "block", "do");
}

static const Definition *look_up(const Lister *l, uint64_t name) {
  uint64_t place = map_get(&l->places, name);
  return place && place <= l->scope.count && l->scope.at[place - 1].name == name
             ? &l->scope.at[place - 1]
             : NULL;
}

// A name that is not in scope is one that the line defines: a result, or a region's parameter.
static void read_values(Lister *l, Line *line, uint32_t owner, size_t indent, Word text,
                        const char *op) {
  uint32_t first_new = l->scope.count;
  for (const char *at = text.chars; at < text.chars + text.length;) {
    if (*at != '%') {
      line->hash = hash_add(line->hash, (unsigned char)*at++);
      continue;
    }
    size_t length = name_length(++at);
    uint64_t name = hash_bytes(at, length);
    const Definition *used = at < op ? NULL : look_up(l, name);
    line->hash = hash_add(line->hash, used ? used->hash : 0);
    if (used) {
      Operand operand = used->value;
      operand.identity =
          hash_add(operand.identity, at[length] == '#' ? strtoul(at + length + 1, NULL, 10) : 0);
      VEC_PUSH(l->arena, &line->operands, operand);
    } else {
      Operand value = {owner, at > op,
                       l->scope.count == first_new || !VEC_LAST(&l->scope).value.is_parameter,
                       .identity = (uintptr_t)at};
      VEC_PUSH(l->arena, &l->scope, (Definition){name, 0, value, indent + (at > op)});
      *map_slot(l->arena, &l->places, name) = l->scope.count;
      bool is_group = at[length] == ':' && isdigit((unsigned char)at[length + 1]);
      line->result_count += at > op ? 0 : is_group ? (uint32_t)atoi(at + length + 1) : 1;
    }
    at += length;
  }
  // A new signature does not make each user of a parameter a changed op.
  for (uint32_t i = first_new; i < l->scope.count; i++) {
    l->scope.at[i].hash = hash_add(line_is_function(line) ? 1 : line->hash, i - first_new + 1);
    l->scope.at[i].value.is_last = i + 1 == l->scope.count;
  }
}

static void read_line(Lister *l, const char *at, const char *end) {
  size_t indent = strspn(at, " ");
  at += indent;
  if (at == end)
    return;
  // The values of one block may be used in the next.
  while (l->scope.count && VEC_LAST(&l->scope).least_indent > indent && *at != '^')
    l->scope.count--;
  const char *equals = *at == '%' ? memmem(at, (size_t)(end - at), " = ", 3) : NULL;
  const char *op = equals ? equals + 3 : at;
  op += *op == '"';
  size_t length = name_length(op);
  Line line = {arena_string(l->arena, op, length),
               {op + length, (size_t)(end - op) - length},
               .has_region = end[-1] == '{'};
  bool goes_on = opens_further_region(&line);
  while (l->open.count && VEC_LAST(&l->open).indent >= indent + goes_on)
    l->open.count--;
  line.parent = l->open.count ? VEC_LAST(&l->open).line : NO_LINE;
  line.depth = l->open.count;
  if (goes_on && line.parent == NO_LINE)
    return;
  read_values(l, &line, goes_on ? line.parent : l->lines.count, indent,
              (Word){at, (size_t)(end - at)}, op);
  if (goes_on) {
    l->lines.at[line.parent].has_region |= line.has_region;
    return;
  }
  VEC_PUSH(l->arena, &l->open, (OpenOp){l->lines.count, indent});
  VEC_PUSH(l->arena, &l->lines, line);
}

Listing listing_read(Arena *arena, const char *text) {
  Lister l = {.arena = arena};
  for (const char *end; *text; text = end + (*end != 0)) {
    end = strchrnul(text, '\n');
    read_line(&l, text, end);
  }
  return l.lines;
}
