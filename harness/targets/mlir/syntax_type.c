// Types, and the attributes of an op.
#include "harness/targets/mlir/syntax.h"

#include "harness/targets/mlir_text.h"

#include <ctype.h>
#include <stdlib.h>

static const char *skip_string(const char *at) {
  for (at++; *at && *at != '"'; at++)
    at += at[0] == '\\' && at[1];
  return *at ? at : at - 1;
}

// The > of "->" and the < and > of ">=" and "<=" are no brackets.
static const char *skip_until(const char *at, bool space_ends) {
  enum { PLAIN, OPENS, CLOSES, QUOTE, COMMA, SPACE, END };
  static const uint8_t classes[256] = {
      ['('] = OPENS,  ['['] = OPENS,  ['{'] = OPENS,  ['<'] = OPENS, [')'] = CLOSES,
      [']'] = CLOSES, ['}'] = CLOSES, ['>'] = CLOSES, ['"'] = QUOTE, [','] = COMMA,
      [' '] = SPACE,  ['\n'] = END,   [0] = END};
  for (uint32_t depth = 0;; at++) {
    uint8_t class = classes[(uint8_t)*at];
    if (LIKELY(class == PLAIN))
      continue;
    if (class == QUOTE)
      at = skip_string(at);
    else if ((*at == '>' && at[-1] == '-') || ((*at == '>' || *at == '<') && at[1] == '='))
      continue;
    else if (class == OPENS)
      depth++;
    else if (class == END || (!depth && (class != SPACE || space_ends)))
      return at;
    else if (class == CLOSES)
      depth--;
  }
}

const char *mlir_skip_item(const char *at) {
  return skip_until(at, false);
}

static Word find_entry(Word dictionary, const char *name) {
  size_t length = strlen(name);
  for (size_t at = 0; at < dictionary.length;) {
    const char *entry = dictionary.chars + at, *end = mlir_skip_item(entry);
    if (strncmp(entry, name, length) == 0 && (entry + length == end || entry[length] == ' ')) {
      const char *value = entry + length == end ? end : entry + length + strlen(" = ");
      return (Word){value, value < end ? (size_t)(end - value) : 0};
    }
    at = (size_t)(end - dictionary.chars) + strlen(", ");
  }
  return (Word){0};
}

Word mlir_attribute(const MlirOp *op, const char *name) {
  Word value = find_entry(op->properties, name);
  return value.chars ? value : find_entry(op->attributes, name);
}

Word mlir_symbol_attribute(const MlirOp *op, const char *name) {
  Word word = mlir_attribute(op, name);
  if (!word.length)
    return (Word){"", 0};
  if (word.chars[0] == '@')
    word = (Word){word.chars + 1, word.length - 1};
  return word.length >= 2 && word.chars[0] == '"' ? (Word){word.chars + 1, word.length - 2} : word;
}

static bool accept(const char **at, const char *text) {
  if (!mlir_starts_with(*at, text))
    return false;
  *at += strlen(text);
  return true;
}

static int64_t parse_extent(const char **at) {
  return accept(at, "?") ? MLIR_DYNAMIC : strtoll(*at, (char **)at, 10);
}

static bool parse_elem(const char **at, MlirType *type) {
  Word word = {*at, strcspn(*at, ",>) \n")};
  *at += word.length;
  type->is_index = word_is(word, "index");
  for (Elem elem = ELEM_BOOL; elem < ELEM_END; elem++)
    if (word_is(word, mlir_text_elem(elem)) || (type->is_index && elem == ELEM_I64))
      type->elem = elem;
  return type->elem != ELEM_NONE;
}

static bool parse_type(const char *at, MlirType *type) {
  type->kind = accept(&at, "tensor<")   ? TYPE_TENSOR
               : accept(&at, "memref<") ? TYPE_BUFFER
                                        : TYPE_SCALAR;
  if (type->kind == TYPE_SCALAR)
    return parse_elem(&at, type);
  for (uint64_t cells = 1; isdigit((unsigned char)*at) || *at == '?';) {
    int64_t size = parse_extent(&at);
    cells *= size == MLIR_DYNAMIC ? 1 : min_u64(size, MAX_ARRAY_CELLS + 1);
    if (type->rank == MAX_RANK || (!cells && type->kind == TYPE_TENSOR) ||
        cells > MAX_ARRAY_CELLS || !accept(&at, "x"))
      return false;
    type->dims[type->rank++] = size;
  }
  if (!parse_elem(&at, type))
    return false;
  if (accept(&at, ", strided<[")) {
    type->layout.strided = true;
    for (uint32_t axis = 0; axis < type->rank; axis++) {
      accept(&at, ", ");
      type->layout.strides[axis] = parse_extent(&at);
    }
    if (accept(&at, "], offset: "))
      type->layout.offset = parse_extent(&at);
    else
      accept(&at, "]");
    accept(&at, ">");
  }
  return *at == '>';
}

MlirType *mlir_type(MlirSyntax *syntax, Word text) {
  for (uint64_t key = hash_bytes(text.chars, text.length);; key++) {
    uint64_t *slot = map_slot(syntax->arena, &syntax->types_by_text, key);
    MlirType *type = (MlirType *)(uintptr_t)*slot;
    if (type && type->text.length == text.length &&
        memcmp(type->text.chars, text.chars, text.length) == 0)
      return type;
    if (type)
      continue;
    type = ARENA_ZEROED(syntax->arena, MlirType, 1);
    *slot = (uintptr_t)type;
    type->text = text;
    type->known = parse_type(text.chars, type);
    VEC_PUSH(syntax->arena, &syntax->types, type);
    return type;
  }
}

const char *mlir_parse_types(MlirSyntax *syntax, const char *at, MlirTypes *types) {
  bool listed = accept(&at, "(");
  if (listed && accept(&at, ")"))
    return at;
  do {
    const char *end = skip_until(at, !listed);
    VEC_PUSH(syntax->arena, types, mlir_type(syntax, (Word){at, (size_t)(end - at)}));
    at = end;
  } while (listed && accept(&at, ", "));
  return at + (listed && *at == ')');
}

void mlir_function_types(MlirSyntax *syntax, const MlirOp *func, MlirTypes *params,
                         MlirTypes *results) {
  const char *at = mlir_attribute(func, "function_type").chars;
  *params = *results = (MlirTypes){0};
  at = at ? mlir_parse_types(syntax, at, params) : "";
  if (accept(&at, " -> "))
    mlir_parse_types(syntax, at, results);
}
