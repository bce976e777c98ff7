// Parsing the instructions and exits of the stack form, and checking their types.
#include "src/ir/print.h"
#include "src/ir/typing.h"
#include "src/lower/stack_parser.h"

static bool is_instruction(OpKind kind) {
  return kind == OP_CLOSURE ||
         (kind_is_plain(kind) && !kind_has(kind, TRAIT_WIDE) && kind != OP_FUNC_REF);
}

static uint8_t parse_kind(Scanner *s) {
  Word name = scan_word(s);
  if (!name.length)
    scan_fail_expected(s, "an instruction, or an exit such as goto or return");
  if (word_is(name, "move"))
    return INSTR_MOVE;
  OpKind kind = op_kind_named(name);
  if (kind != OP_KIND_COUNT && is_instruction(kind))
    return (uint8_t)kind;
  Speller speller = speller_for(name.chars, name.length);
  speller_offer(&speller, "move");
  speller_offer(&speller, "pop");
  for (ExitKind exit = 0; exit <= EXIT_HALT; exit++)
    speller_offer(&speller, stack_exit_names[exit]);
  for (OpKind known = 0; known < (OpKind)OP_BASIC_COUNT; known++)
    if (is_instruction(known))
      speller_offer(&speller, op_table[known].name);
  scan_fail(s, name.chars, "unknown instruction '%.*s'%s", WORD_ARGS(name), speller_hint(&speller));
}

static void add_instr(StackParser *parser, Instr instr, const char *line) {
  instr.inputs = instr_inputs_of((VarList){instr.inputs, instr.input_count});
  VEC_PUSH(parser->p->arena, &parser->p->instrs, instr);
  VEC_PUSH(parser->scratch, &parser->instr_places, line);
}

static void set_inputs(Instr *instr, VarList inputs) {
  instr->inputs = inputs.at;
  instr->input_count = inputs.count;
}

static void parse_closure(StackParser *parser, Instr *instr, const char *line) {
  const StackProgram *p = parser->p;
  instr->closure = stack_parse_name(parser, '@', SPACE_CLOSURES);
  set_inputs(instr, stack_parse_parenthesized(parser));
  const Routine *closure = &p->routines.at[instr->closure];
  if (p->vars.at[instr->output].type != p->vars.at[closure->formals.at[0]].type)
    scan_fail(&parser->s, line, "closure: its output must have the type of the closure");
  bool agrees = instr->input_count == closure->captures.count;
  for (uint32_t i = 0; agrees && i < instr->input_count; i++)
    agrees = p->vars.at[instr->inputs[i]].type == p->vars.at[closure->captures.at[i]].type;
  if (!agrees)
    scan_fail(&parser->s, line, "closure: its inputs must match what the closure captures");
}

static void parse_literal(StackParser *parser, const Type *type, Attrs *attrs) {
  if (type->kind > TYPE_TENSOR)
    scan_fail(&parser->s, parser->s.at, "const: its output must be a scalar or tensor");
  uint64_t *cells = &attrs->cell;
  if (type->kind == TYPE_TENSOR)
    attrs->cells = cells = ARENA_ARRAY(parser->p->arena, uint64_t, type->cell_count);
  cells_parse(&parser->s, type->elem, &type->shape, cells);
}

static void parse_op(StackParser *parser, Instr *instr, const char *line) {
  Scanner *s = &parser->s;
  const StackProgram *p = parser->p;
  const char *name = op_table[instr->kind].name;
  Attrs *attrs = ARENA_ZEROED(p->arena, Attrs, 1);
  instr->attrs = attrs;
  if (!instr->output && (instr->kind == OP_CONST || instr->kind == OP_CONSTRUCT))
    scan_fail(s, line, "%s: it needs an output", name);
  if (instr->kind == OP_CONST) {
    parse_literal(parser, var_type(p, instr->output), attrs);
  } else if (instr->kind == OP_CONSTRUCT) {
    attrs->constructor = type_constructor_named(var_type(p, instr->output), scan_word(s));
    if (scan_peek(s) == '(')
      set_inputs(instr, stack_parse_parenthesized(parser));
  } else {
    set_inputs(instr, stack_parse_vars(parser));
    uint32_t entries = attrs_parse(s, parser->p->arena, instr->kind, attrs);
    if (attrs->flags || kind_has(attrs->combine, TRAIT_WIDE))
      scan_fail(s, line, "%s: the VM has only the basic language", name);
    if (entries && instr->input_count && entries != var_type(p, instr->inputs[0])->shape.rank)
      scan_fail(s, line, "%s: its list needs one entry for each axis", name);
  }
  TypeId declared = p->vars.at[instr->output].type;
  Typing typing =
      op_result_type(parser->m, instr->kind, instr->inputs, instr->input_count, attrs, declared);
  if (typing.error)
    scan_fail(s, line, "%s: %s", name, typing.error);
  if (typing.result == declared)
    return;
  if (!typing.result)
    scan_fail(s, line, "%s: it has no output", name);
  Text type = {.arena = parser->scratch};
  type_print(&type, p->types, typing.result);
  scan_fail(s, line, "%s: it needs an output of type %s", name, text_string(&type));
}

