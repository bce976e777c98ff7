#include "harness/triage/traits.h"

#include "harness/triage/change.h"

#include <ctype.h>

enum { MOST_LEVELS = 16 }; // so that deep nests take linear time

void traits_add(Traits *traits, const char *format, ...) {
  Text *lines = &traits->lines;
  size_t start = lines->length;
  va_list arguments;
  va_start(arguments, format);
  text_vprintf(lines, format, arguments);
  va_end(arguments);
  text_add_char(lines, '\n');
  uint64_t hash = hash_bytes(lines->chars + start, lines->length - start);
  if ((*map_slot(lines->arena, &traits->seen, hash))++)
    lines->length = start;
}

static bool is_letter(char c) {
  return isalpha((unsigned char)c) || c == '_';
}

// As in `peel-front` and `combine=or`.
static size_t word_length(const char *at) {
  size_t length = 0;
  while (is_letter(at[length]) || isdigit((unsigned char)at[length]) ||
         (at[length] && strchr("-=.", at[length]) && is_letter(at[length + 1])))
    length++;
  return length;
}

static bool follows_array_type(const Line *line, const char *at) {
  static const char names[][sizeof "tensor"] = {"tensor", "buffer", "memref", "vector"};
  size_t length = sizeof *names - 1;
  for (size_t i = 0; i < COUNT_OF(names) && (size_t)(at - line->rest.chars) >= length; i++)
    if (memcmp(at - length, names[i], length) == 0)
      return true;
  return false;
}

// Types, attributes and keywords, without the names of values and functions, and with few numbers.
static void add_words(Traits *traits, const Line *line) {
  for (const char *at = line->rest.chars, *end = at + line->rest.length; at < end;) {
    size_t size_length = strspn(at, "0123456789?");
    if (size_length && at[size_length] == 'x' && strchr("<x", at[-1])) {
      if (*at == '?')
        traits_add(traits, "%s with a run-time size", line->op);
      else if (size_length == 1 && *at < '2')
        traits_add(traits, "%s with size %c", line->op, *at);
      at += size_length + 1;
    } else if (*at == '?') {
      traits_add(traits, "%s with a run-time layout", line->op);
      at++;
    } else if (*at == '<' && is_letter(at[1]) && follows_array_type(line, at)) {
      traits_add(traits, "%s with rank 0", line->op);
      at++;
    } else if (*at == '-' && isdigit((unsigned char)at[1]) && line_is_constant(line)) {
      traits_add(traits, "%s with a negative number", line->op);
      at++;
    } else if (strchr("%@^#", *at)) {
      at += 1 + word_length(at + 1);
    } else {
      size_t length = word_length(at);
      if (is_letter(*at))
        traits_add(traits, "%s with %.*s", line->op, (int)length, at);
      at += length ? length : 1;
    }
  }
}

static void add_source(Traits *traits, const Line *maker, Operand operand, const Line *user) {
  if (!operand.is_parameter) {
    traits_add(traits, "%s feeds %s", maker->op, user->op);
    return;
  }
  const char *place = operand.line == user->parent ? "" : " further in";
  traits_add(traits, "%s parameter of %s feeds %s%s", operand.is_first ? "first" : "later",
             maker->op, user->op, place);
  if (operand.is_last)
    traits_add(traits, "last parameter of %s feeds %s%s", maker->op, user->op, place);
}

typedef VEC(const Line *) Users;

static Users *users_in(Arena *arena, Map *users_of, const Operand *value) {
  uint64_t *slot = map_slot(arena, users_of, value->identity);
  *slot = *slot ? *slot : (uintptr_t)ARENA_ZEROED(arena, Users, 1);
  return (Users *)(uintptr_t)*slot;
}

// A value's users are the last line of each kind of op.
static void add_operands(Traits *traits, const Listing *lines, const Line *line, Map *users_of) {
  Arena *arena = traits->lines.arena;
  for (uint32_t i = 0; i < line->operands.count; i++) {
    Operand operand = line->operands.at[i];
    if (!operand.is_parameter || !line_is_function(&lines->at[operand.line]))
      add_source(traits, &lines->at[operand.line], operand, line);
    Users *users = users_in(arena, users_of, &operand);
    bool is_new = true;
    for (const Line **user = users->at; user != VEC_END(users); user++) {
      if (*user == line)
        traits_add(traits, "%s repeats an operand", line->op);
      else
        traits_add(traits, "%s reuses an operand of %s", line->op, (*user)->op);
      if (strcmp((*user)->op, line->op) == 0) {
        *user = line;
        is_new = false;
      }
    }
    if (is_new)
      VEC_PUSH(arena, users, line);
  }
}

