// Parsing functions, regions and ops.
#include "src/ir/datum_text.h"
#include "src/ir/parser.h"
#include "src/ir/print.h"

static uint32_t new_binding(Parser *p, Word word) {
  VEC_PUSH(p->scratch, &p->bindings, (Binding){.word = word});
  return p->bindings.count;
}

// The place for a name such as the printer gives, which needs no hashing; NULL for any other.
static uint32_t *numbered_place(Parser *p, Word word) {
  enum { MOST_DIGITS = 7 };
  uint32_t number = 0;
  for (size_t i = 0; i < word.length; i++) {
    uint32_t digit = (uint32_t)(word.chars[i] - '0');
    if (digit > 9 || i == MOST_DIGITS || (i && !number))
      return NULL;
    number = number * 10 + digit;
  }
  // So the table grows no faster than the text.
  if (number > p->s.source->length)
    return NULL;
  while (p->binding_by_number.count <= number)
    VEC_PUSH(p->scratch, &p->binding_by_number, 0);
  return &p->binding_by_number.at[number];
}

// Reads "%name", and gives the index of its binding.
static uint32_t parse_name(Parser *p) {
  if (!scan_accept(&p->s, '%'))
    scan_fail_expected(&p->s, "a value such as %x");
  const char *start = p->s.at;
  Word word = scan_word(&p->s);
  if (!word.length || word.chars != start)
    scan_fail(&p->s, start, "expected a name of letters, digits, '_' and '.' after '%%'");
  uint32_t *place = numbered_place(p, word);
  if (place)
    return (*place ? *place : (*place = new_binding(p, word))) - 1;
  for (uint64_t key = hash_bytes(word.chars, word.length);; key++) {
    uint64_t *slot = map_slot(p->scratch, &p->binding_by_word, key);
    if (!*slot)
      *slot = new_binding(p, word);
    Word known = p->bindings.at[*slot - 1].word;
    if (known.length == word.length && memcmp(known.chars, word.chars, word.length) == 0)
      return (uint32_t)*slot - 1;
  }
}

static void bind(Parser *p, uint32_t index, ValueId value, const char *where) {
  Binding *binding = &p->bindings.at[index];
  Word word = binding->word;
  if (binding->value)
    scan_fail(&p->s, where, "%%%.*s is already defined", WORD_ARGS(word));
  if (!binding->name && strspn(word.chars, "0123456789") < word.length) {
    binding->name = p->m->names.count;
    VEC_PUSH(p->m->arena, &p->m->names, arena_string(p->m->arena, word.chars, word.length));
  }
  binding->value = value;
  p->m->values.at[value].name = binding->name;
  VEC_PUSH(p->scratch, &p->in_scope, index);
}

static void leave_scope(Parser *p, uint32_t outer_count) {
  while (p->in_scope.count > outer_count)
    p->bindings.at[VEC_POP(&p->in_scope)].value = 0;
}

static void parse_operands(Parser *p) {
  if (scan_peek(&p->s) != '%')
    return;
  do {
    scan_peek(&p->s);
    const char *where = p->s.at;
    uint32_t index = parse_name(p);
    const Binding *binding = &p->bindings.at[index];
    if (!binding->value)
      scan_fail(&p->s, where, "%%%.*s is not defined here", WORD_ARGS(binding->word));
    VEC_PUSH(p->scratch, &p->operands, binding->value);
  } while (scan_accept(&p->s, ','));
}

static void parse_params(Parser *p, RegionId region) {
  Scanner *s = &p->s;
  scan_expect(s, '(');
  if (scan_accept(s, ')'))
    return;
  do {
    scan_peek(s);
    const char *where = s->at;
    uint32_t name = parse_name(p);
    scan_expect(s, ':');
    bind(p, name, region_add_param(p->m, region, type_parse(s, &p->m->types)), where);
  } while (scan_accept(s, ','));
  scan_expect(s, ')');
}