static void parse_instr(StackParser *parser, const char *line) {
  Scanner *s = &parser->s;
  if (scan_accept_word(s, "pop")) {
    do
      add_instr(parser,
                (Instr){.kind = INSTR_POP, .output = stack_parse_name(parser, '%', SPACE_VARS)},
                line);
    while (scan_accept(s, ','));
    return;
  }
  Instr instr = {.fused = scan_accept_word(s, "fused")};
  instr.updates = scan_accept_word(s, "set");
  if (instr.updates || scan_peek(s) == '%') {
    instr.output = stack_parse_name(parser, '%', SPACE_VARS);
    scan_expect(s, '=');
  }
  instr.kind = parse_kind(s);
  if (instr.kind == INSTR_MOVE) {
    set_inputs(&instr, stack_parse_vars(parser));
    if (!instr.output || instr.input_count != 1)
      scan_fail(s, line, "move: it needs one output and one input");
  } else if (instr.kind == OP_CLOSURE) {
    parse_closure(parser, &instr, line);
  } else {
    parse_op(parser, &instr, line);
  }
  add_instr(parser, instr, line);
}

static void parse_targets(StackParser *parser, RoutineId routine, Exit *exit) {
  Scanner *s = &parser->s;
  Arena *arena = parser->p->arena;
  IdVec targets = {0};
  VEC(VarList) fields = {0};
  do {
    VEC_PUSH(arena, &targets, stack_parse_name(parser, '^', SPACE_LABELS + routine));
    if (exit->kind == EXIT_MATCH)
      VEC_PUSH(arena, &fields,
               scan_peek(s) == '(' ? stack_parse_parenthesized(parser) : (VarList){0});
  } while (exit->subject && scan_accept(s, ','));
  exit->targets = targets.at;
  exit->target_count = targets.count;
  exit->fields = fields.at;
}

// What the exit lacks, or NULL.
static const char *check_choice(const StackProgram *p, const Exit *exit) {
  const Type *type = var_type(p, exit->subject);
  if (exit->kind == EXIT_BRANCH)
    return p->vars.at[exit->subject].type == ELEM_BOOL && exit->target_count == 2
               ? NULL
               : "a bool and two targets";
  if (exit->kind == EXIT_SWITCH)
    return type->kind == TYPE_SCALAR && elem_is_int(type->elem) ? NULL : "an integer";
  if (type->kind != TYPE_SUM || exit->target_count != type->constructor_count)
    return "a value of a sum type, and a target for each of its constructors";
  for (uint32_t i = 0; i < exit->target_count; i++)
    if (!stack_types_are(p, exit->fields[i], type->constructors[i].fields,
                         type->constructors[i].field_count))
      return "a variable of the right type for each field of each constructor";
  return NULL;
}

static void parse_choice(StackParser *parser, RoutineId routine, Exit *exit, const char *line) {
  exit->pops = scan_accept_word(&parser->s, "pop");
  exit->subject = stack_parse_name(parser, '%', SPACE_VARS);
  scan_expect(&parser->s, ',');
  parse_targets(parser, routine, exit);
  const char *lack = check_choice(parser->p, exit);
  if (lack)
    scan_fail(&parser->s, line, "%s: it needs %s", stack_exit_names[exit->kind], lack);
}

static bool parse_call(StackParser *parser, RoutineId routine, Exit *exit) {
  Scanner *s = &parser->s;
  bool is_tail = scan_accept_word(s, "tail");
  if (scan_accept_word(s, "call"))
    exit->callee = stack_parse_name(parser, '@', SPACE_FUNCTIONS);
  else if (scan_accept_word(s, "apply"))
    exit->callee = stack_parse_convention(parser);
  else if (is_tail)
    scan_fail_expected(s, "call or apply");
  else
    return false;
  exit->kind = EXIT_CALL;
  if (is_tail)
    return true;
  if (!scan_accept_word(s, "then"))
    scan_fail_expected(s, "'then' and the block to return to");
  parse_targets(parser, routine, exit);
  return true;
}

// Tells whether the line is an exit.
static bool parse_exit(StackParser *parser, RoutineId routine, Exit *exit, const char *line) {
  if (parse_call(parser, routine, exit))
    return true;
  for (exit->kind = 0; !scan_accept_word(&parser->s, stack_exit_names[exit->kind]); exit->kind++)
    if (exit->kind == EXIT_HALT)
      return false;
  if (exit->kind == EXIT_GOTO)
    parse_targets(parser, routine, exit);
  else if (exit->kind <= EXIT_MATCH)
    parse_choice(parser, routine, exit, line);
  return true;
}

void stack_parse_block(StackParser *parser, BlockId id) {
  Scanner *s = &parser->s;
  Block *block = &parser->p->blocks.at[id];
  block->first = parser->p->instrs.count;
  for (scan_end_line(s);; scan_end_line(s)) {
    const char *line = parser->exit_places[id] = s->at;
    if (*line != '%' && parse_exit(parser, block->routine, &block->exit, line))
      break;
    parse_instr(parser, line);
  }
  block->count = parser->p->instrs.count - block->first;
  scan_end_line(s);
  if (*s->at != '^' && *s->at != '}')
    scan_fail_expected(s, "a label or '}' after the block's exit");
}
