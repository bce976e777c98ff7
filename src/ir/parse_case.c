// Parsing a case: its header lines and declarations, and the checks that follow.
#include "src/ir/case.h"
#include "src/ir/parser.h"
#include "src/ir/print.h"
#include "src/ir/typing.h"
#include "src/ir/verify.h"
#include "src/support/file.h"

typedef VEC(const char *) Places;

static void declare_func(Parser *p, const char *line) {
  Scanner *s = &p->s;
  scan_expect(s, '@');
  Word name = scan_word(s);
  if (!name.length)
    scan_fail_expected(s, "the function's name");
  if (func_named(p->m, name.chars, name.length))
    scan_fail(s, name.chars - 1, "@%.*s is already defined", WORD_ARGS(name));
  FuncId func = func_add(p->m, arena_string(p->scratch, name.chars, name.length));
  p->m->funcs.at[func]->position = (uint32_t)(line - s->source->chars);
}

// Functions may be called before the line that defines them.
static void declare_funcs(Parser *p) {
  Scanner *s = &p->s;
  const char *start = s->at;
  for (; scan_skip_blank_lines(s); s->at = strchrnul(s->at, '\n')) {
    const char *line = s->at;
    scan_accept_word(s, "opaque");
    if (scan_accept_word(s, "func"))
      declare_func(p, line);
  }
  s->at = start;
}

void case_parse_version(Scanner *s) {
  scan_skip_blank_lines(s);
  const char *line = s->at;
  if (!scan_accept_word(s, "passfuzz"))
    return;
  uint64_t version = scan_count(s, UINT32_MAX, "the format version");
  if (!version || version > CASE_FORMAT_VERSION)
    scan_fail(s, line, "this case has format version %u, and this passfuzz reads versions up to %d",
              (uint32_t)version, CASE_FORMAT_VERSION);
  scan_end_line(s);
}

static void parse_setting(Parser *p, Word keyword, const char **setting) {
  if (*setting)
    scan_fail(&p->s, keyword.chars, "the case already has a '%.*s' line", WORD_ARGS(keyword));
  Word value = scan_rest_of_line(&p->s);
  if (word_is(value, "''") || word_is(value, "\"\""))
    value.length = 0;
  if (!value.length && !word_is(keyword, "passes"))
    scan_fail_expected(&p->s, "a name");
  *setting = arena_string(p->m->arena, value.chars, value.length);
}

static _Noreturn void fail_keyword(Scanner *s, Word word) {
  static const char *const keywords[] = {"func", "opaque", "type", "input", "passes", "target"};
  if (word_is(word, "passfuzz"))
    scan_fail(s, word.chars, "the format version must be the first line");
  Speller speller = speller_for(word.chars, word.length);
  for (size_t i = 0; word.length && i < COUNT_OF(keywords); i++)
    speller_offer(&speller, keywords[i]);
  if (speller.best)
    scan_fail(s, word.chars, "unknown keyword '%.*s'%s", WORD_ARGS(word), speller_hint(&speller));
  s->at = word.chars;
  scan_fail_expected(s, "func, type, input, passes or target");
}

// Returns where the inputs stand; they are read once @main's types are known.
static Places parse_lines(Parser *p, Case *c) {
  Scanner *s = &p->s;
  Places inputs = {0};
  Text source = {.arena = p->m->arena};
  for (; *s->at; scan_end_line(s)) {
    Word word = scan_word(s);
    bool opaque = word_is(word, "opaque");
    if (opaque && !scan_accept_word(s, "func"))
      scan_fail_expected(s, "'func'");
    if (opaque || word_is(word, "func")) {
      scan_expect(s, '@');
      Word name = scan_word(s);
      FuncId func = func_named(p->m, name.chars, name.length);
      func_set_opaque(p->m, func, opaque);
      parse_func(p, func);
    } else if (word_is(word, "passes") || word_is(word, "target")) {
      parse_setting(p, word, word_is(word, "passes") ? &c->passes : &c->target);
    } else if (word_is(word, "input") || word_is(word, "type")) {
      if (word_is(word, "input"))
        VEC_PUSH(p->scratch, &inputs, s->at);
      s->at = strchrnul(s->at, '\n');
    } else if (word_is(word, "source")) {
      s->at += *s->at == ' ';
      text_printf(&source, "%.*s\n", (int)strcspn(s->at, "\r\n"), s->at);
      s->at = strchrnul(s->at, '\n');
    } else {
      fail_keyword(s, word);
    }
  }
  c->source = source.length ? text_string(&source) : NULL;
  return inputs;
}

