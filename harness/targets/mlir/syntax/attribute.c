// The attributes of an op, and the skipping of their text.
#include "harness/targets/mlir/syntax/syntax.h"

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

const char *mlir_skip_type(const char *at) {
  return skip_until(at, true);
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
