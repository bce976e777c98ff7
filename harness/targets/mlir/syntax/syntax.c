// Ops, regions and blocks.
#include "harness/targets/mlir/syntax/syntax.h"

#include <ctype.h>
#include <stdlib.h>

// Each region of ours may become a few of MLIR's.
enum { MOST_DEPTH = 2 * MAX_NESTING, MOST_RESULTS = 1 << 20 };

typedef struct Parser {
  MlirSyntax *syntax;
  Arena *arena;
  const char *at;
  Map values;
  uint32_t depth, undefined_count;
  bool is_in_function;
  Diag *diag;
  jmp_buf escape;
} Parser;

static _Noreturn void fail(Parser *p, const char *expected) {
  diag_fail(p->diag, "expected %s in MLIR's generic form, at `%.*s`", expected,
            (int)min_u64(strcspn(p->at, "\n"), 80), p->at);
  longjmp(p->escape, 1);
}

static char peek(Parser *p) {
  const char *at = p->at;
  for (;; at += strcspn(at, "\n")) {
    while (*at == ' ' || *at == '\n')
      at++;
    if (LIKELY(at[0] != '/' || at[1] != '/'))
      break;
  }
  p->at = at;
  return *at;
}

static bool accept(Parser *p, char c) {
  if (peek(p) != c)
    return false;
  p->at++;
  return true;
}

static void expect(Parser *p, char c) {
  if (!accept(p, c))
    fail(p, (const char[]){'\'', c, '\'', 0});
}

static uint64_t parse_number(Parser *p) {
  if (!isdigit((unsigned char)*p->at))
    fail(p, "a number");
  uint64_t number = 0;
  while (isdigit((unsigned char)*p->at))
    number = number * 10 + (uint64_t)(*p->at++ - '0');
  return number;
}

// The key of %12 or %arg3. The values of a group follow it.
static uint64_t parse_value_name(Parser *p) {
  expect(p, '%');
  bool is_argument = *p->at == 'a' && mlir_starts_with(p->at, "arg");
  p->at += is_argument ? 3 : 0;
  return (parse_number(p) * 2 + is_argument) * MOST_RESULTS;
}

// A use may come before its definition, and a name is free again once its region has ended.
static MlirValue *value_for(Parser *p, uint64_t key) {
  uint64_t *slot = map_slot(p->arena, &p->values, key);
  MlirValue *value = (MlirValue *)(uintptr_t)*slot;
  if (!value || (value->block && value->block->region->closed)) {
    value = ARENA_ZEROED(p->arena, MlirValue, 1);
    *slot = (uintptr_t)value;
    p->undefined_count++;
  }
  return value;
}

static MlirValue *define(Parser *p, uint64_t key, MlirBlock *block, MlirType *type) {
  MlirValue *value = value_for(p, key);
  if (value->block) { // the inside of an isolated op may reuse a name
    *map_slot(p->arena, &p->values, key) = 0;
    value = value_for(p, key);
  }
  p->undefined_count--;
  value->block = block;
  value->type = type;
  return value;
}

// What lies between the opening bracket just read and the one that closes it.
static Word parse_bracketed(Parser *p, char closer) {
  const char *start = p->at;
  while (*(p->at = mlir_skip_item(p->at)) == ',')
    p->at++;
  Word inside = {start, (size_t)(p->at - start)};
  expect(p, closer);
  return inside;
}

static uint32_t parse_location(Parser *p) {
  if (*p->at != ' ' || !mlir_starts_with(p->at, " loc("))
    return 0;
  p->at += strlen(" loc(");
  Word location = parse_bracketed(p, ')');
  const char *line = memmem(location.chars, location.length, "\":", 2);
  return line ? (uint32_t)strtoul(line + 2, NULL, 10) : 0;
}

static uint32_t parse_block_name(Parser *p) {
  expect(p, '^');
  expect(p, 'b');
  expect(p, 'b');
  return (uint32_t)parse_number(p);
}

static void parse_block_header(Parser *p, MlirBlock *block) {
  if (parse_block_name(p) != block->region->blocks.count - 1)
    fail(p, "blocks in order");
  if (accept(p, '(')) {
    do {
      uint64_t key = parse_value_name(p);
      expect(p, ':');
      peek(p);
      const char *end = mlir_skip_item(p->at);
      const char *location = memmem(p->at, (size_t)(end - p->at), " loc(", 5);
      Word type = {p->at, (size_t)((location ? location : end) - p->at)};
      VEC_PUSH(p->arena, &block->arguments, define(p, key, block, mlir_type(p->syntax, type)));
      p->at = end;
    } while (accept(p, ','));
    expect(p, ')');
  }
  expect(p, ':');
}