static void check_labels(Parser *p) {
  for (uint32_t i = 0; i < p->arm_labels.count; i++) {
    ArmLabel label = p->arm_labels.at[i];
    const Op *match = ir_op(p->m, label.match);
    const Type *sum = value_type(p->m, match->operand_count ? match->operands[0] : 0);
    if (label.index < sum->constructor_count &&
        !word_is(label.constructor, sum->constructors[label.index].name))
      scan_fail(&p->s, label.constructor.chars,
                "the arms follow the order of %s, so this is case %s", sum->name,
                sum->constructors[label.index].name);
  }
  for (uint32_t i = 0; i < p->axis_lists.count; i++) {
    const Op *op = ir_op(p->m, p->axis_lists.at[i].op);
    uint32_t rank = op->operand_count ? value_type(p->m, op->operands[0])->shape.rank : 0;
    if (rank && rank != p->axis_lists.at[i].length)
      scan_fail(&p->s, parser_place(p, op->position),
                "%s: its list needs one entry for each of %u axes", op_table[op->kind].name, rank);
  }
}

static void verify(Parser *p) {
  Flaw flaw;
  if (module_verify(p->m, p->scratch, &flaw))
    return;
  const Func *func = ir_func(p->m, flaw.func);
  if (!flaw.op)
    scan_fail(&p->s, parser_place(p, func->position), "%s", flaw.rule);
  const Op *op = ir_op(p->m, flaw.op);
  Text types = {.arena = p->scratch};
  if (op->operand_count && op->operand_count <= 8) {
    text_add(&types, op->operand_count == 1 ? " (its operand is " : " (its operands are ");
    type_print_list(&types, &p->m->types,
                    value_types(p->m, op->operands, op->operand_count, p->scratch),
                    op->operand_count);
    text_add_char(&types, ')');
  }
  scan_fail(&p->s, parser_place(p, op->position), "%s: %s%s", op_table[op->kind].name, flaw.rule,
            text_string(&types));
}

Signature main_signature(Module *m) {
  const Func *entry = ir_func(m, module_main(m));
  return (Signature){region_param_types(m, entry->body, m->arena), entry->results,
                     ir_region(m, entry->body)->param_count, entry->result_count};
}

static bool parse_case(Parser *p, Case *c) {
  Scanner *s = &p->s;
  if (setjmp(s->escape))
    return false;
  size_t text_length = strlen(s->source->chars);
  if (text_length != s->source->length)
    scan_fail(s, s->source->chars + text_length, "the text has a zero byte");
  case_parse_version(s);
  sum_types_parse(s, &p->m->types);
  declare_funcs(p);
  Places inputs = parse_lines(p, c);
  if (p->has_untyped_ops || p->untyped_funcs.count)
    infer_types(p);
  check_labels(p);
  verify(p);
  Signature signature = main_signature(p->m);
  for (uint32_t i = 0; i < inputs.count; i++) {
    s->at = inputs.at[i];
    VEC_PUSH(p->m->arena, &c->inputs, input_parse(s, &p->m->types, &signature));
  }
  return true;
}

typedef struct Reading {
  Parser parser;
  Case *result;
  bool parsed;
} Reading;

static void read_guarded(void *context) {
  Reading *r = context;
  r->parsed = parse_case(&r->parser, r->result);
}

bool case_parse(Arena *arena, Arena *scratch, const Source *source, Case *result, Diag *diag) {
  ArenaMark mark = arena_mark(scratch);
  Reading r = {{.m = module_new(arena), .scratch = scratch}, result, false};
  *result = (Case){.module = r.parser.m};
  scan_start(&r.parser.s, source, diag);
  // A short text can ask for a great deal of memory, as in `const 0 : tensor<4096x4096xf32>`.
  if (!arena_guard(arena, scratch, read_guarded, &r))
    arena_explain(arena, source->name, diag);
  arena_release(scratch, mark);
  return r.parsed;
}

bool case_read(Arena *arena, Arena *scratch, const char *path, Case *result, Diag *diag) {
  ArenaMark mark = arena_mark(scratch);
  Source source;
  bool parsed =
      file_read(scratch, path, &source, diag) && case_parse(arena, scratch, &source, result, diag);
  arena_release(scratch, mark);
  return parsed;
}
