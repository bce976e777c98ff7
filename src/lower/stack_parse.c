// Parsing the stack form: its declarations, and the checks of the whole. A first reading declares
// all names, so that blocks can mention those that come later.
#include "src/ir/build.h"
#include "src/ir/print.h"
#include "src/lower/lower.h"
#include "src/lower/stack_parser.h"

#include <sys/random.h>

// Its id is 0 if it has not been declared.
static StackName *read_name(StackParser *parser, char sigil, uint32_t space, Word *word) {
  scan_expect(&parser->s, sigil);
  *word = scan_word(&parser->s);
  if (!word->length)
    scan_fail_expected(&parser->s, "a name");
  for (uint64_t key = hash_add(hash_bytes(word->chars, word->length), space);; key++) {
    uint64_t *slot = map_slot(parser->scratch, &parser->names_by_hash, key);
    if (!*slot) {
      VEC_PUSH(parser->scratch, &parser->names, (StackName){*word, space, 0});
      *slot = parser->names.count;
    }
    StackName *name = &parser->names.at[*slot - 1];
    if (name->space == space && name->word.length == word->length &&
        memcmp(name->word.chars, word->chars, word->length) == 0)
      return name;
  }
}

uint32_t stack_parse_name(StackParser *parser, char sigil, uint32_t space) {
  static const char *const what[] = {"variable", "function", "closure", "block of this routine"};
  Word word;
  uint32_t id = read_name(parser, sigil, space, &word)->id;
  if (!id)
    scan_fail(&parser->s, word.chars - 1, "%c%.*s is not a declared %s", sigil, WORD_ARGS(word),
              what[min_u64(space, SPACE_LABELS)]);
  return id;
}

static const char *declare_name(StackParser *parser, char sigil, uint32_t space, uint32_t id) {
  Word word;
  StackName *name = read_name(parser, sigil, space, &word);
  if (name->id)
    scan_fail(&parser->s, word.chars - 1, "%c%.*s is already declared", sigil, WORD_ARGS(word));
  name->id = id;
  return arena_string(parser->p->arena, word.chars, word.length);
}

VarList stack_parse_vars(StackParser *parser) {
  parser->list.count = 0;
  if (scan_peek(&parser->s) == '%')
    do
      VEC_PUSH(parser->scratch, &parser->list, stack_parse_name(parser, '%', SPACE_VARS));
    while (scan_accept(&parser->s, ','));
  return (VarList){
      arena_copy(parser->p->arena, parser->list.at, parser->list.count * sizeof(VarId)),
      parser->list.count};
}

VarList stack_parse_parenthesized(StackParser *parser) {
  scan_expect(&parser->s, '(');
  VarList vars = stack_parse_vars(parser);
  scan_expect(&parser->s, ')');
  return vars;
}

RoutineId stack_parse_convention(StackParser *parser) {
  scan_peek(&parser->s);
  const char *where = parser->s.at;
  VarId self = stack_parse_name(parser, '%', SPACE_VARS);
  RoutineId id = (RoutineId)map_get(&parser->conventions, parser->p->vars.at[self].type);
  if (!id || parser->p->routines.at[id].formals.at[0] != self)
    scan_fail(&parser->s, where, "this must be the first formal of a convention");
  return id;
}

bool stack_types_are(const StackProgram *p, VarList vars, const TypeId *types, uint32_t count) {
  for (uint32_t i = 0; i < count && i < vars.count; i++)
    if (p->vars.at[vars.at[i]].type != types[i])
      return false;
  return vars.count == count;
}

// A storage of STORAGE_COUNT is left to allocation.
static void declare_var(StackParser *parser, const char *line) {
  Scanner *s = &parser->s;
  StackProgram *p = parser->p;
  Var var = {.name = declare_name(parser, '%', SPACE_VARS, p->vars.count),
             .storage = STORAGE_COUNT};
  scan_expect(s, ':');
  const char *type_start = s->at;
  var.type = type_parse(s, &parser->m->types);
  if (ir_type(parser->m, var.type)->is_wide)
    scan_fail(s, type_start, "the VM has only the types of the basic language");
  if (scan_accept_word(s, "in")) {
    for (var.storage = 0; !scan_accept_word(s, stack_storage_names[var.storage]);)
      if (++var.storage == STORAGE_COUNT)
        scan_fail_expected(s, "none, constant, temporary, register or stack");
  }
  region_add_param(parser->m, parser->values, var.type);
  VEC_PUSH(p->arena, &p->vars, var);
  VEC_PUSH(parser->scratch, &parser->var_places, line);
}