static OpKind parse_kind(Scanner *s) {
  Word name = scan_word(s);
  OpKind kind = op_kind_named(name);
  if (kind != OP_KIND_COUNT)
    return kind;
  if (!name.length)
    scan_fail_expected(s, "an op");
  if (word_is(name, "func"))
    scan_fail(s, name.chars, "a '}' is missing before this function");
  Speller speller = speller_for(name.chars, name.length);
  for (OpKind known = 0; known < OP_KIND_COUNT; known++)
    speller_offer(&speller, op_table[known].name);
  scan_fail(s, name.chars, "unknown op '%.*s'%s", WORD_ARGS(name), speller_hint(&speller));
}

static FuncId parse_callee(Parser *p) {
  scan_expect(&p->s, '@');
  Word name = scan_word(&p->s);
  FuncId callee = func_named(p->m, name.chars, name.length);
  if (callee)
    return callee;
  Speller speller = speller_for(name.chars, name.length);
  FOR_FUNCS(func, p->m)
    speller_offer(&speller, ir_func(p->m, func)->name);
  scan_fail(&p->s, name.chars - 1, "unknown function @%.*s%s", WORD_ARGS(name),
            speller_hint(&speller));
}

static void parse_result_types(Parser *p, OpId id) {
  const Op *op = ir_op(p->m, id);
  Scanner *s = &p->s;
  if (!scan_accept(s, ':')) {
    p->has_untyped_ops |= op->result_count > 0;
    return;
  }
  const char *where = s->at - 1;
  uint32_t count = 0;
  do {
    TypeId type = type_parse(s, &p->m->types);
    if (count < op->result_count)
      value_set_type(p->m, op->results[count], type);
    count++;
  } while (scan_accept(s, ','));
  if (count != op->result_count)
    scan_fail(s, where, "the op names %u result%s but gives %u type%s", op->result_count,
              op->result_count == 1 ? "" : "s", count, count == 1 ? "" : "s");
}

// The type stands after the literal but says how to read it, so it is read first.
static void parse_const(Parser *p, OpId id) {
  Scanner *s = &p->s;
  Op *op = p->m->ops.at[id];
  char first = scan_peek(s);
  const char *literal = s->at;
  size_t length = strcspn(literal, ":/\n");
  s->at += length;
  parse_result_types(p, id);
  const char *end = s->at;
  s->at = literal;
  if (op->result_count != 1)
    scan_fail(s, parser_place(p, op->position), "const has one result");
  if (!value_type_id(p->m, op->results[0])) {
    if (first == '[')
      scan_fail(s, literal, "a tensor constant needs its type");
    bool is_float = strcspn(literal, ".ein") < length && strcspn(literal, "x") >= length;
    value_set_type(p->m, op->results[0],
                   first == 't' || first == 'f' ? ELEM_BOOL
                   : is_float                   ? ELEM_F64
                                                : ELEM_I64);
  }
  const Type *type = value_type(p->m, op->results[0]);
  if (type->kind > TYPE_TENSOR)
    scan_fail(s, literal, "a const is a scalar or tensor; to_buffer makes a buffer of one");
  if (type->dynamic_count)
    scan_fail(s, literal, "a const has static sizes; cast hides them");
  uint64_t *cells = &op->attrs.cell;
  if (type->kind == TYPE_TENSOR)
    op->attrs.cells = cells = ARENA_ARRAY(p->m->arena, uint64_t, type->cell_count);
  cells_parse(s, type->elem, &type->shape, cells);
  if (scan_peek(s) != ':' && !scan_at_line_end(s))
    scan_fail_expected(s, "':' and a type");
  s->at = end;
}

static void resolve_constructor(Parser *p, OpId id, Word name) {
  Op *op = p->m->ops.at[id];
  const IdVec *sums = &p->m->types.sums;
  TypeId type = op->result_count ? value_type_id(p->m, op->results[0]) : 0;
  if (!type) {
    for (uint32_t i = 0; i < sums->count; i++) {
      const Type *sum = ir_type(p->m, sums->at[i]);
      if (type_constructor_named(sum, name) == sum->constructor_count)
        continue;
      if (type)
        scan_fail(&p->s, name.chars,
                  "several types have this constructor, so the type must be written");
      type = sums->at[i];
    }
  }
  const Type *sum = ir_type(p->m, type);
  op->attrs.constructor = type_constructor_named(sum, name);
  if (op->attrs.constructor == sum->constructor_count)
    scan_fail(&p->s, name.chars, "unknown constructor '%.*s'", WORD_ARGS(name));
  if (op->result_count)
    value_set_type(p->m, op->results[0], type);
}

