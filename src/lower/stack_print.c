#include "src/ir/print.h"
#include "src/lower/stack_text.h"

const char *const stack_storage_names[STORAGE_COUNT] = {"none", "constant", "temporary", "register",
                                                        "stack"};

const char *const stack_exit_names[EXIT_HALT + 1] = {"goto", "branch", "switch", "match",
                                                     "call", "return", "halt"};

static void print_var(Text *out, const StackProgram *p, VarId var) {
  const char *name = p->vars.at[var].name;
  text_add_char(out, '%');
  if (name) {
    text_add(out, name);
    if (p->names_are_unique)
      return;
    text_add_char(out, '.');
  }
  text_add_uint(out, var);
}

static void print_vars(Text *out, const StackProgram *p, VarList vars) {
  for (uint32_t i = 0; i < vars.count; i++) {
    if (i)
      text_add(out, ", ");
    print_var(out, p, vars.at[i]);
  }
}

static void print_in_parentheses(Text *out, const StackProgram *p, VarList vars) {
  text_add_char(out, '(');
  print_vars(out, p, vars);
  text_add_char(out, ')');
}

static void print_routine_name(Text *out, const StackProgram *p, RoutineId id) {
  text_add_char(out, '@');
  if (p->routines.at[id].name)
    text_add(out, p->routines.at[id].name);
  else
    text_add_uint(out, id);
}

static void print_label(Text *out, BlockId block) {
  text_add_char(out, '^');
  text_add_uint(out, block);
}

static void print_literal(Text *out, const Type *type, const Attrs *attrs) {
  const uint64_t *cells = attrs->cells ? attrs->cells : &attrs->cell;
  bool is_one_number = memcmp(cells, cells + 1, (type->cell_count - 1) * sizeof *cells) == 0;
  cells_print(out, type->elem, is_one_number ? &(Shape){0} : &type->shape, cells);
}

static void print_operation(Text *out, const StackProgram *p, const Instr *instr) {
  VarList inputs = {instr->inputs, instr->input_count};
  text_add(out, instr->kind == INSTR_MOVE ? "move" : op_table[instr->kind].name);
  if (instr->kind == OP_CONST) {
    text_add_char(out, ' ');
    print_literal(out, var_type(p, instr->output), instr->attrs);
  } else if (instr->kind == OP_CLOSURE) {
    text_add_char(out, ' ');
    print_routine_name(out, p, instr->closure);
    print_in_parentheses(out, p, inputs);
  } else if (instr->kind == OP_CONSTRUCT) {
    text_add_char(out, ' ');
    text_add(out, var_type(p, instr->output)->constructors[instr->attrs->constructor].name);
    print_in_parentheses(out, p, inputs);
  } else if (inputs.count) {
    text_add_char(out, ' ');
    print_vars(out, p, inputs);
    if (instr_is_op(instr))
      attrs_print(out, instr->kind, instr->attrs, var_type(p, inputs.at[0])->shape.rank);
  }
}

static void print_instrs(Text *out, const StackProgram *p, const Block *block) {
  for (uint32_t i = 0; i < block->count; i++) {
    const Instr *instr = &p->instrs.at[block->first + i];
    if (instr->kind == INSTR_POP) {
      text_add(out, i && instr[-1].kind == INSTR_POP ? ", " : "\n  pop ");
      print_var(out, p, instr->output);
      continue;
    }
    text_add(out, instr->fused ? "\n  fused " : "\n  ");
    text_add(out, instr->updates ? "set " : "");
    if (instr->output) {
      print_var(out, p, instr->output);
      text_add(out, " = ");
    }
    print_operation(out, p, instr);
  }
}

static void print_call(Text *out, const StackProgram *p, const Exit *exit) {
  const Routine *callee = &p->routines.at[exit->callee];
  text_add(out, exit->target_count ? "" : "tail ");
  text_add(out, callee->kind == ROUTINE_CONVENTION ? "apply " : "call ");
  if (callee->kind == ROUTINE_CONVENTION)
    print_var(out, p, callee->formals.at[0]);
  else
    print_routine_name(out, p, exit->callee);
  if (exit->target_count) {
    text_add(out, " then ");
    print_label(out, exit->targets[0]);
  }
}