static void parse_signature(StackParser *parser, Routine *routine) {
  routine->formals = stack_parse_parenthesized(parser);
  if (scan_accept_symbol(&parser->s, "->"))
    routine->results = stack_parse_parenthesized(parser);
}

static void declare_convention(StackParser *parser, const char *line) {
  StackProgram *p = parser->p;
  Routine routine = {.kind = ROUTINE_CONVENTION};
  parse_signature(parser, &routine);
  VarList formals = routine.formals;
  const Type *type = formals.count ? var_type(p, formals.at[0]) : NULL;
  if (!type || type->kind != TYPE_FUNCTION ||
      !stack_types_are(p, (VarList){formals.at + 1, formals.count - 1}, type->members,
                       type->param_count) ||
      !stack_types_are(p, routine.results, type->members + type->param_count,
                       type->member_count - type->param_count))
    scan_fail(&parser->s, line,
              "a convention has a function value, then variables for its parameters and results");
  uint64_t *known = map_slot(parser->scratch, &parser->conventions, p->vars.at[formals.at[0]].type);
  if (*known)
    scan_fail(&parser->s, line, "this function type already has a convention");
  *known = p->routines.count;
  VEC_PUSH(p->arena, &p->routines, routine);
}

static void declare_blocks(StackParser *parser, RoutineId routine) {
  Scanner *s = &parser->s;
  StackProgram *p = parser->p;
  scan_expect(s, '{');
  const char *brace = s->at - 1;
  scan_end_line(s);
  if (scan_peek(s) != '^')
    scan_fail_expected(s, "a label such as ^entry:");
  for (; !scan_accept(s, '}'); scan_end_line(s)) {
    if (!*s->at)
      scan_fail(s, brace, "this '{' is never closed");
    if (*s->at != '^') {
      s->at = strchrnul(s->at, '\n');
      continue;
    }
    declare_name(parser, '^', SPACE_LABELS + routine, p->blocks.count);
    scan_expect(s, ':');
    VEC_PUSH(p->arena, &p->blocks, (Block){.routine = routine});
    VEC_PUSH(parser->scratch, &parser->block_places, s->at);
  }
}

static void declare_function(StackParser *parser, const char *line) {
  StackProgram *p = parser->p;
  RoutineId id = p->routines.count;
  Routine routine = {.kind = ROUTINE_FUNCTION, .entry = p->blocks.count};
  routine.name = declare_name(parser, '@', SPACE_FUNCTIONS, id);
  parse_signature(parser, &routine);
  if (strcmp(routine.name, "main") == 0) {
    p->main = id;
    for (uint32_t i = 0; i < routine.formals.count; i++)
      if (var_type(p, routine.formals.at[i])->holds_function)
        scan_fail(&parser->s, line, "@main cannot take function values");
  }
  VEC_PUSH(p->arena, &p->routines, routine);
  declare_blocks(parser, id);
}

static void declare_closure(StackParser *parser) {
  StackProgram *p = parser->p;
  RoutineId id = p->routines.count;
  Routine routine = {.kind = ROUTINE_CLOSURE, .entry = p->blocks.count};
  routine.name = declare_name(parser, '@', SPACE_CLOSURES, id);
  routine.captures = stack_parse_parenthesized(parser);
  if (!scan_accept_word(&parser->s, "as"))
    scan_fail_expected(&parser->s, "'as' and the first formal of a convention");
  routine.convention = stack_parse_convention(parser);
  routine.formals = p->routines.at[routine.convention].formals;
  routine.results = p->routines.at[routine.convention].results;
  VEC_PUSH(p->arena, &p->routines, routine);
  declare_blocks(parser, id);
}