static void parse_body(Parser *p, RegionId region, uint32_t depth);

static void expect_word(Scanner *s, const char *word) {
  if (!scan_accept_word(s, word))
    scan_fail(s, s->at, "expected '%s' before this region", word);
}

// Reads what stands before the brace of the op's next region, and tells whether there is one.
static bool parse_region_label(Parser *p, OpId id, bool *is_last) {
  Scanner *s = &p->s;
  const Op *op = ir_op(p->m, id);
  uint32_t index = op->region_count;
  switch (op->kind) {
  case OP_IF:
    *is_last = index == 1;
    return !index || scan_accept_word(s, "else");
  case OP_SWITCH:
    *is_last = scan_accept_word(s, "default");
    if (!*is_last && !scan_accept_word(s, "case"))
      scan_fail_expected(s, "'case' or the last arm, 'default'");
    if (!*is_last && scan_count(s, UINT32_MAX, "an index") != index)
      scan_fail(s, s->at - 1, "the arms are numbered in order, so this is case %u", index);
    return true;
  case OP_MATCH:
    if (index && scan_at_line_end(s))
      return false;
    expect_word(s, "case");
    // It is checked once the operand's type is known.
    VEC_PUSH(p->scratch, &p->arm_labels, (ArmLabel){id, index, scan_word(s)});
    return true;
  case OP_BLOCKS:
    if (index && scan_at_line_end(s))
      return false;
    expect_word(s, "block");
    if (scan_count(s, UINT32_MAX, "an index") != index)
      scan_fail(s, s->at - 1, "the blocks are numbered in order, so this is block %u", index);
    return true;
  case OP_WHILE:
  case OP_FOR:
    *is_last = op->kind == OP_FOR || index == 1;
    expect_word(s, *is_last ? "do" : "test");
    return true;
  default:
    *is_last = true;
    return true;
  }
}

static void parse_regions(Parser *p, OpId id, uint32_t depth) {
  uint32_t outer_count = p->in_scope.count;
  for (bool is_last = false; !is_last && parse_region_label(p, id, &is_last);) {
    RegionId region = op_add_region(p->m, id);
    if (scan_peek(&p->s) == '(')
      parse_params(p, region);
    parse_body(p, region, depth + 1);
    leave_scope(p, outer_count);
  }
  if (ir_op(p->m, id)->kind == OP_IF && ir_op(p->m, id)->region_count == 1) {
    Builder otherwise = builder_at_end(p->m, op_add_region(p->m, id));
    build_statement(&otherwise, OP_YIELD, NULL, 0);
  }
}

static void parse_closure(Parser *p, OpId id, uint32_t depth) {
  uint32_t outer_count = p->in_scope.count;
  RegionId body = op_add_region(p->m, id);
  ValueId self = region_add_param(p->m, body, 0);
  if (scan_peek(&p->s) == '%') {
    const char *where = p->s.at;
    bind(p, parse_name(p), self, where);
  }
  parse_params(p, body);
  parse_result_types(p, id);
  const Op *op = ir_op(p->m, id);
  if (op->result_count != 1)
    scan_fail(&p->s, parser_place(p, op->position), "closure has one result");
  value_set_type(p->m, self, value_type_id(p->m, op->results[0]));
  parse_body(p, body, depth + 1);
  leave_scope(p, outer_count);
}