static MlirOp *parse_op(Parser *p, MlirBlock *block);

static MlirRegion *parse_region(Parser *p) {
  if (++p->depth > MOST_DEPTH)
    fail(p, "less nesting");
  MlirRegion *region = ARENA_ZEROED(p->arena, MlirRegion, 1);
  expect(p, '{');
  while (!accept(p, '}')) {
    MlirBlock *block = ARENA_ZEROED(p->arena, MlirBlock, 1);
    block->region = region;
    block->index = region->blocks.count;
    VEC_PUSH(p->arena, &region->blocks, block);
    if (*p->at == '^')
      parse_block_header(p, block);
    for (MlirOp **link = &block->first; peek(p) != '}' && *p->at != '^'; link = &(*link)->next)
      *link = block->last = parse_op(p, block);
  }
  region->closed = true;
  p->depth--;
  return region;
}

static void parse_operands(Parser *p, MlirOp *op) {
  expect(p, '(');
  while (!accept(p, ')')) {
    accept(p, ',');
    uint64_t key = parse_value_name(p);
    key += accept(p, '#') ? parse_number(p) : 0;
    VEC_PUSH(p->arena, &op->operands, value_for(p, key));
    VEC_LAST(&op->operands)->use_count++;
  }
  if (accept(p, '[')) {
    do
      VEC_PUSH(p->arena, &op->successors, parse_block_name(p));
    while (accept(p, ','));
    expect(p, ']');
  }
}

static void list_symbols(Arena *arena, MlirOp *module) {
  MlirSymbols *symbols = module->symbols = ARENA_ZEROED(arena, MlirSymbols, 1);
  uint32_t count = 0;
  for (MlirOp *op = (MlirOp *)mlir_first_op_in(module); op; op = op->next) {
    op->index = count++;
    Word name = mlir_symbol_attribute(op, "sym_name");
    if (name.length)
      *map_slot(arena, &symbols->by_name, mlir_name_key(name)) = (uintptr_t)op;
    if (!mlir_is_function_with_body(op))
      VEC_PUSH(arena, &symbols->others, op);
  }
  symbols->has_byte_views = count && mlir_word_contains(module->text, "\"memref.view\"");
}

static void parse_regions(Parser *p, MlirOp *op) {
  bool was_in_function = p->is_in_function;
  p->is_in_function = was_in_function || mlir_is_function(op);
  do
    VEC_PUSH(p->arena, &op->regions, parse_region(p));
  while (accept(p, ','));
  expect(p, ')');
  p->is_in_function = was_in_function;
}

static MlirOp *parse_op(Parser *p, MlirBlock *block) {
  MlirOp *op = ARENA_ZEROED(p->arena, MlirOp, 1);
  uint64_t results = 0;
  bool has_results = peek(p) == '%';
  op->text.chars = p->at;
  if (has_results) {
    results = parse_value_name(p);
    if (accept(p, ':'))
      parse_number(p);
    expect(p, '=');
  }
  expect(p, '"');
  op->name = (Word){p->at, (size_t)(strchrnul(p->at, '"') - p->at)};
  p->at += op->name.length;
  expect(p, '"');
  parse_operands(p, op);
  if (accept(p, '<')) {
    expect(p, '{');
    op->properties = parse_bracketed(p, '}');
    expect(p, '>');
  }
  if (accept(p, '('))
    parse_regions(p, op);
  if (accept(p, '{'))
    op->attributes = parse_bracketed(p, '}');
  expect(p, ':');
  expect(p, '(');
  parse_bracketed(p, ')');
  expect(p, '-');
  expect(p, '>');
  peek(p);
  MlirTypes types = {0};
  p->at = mlir_parse_types(p->syntax, p->at, &types);
  if ((types.count && (!has_results || !block)) || types.count > MOST_RESULTS)
    fail(p, "a name for each result");
  for (uint32_t i = 0; i < types.count; i++) {
    VEC_PUSH(p->arena, &op->results, define(p, results + i, block, types.at[i]));
    op->results.at[i]->op = op;
  }
  op->line = parse_location(p);
  op->text.length = (size_t)(p->at - op->text.chars);
  if (!p->is_in_function && !mlir_is_function(op))
    list_symbols(p->arena, op);
  return op;
}

bool mlir_parse(Arena *arena, const char *text, MlirSyntax *syntax, Diag *diag) {
  *syntax = (MlirSyntax){.arena = arena};
  Parser p = {.syntax = syntax, .arena = arena, .at = text, .diag = diag};
  if (setjmp(p.escape))
    return false;
  map_reserve(arena, &p.values, 256);
  syntax->root = parse_op(&p, NULL);
  if (p.undefined_count)
    fail(&p, "a definition of each value");
  return true;
}