static void declare_all(StackParser *parser) {
  Scanner *s = &parser->s;
  for (; *s->at; scan_end_line(s)) {
    const char *line = s->at;
    if (scan_accept_word(s, "var")) {
      declare_var(parser, line);
    } else if (scan_accept_word(s, "convention")) {
      declare_convention(parser, line);
    } else if (scan_accept_word(s, "func")) {
      declare_function(parser, line);
    } else if (scan_accept_word(s, "closure")) {
      declare_closure(parser);
    } else {
      if (scan_accept_word(s, "input"))
        VEC_PUSH(parser->scratch, &parser->input_places, s->at);
      else if (!scan_accept_word(s, "type"))
        scan_fail_expected(s, "var, func, closure, convention, type or input");
      s->at = strchrnul(s->at, '\n');
    }
  }
  if (!parser->p->main)
    scan_fail(s, s->at, "the program has no function @main");
}

static void verify(StackParser *parser) {
  StackProgram *p = parser->p;
  uint64_t salt;
  if (getrandom(&salt, sizeof salt, 0) != sizeof salt)
    scan_fail(&parser->s, parser->s.at, "the system gives no random number for the verifier");
  StackFlaw flaw;
  const VarUsage *usage = stack_verify(p, parser->scratch, salt, &flaw);
  if (!usage) {
    const Block *block = &p->blocks.at[flaw.block];
    scan_fail(&parser->s,
              flaw.instr < block->count ? parser->instr_places.at[block->first + flaw.instr]
                                        : parser->exit_places[flaw.block],
              "this %s%s%s", flaw.rule, flaw.var ? ": %" : "",
              flaw.var ? p->vars.at[flaw.var].name : "");
  }
  for (VarId id = 1; id < p->vars.count; id++) {
    Var *var = &p->vars.at[id];
    Storage cheapest = lower_storage_for(&usage[id]);
    if (var->storage == STORAGE_COUNT)
      var->storage = cheapest;
    else if (!(lower_sufficient_storage(&usage[id]) >> var->storage & 1))
      scan_fail(&parser->s, parser->var_places.at[id - 1],
                "'%s' will not do for %%%s; the cheapest storage that will is '%s'",
                stack_storage_names[var->storage], var->name, stack_storage_names[cheapest]);
  }
}

static bool accept_heading(Scanner *s) {
  case_parse_version(s);
  return scan_accept_word(s, "stack");
}

bool stack_text_is(const Source *source) {
  Scanner s;
  Diag ignored;
  scan_start(&s, source, &ignored);
  if (setjmp(s.escape))
    return false;
  return accept_heading(&s);
}

static bool parse(StackParser *parser, InputVec *inputs) {
  Scanner *s = &parser->s;
  StackProgram *p = parser->p;
  if (setjmp(s->escape))
    return false;
  if (strlen(s->source->chars) != s->source->length)
    scan_fail(s, strchr(s->source->chars, 0), "the text has a zero byte");
  if (!accept_heading(s))
    scan_fail_expected(s, "the line 'stack'");
  scan_end_line(s);
  sum_types_parse(s, &parser->m->types);
  declare_all(parser);
  parser->exit_places = ARENA_ARRAY(parser->scratch, const char *, p->blocks.count);
  for (BlockId block = 1; block < p->blocks.count; block++) {
    s->at = parser->block_places.at[block - 1];
    stack_parse_block(parser, block);
  }
  verify(parser);
  Signature signature = stack_signature(p);
  for (uint32_t i = 0; i < parser->input_places.count; i++) {
    s->at = parser->input_places.at[i];
    VEC_PUSH(p->arena, inputs, input_parse(s, &parser->m->types, &signature));
  }
  return true;
}

bool stack_parse(Arena *arena, Arena *scratch, const Source *source, StackCase *result,
                 Diag *diag) {
  ArenaMark mark = arena_mark(scratch);
  Module *m = module_new(arena);
  StackParser parser = {.scratch = scratch, .p = stack_program_new(arena, &m->types), .m = m};
  parser.values = ir_func(m, func_add(m, "variables"))->body;
  parser.p->names_are_unique = true;
  // A variable takes a declaration and a few mentions.
  map_reserve(scratch, &parser.names_by_hash, (uint32_t)(source->length / 64));
  *result = (StackCase){.program = parser.p, .types = &m->types};
  scan_start(&parser.s, source, diag);
  bool parsed = parse(&parser, &result->inputs);
  arena_release(scratch, mark);
  return parsed;
}
