#include "harness/gen/models/pattern.h"

#include <stdlib.h>

static Word next_word(const char **at) {
  *at += strspn(*at, " ");
  Word word = {*at, **at == '(' || **at == ')' ? 1 : strcspn(*at, " )")};
  *at += word.length;
  return word;
}

static bool closes(const char **at) {
  bool is_end = **at == ')';
  *at += is_end;
  return is_end;
}

ValueId *pattern_letter(Letters *letters, char letter) {
  static const char names[] = "wxyzjk";
  ValueId *places[] = {&letters->w, &letters->x, &letters->y,
                       &letters->z, &letters->j, &letters->k};
  const char *name = strchr(names, letter);
  return name ? places[name - names] : NULL;
}

static ValueId *letter_named(Letters *letters, Word word) {
  return word.length == 1 ? pattern_letter(letters, *word.chars) : NULL;
}

static uint64_t cell_of(Elem elem, double number) {
  return elem_is_float(elem) ? cell_from_double(elem, number)
                             : cell_from_int(elem, (int64_t)number);
}

static bool matches_leaf(const Module *m, Word word, ValueId value, Letters *letters) {
  const Type *type = value_type(m, value);
  const Op *constant = type->kind == TYPE_SCALAR ? value_op_if(m, value, OP_CONST) : NULL;
  ValueId *letter = letter_named(letters, word);
  if (!letter)
    return constant && constant->attrs.cell == cell_of(type->elem, strtod(word.chars, NULL));
  bool is_constant = letter == &letters->j || letter == &letters->k;
  if (is_constant ? !constant : type->kind != TYPE_TENSOR)
    return false;
  *letter = *letter ? *letter : value;
  return is_constant ? ir_op(m, value_op(m, *letter))->attrs.cell == constant->attrs.cell
                     : *letter == value;
}

static bool matches(const Module *m, const char **at, ValueId value, PatternMatch *match) {
  Word word = next_word(at);
  if (*word.chars != '(')
    return matches_leaf(m, word, value, &match->at);
  const Op *op = ir_op(m, value_op(m, value));
  if (!value_op(m, value) || !word_is(next_word(at), op_table[op->kind].name) ||
      value_type(m, value)->kind != TYPE_TENSOR ||
      (match->op_count && (value_use_count(m, value) > 1 || op->parent != match->ops[0]->parent)))
    return false;
  match->ops[match->op_count++] = op;
  static const char rest[] = " ...";
  for (uint32_t i = 0;; i++) {
    bool takes_rest = strncmp(*at, rest, strlen(rest)) == 0;
    *at += takes_rest ? strlen(rest) : 0;
    if (closes(at))
      return takes_rest || i == op->operand_count;
    if (i == op->operand_count || !matches(m, at, op->operands[i], match))
      return false;
  }
}

bool pattern_match(const Module *m, const char *pattern, ValueId value, PatternMatch *match) {
  *match = (PatternMatch){0};
  return matches(m, &pattern, value, match);
}

static ValueId make(const char **at, Letters *letters, const PatternMaker *maker) {
  Word word = next_word(at);
  if (*word.chars != '(') {
    const ValueId *letter = letter_named(letters, word);
    return letter ? *letter : maker->number(maker->context, strtod(word.chars, NULL));
  }
  OpKind kind = op_kind_named(next_word(at));
  ValueId operands[FIXED_OPERANDS];
  uint32_t count = 0;
  while (!closes(at) && count < FIXED_OPERANDS)
    operands[count++] = make(at, letters, maker);
  return maker->op(maker->context, kind, operands, count);
}

ValueId pattern_make(const char *pattern, Letters letters, const PatternMaker *maker) {
  return make(&pattern, &letters, maker);
}