// All of an ordinary op after its name.
static void parse_op_rest(Parser *p, OpId id, uint32_t depth) {
  Scanner *s = &p->s;
  Op *op = p->m->ops.at[id];
  uint32_t attrs = op_table[op->kind].attrs;
  if (attrs & ATTR_CALLEE)
    op->attrs.callee = parse_callee(p);
  if (attrs & ATTR_NAME) {
    scan_expect(s, '@');
    Word name = scan_word(s);
    op->attrs.name = arena_string(p->m->arena, name.chars, name.length);
  }
  Word constructor = attrs & ATTR_CONSTRUCTOR ? scan_word(s) : (Word){"", 0};
  bool in_parentheses =
      (op->kind == OP_CALL || op->kind == OP_EXTERN || op->kind == OP_CONSTRUCT) &&
      scan_accept(s, '(');
  p->operands.count = 0;
  parse_operands(p);
  if (in_parentheses)
    scan_expect(s, ')');
  op_set_operands(p->m, id, p->operands.at, p->operands.count);
  if (attrs >= ATTR_COMBINE || (scan_peek(s) != ':' && !scan_at_line_end(s))) {
    uint32_t entries = attrs_parse(s, p->m->arena, op->kind, &op->attrs);
    if (entries)
      VEC_PUSH(p->scratch, &p->axis_lists, (AxisList){id, entries});
  }
  parse_result_types(p, id);
  if (attrs & ATTR_CONSTRUCTOR)
    resolve_constructor(p, id, constructor);
  if (kind_has_regions(op->kind))
    parse_regions(p, id, depth);
}

static void parse_op(Parser *p, RegionId region, uint32_t depth) {
  Scanner *s = &p->s;
  const char *start = s->at;
  // The names wait on a stack, since they are bound only after the op's regions.
  uint32_t first_name = p->result_names.count;
  if (*start == '%') {
    do
      VEC_PUSH(p->scratch, &p->result_names, parse_name(p));
    while (scan_accept(s, ','));
    scan_expect(s, '=');
  }
  uint32_t result_count = p->result_names.count - first_name;
  OpKind kind = parse_kind(s);
  Builder end = builder_at_end(p->m, region);
  OpId id = build_op(
      &end,
      &(OpSpec){.kind = kind, .result_types = &(TypeId){0}, .result_count = result_count > 0});
  for (uint32_t i = 1; i < result_count; i++)
    op_add_result(p->m, id, 0);
  p->m->ops.at[id]->position = (uint32_t)(start - s->source->chars);
  if (kind == OP_CONST)
    parse_const(p, id);
  else if (kind == OP_CLOSURE)
    parse_closure(p, id, depth);
  else
    parse_op_rest(p, id, depth);
  for (uint32_t i = 0; i < result_count; i++)
    bind(p, p->result_names.at[first_name + i], ir_op(p->m, id)->results[i], start);
  p->result_names.count = first_name;
  scan_end_line(s);
}

// From the opening brace to the closing one. A terminator with no values may be left out.
static void parse_body(Parser *p, RegionId region, uint32_t depth) {
  Scanner *s = &p->s;
  scan_expect(s, '{');
  const char *brace = s->at - 1;
  if (depth > MAX_NESTING)
    scan_fail(s, brace, "regions are nested past the limit of %d levels", MAX_NESTING);
  if (scan_peek(s) != '}')
    scan_end_line(s);
  while (!scan_accept(s, '}')) {
    if (!*s->at)
      scan_fail(s, brace, "this '{' is never closed");
    parse_op(p, region, depth);
  }
  if (!kind_has(region_terminator(p->m, region)->kind, TRAIT_TERMINATOR)) {
    Builder end = builder_at_end(p->m, region);
    OpId terminator = build_statement(&end, depth ? OP_YIELD : OP_RETURN, NULL, 0);
    p->m->ops.at[terminator]->position = (uint32_t)(s->at - 1 - s->source->chars);
  }
}

void parse_func(Parser *p, FuncId func) {
  Scanner *s = &p->s;
  RegionId body = ir_func(p->m, func)->body;
  parse_params(p, body);
  bool is_typed = scan_accept_symbol(s, "->");
  if (is_typed) {
    bool in_parentheses = scan_accept(s, '(');
    IdVec results = scan_peek(s) == ')' ? (IdVec){0} : type_parse_list(s, &p->m->types);
    if (in_parentheses)
      scan_expect(s, ')');
    func_set_results(p->m, func, results.at, results.count);
  }
  parse_body(p, body, 0);
  leave_scope(p, 0);
  uint32_t returned = region_terminator(p->m, body)->operand_count;
  if (!is_typed && returned) {
    func_set_results(p->m, func, ARENA_ZEROED(p->scratch, TypeId, returned), returned);
    VEC_PUSH(p->scratch, &p->untyped_funcs, func);
  }
}