// The operand that stands right before a bracket, as in `affine.load %0[%1]`; or NULL.
static const Operand *indexed_operand(const Line *line) {
  const char *bracket = memchr(line->rest.chars, '[', line->rest.length), *name = NULL;
  uint32_t place = 0;
  for (const char *at = line->rest.chars; bracket && at < bracket; at++) {
    place += *at == '%' && name;
    name = *at == '%' ? at : name;
  }
  return name && !memchr(name, ' ', (size_t)(bracket - name)) && place < line->operands.count
             ? &line->operands.at[place]
             : NULL;
}

static bool is_around(const Listing *lines, uint32_t outer, const Line *line) {
  uint32_t at = line->parent;
  for (uint32_t level = 0; at != outer && at != NO_LINE && level < MOST_LEVELS; level++)
    at = lines->at[at].parent;
  return at == outer;
}

// The dependences that a pass on loops has to respect.
static void add_accesses(Traits *traits, const Listing *lines, const Line *line, Map *users_of) {
  enum { MOST_EARLIER = 32 };
  const Operand *array = indexed_operand(line);
  if (!array)
    return;
  Users *users = users_in(traits->lines.arena, users_of, array);
  for (uint32_t i = users->count; i-- > 0 && users->count - i <= MOST_EARLIER;)
    traits_add(traits, "%s indexes the array of %s%s", line->op, users->at[i]->op,
               is_around(lines, users->at[i]->parent, line) ? "" : " in an earlier region");
  VEC_PUSH(traits->lines.arena, users, line);
}

static uint64_t name_hash(const Line *line) {
  return hash_bytes(line->op, strlen(line->op));
}

static uint64_t symbol_hash(const char *at) {
  return hash_bytes(at, 1 + word_length(at + 1));
}

// The case of a user's file has only what its function calls, so its run cannot tell this.
static void add_function(Traits *traits, const Line *line, const Map *mentions) {
  static const char hidden[] = " private @";
  size_t length = strlen(hidden);
  if (!line->has_region)
    traits_add(traits, "a function with no body");
  else if (strncmp(line->rest.chars, hidden, length) == 0 &&
           map_get(mentions, symbol_hash(line->rest.chars + length - 1)) == 1)
    traits_add(traits, TRAIT_DEAD_CODE);
}

void traits_add_program(Traits *traits, const char *text) {
  Arena *arena = traits->lines.arena;
  Listing lines = listing_read(arena, text);
  Map counts = {0}, users_of = {0}, accesses_of = {0}, mentions = {0};
  for (const char *at = text; (at = strchr(at, '@')); at++)
    ++*map_slot(arena, &mentions, symbol_hash(at));
  for (const Line *line = lines.at; line != VEC_END(&lines); line++) {
    bool is_again = (*map_slot(arena, &counts, name_hash(line)))++;
    traits_add(traits, "%s%s", is_again ? "several " : "", line->op);
    add_words(traits, line);
    add_operands(traits, &lines, line, &users_of);
    add_accesses(traits, &lines, line, &accesses_of);
    if (line_is_function(line))
      add_function(traits, line, &mentions);
    if (line->result_count > 1)
      traits_add(traits, "%s has several results", line->op);
    for (uint32_t outer = line->parent, level = 0; outer != NO_LINE && level < MOST_LEVELS;
         outer = lines.at[outer].parent, level++)
      if (!line_is_function(&lines.at[outer]))
        traits_add(traits, "%s in %s", line->op, lines.at[outer].op);
  }
}

static void add_surplus(Traits *traits, const Listing *lines, const Listing *other,
                        const char *verb) {
  Map counts = {0};
  for (const Line *line = other->at; line != VEC_END(other); line++)
    ++*map_slot(traits->lines.arena, &counts, name_hash(line));
  for (const Line *line = lines->at; line != VEC_END(lines); line++) {
    uint64_t *count = map_slot(traits->lines.arena, &counts, name_hash(line));
    if (*count)
      --*count;
    else
      traits_add(traits, TRAIT_OF_OUTPUT "%s %s", verb, line->op);
  }
}

void traits_add_change(Traits *traits, const char *before, const char *after) {
  Arena *arena = traits->lines.arena;
  Listing old = listing_read(arena, before), new = listing_read(arena, after);
  add_surplus(traits, &old, &new, "drops");
  add_surplus(traits, &new, &old, "adds");
  const bool *starts = change_starts(arena, &old, &new);
  for (uint32_t i = 0; i < old.count; i++)
    if (starts[i])
      traits_add(traits, TRAIT_OF_OUTPUT "changes %s", old.at[i].op);
}