static void print_exit(Text *out, const StackProgram *p, const Exit *exit) {
  text_add(out, "\n  ");
  if (exit->kind == EXIT_CALL) {
    print_call(out, p, exit);
    return;
  }
  text_add(out, stack_exit_names[exit->kind]);
  if (exit->subject) {
    text_add(out, exit->pops ? " pop " : " ");
    print_var(out, p, exit->subject);
  }
  for (uint32_t i = 0; i < exit->target_count; i++) {
    text_add(out, exit->subject ? ", " : " ");
    print_label(out, exit->targets[i]);
    if (exit->kind == EXIT_MATCH && exit->fields[i].count)
      print_in_parentheses(out, p, exit->fields[i]);
  }
}

static void print_header(Text *out, const StackProgram *p, RoutineId id) {
  const Routine *routine = &p->routines.at[id];
  if (routine->kind == ROUTINE_CLOSURE) {
    text_add(out, "closure ");
    print_routine_name(out, p, id);
    print_in_parentheses(out, p, routine->captures);
    text_add(out, " as ");
    print_var(out, p, routine->formals.at[0]);
    return;
  }
  text_add(out, routine->kind == ROUTINE_FUNCTION ? "func " : "convention ");
  if (routine->kind == ROUTINE_FUNCTION)
    print_routine_name(out, p, id);
  print_in_parentheses(out, p, routine->formals);
  text_add(out, " -> ");
  print_in_parentheses(out, p, routine->results);
}

static void print_declarations(Text *out, const StackProgram *p) {
  for (VarId var = 1; var < p->vars.count; var++) {
    text_add(out, "var ");
    print_var(out, p, var);
    text_add(out, " : ");
    type_print(out, p->types, p->vars.at[var].type);
    text_add(out, " in ");
    text_add(out, stack_storage_names[p->vars.at[var].storage]);
    text_add_char(out, '\n');
  }
  for (RoutineId id = 1; id < p->routines.count; id++)
    if (p->routines.at[id].kind == ROUTINE_CONVENTION) {
      print_header(out, p, id);
      text_add_char(out, '\n');
    }
}

void stack_print(Text *out, const StackProgram *p, const InputVec *inputs) {
  text_printf(out, "passfuzz %d\nstack\n", CASE_FORMAT_VERSION);
  for (uint32_t i = 0; i < inputs->count; i++) {
    const Input *input = &inputs->at[i];
    text_add(out, input->argument_count ? "input " : "input");
    input_print(out, input);
    text_add(out, input->expected ? " expect " : "");
    if (input->expected)
      (input->expects_all ? outcome_print : outcome_print_end)(out, input->expected);
    text_add_char(out, '\n');
  }
  text_add_char(out, '\n');
  sum_types_print(out, p->types);
  print_declarations(out, p);
  for (BlockId id = 1; id < p->blocks.count; id++) {
    const Block *block = &p->blocks.at[id];
    if (block[-1].routine != block->routine) {
      text_add(out, id > 1 ? "}\n\n" : "\n");
      print_header(out, p, block->routine);
      text_add(out, " {\n");
    }
    print_label(out, id);
    text_add_char(out, ':');
    print_instrs(out, p, block);
    print_exit(out, p, &block->exit);
    text_add_char(out, '\n');
  }
  text_add(out, "}\n");
}

void stack_flaw_print(Text *out, const StackProgram *p, const StackFlaw *flaw) {
  text_add(out, "in ");
  print_routine_name(out, p, p->blocks.at[flaw->block].routine);
  text_add(out, ", block ");
  print_label(out, flaw->block);
  text_printf(out, " %s", flaw->rule);
  if (flaw->var) {
    text_add(out, ": ");
    print_var(out, p, flaw->var);
  }
}
