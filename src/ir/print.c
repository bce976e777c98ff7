#include "src/ir/print.h"

#include "src/ir/case.h"

#define KEEPS_ITS_NAME UINT32_MAX

struct Printer {
  Text *out;
  const Module *m;
  uint32_t *labels;    // for each value: its number plus 1, KEEPS_ITS_NAME, or 0 if it has no place
  FuncId *name_owners; // for each name, the function that last gave it to a value
  uint32_t next_number;
  FuncId func;
  Annotator *annotate;
  void *context;
};

// A name serves once in a function, since a pass may bring two scopes together.
static void label_values(Printer *p, const ValueId *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    uint32_t name = p->m->values.at[values[i]].name;
    bool keeps = name && p->name_owners[name] != p->func;
    p->name_owners[name] = p->func;
    p->labels[values[i]] = keeps ? KEEPS_ITS_NAME : ++p->next_number;
  }
}

static void label_region(Printer *p, RegionId region) {
  label_values(p, ir_region(p->m, region)->params, ir_region(p->m, region)->param_count);
  FOR_OPS(id, p->m, region) {
    const Op *op = ir_op(p->m, id);
    label_values(p, op->results, op->result_count);
    for (uint32_t i = 0; i < op->region_count; i++)
      label_region(p, op->regions[i]);
  }
}

static Printer printer_new(Text *out, const Module *m) {
  Printer p = {.out = out,
               .m = m,
               .labels = ARENA_ZEROED(out->arena, uint32_t, ir_value_limit(m)),
               .name_owners = ARENA_ZEROED(out->arena, FuncId, m->names.count)};
  FOR_FUNCS(func, m) {
    p.func = func;
    p.next_number = m->first_number;
    label_region(&p, ir_func(m, func)->body);
  }
  return p;
}

void printer_add_value(Printer *printer, ValueId value) {
  uint32_t label = printer->labels[value];
  text_add_char(printer->out, '%');
  if (label == KEEPS_ITS_NAME)
    text_add(printer->out, printer->m->names.at[printer->m->values.at[value].name]);
  else if (label)
    text_add_uint(printer->out, label - 1);
  else
    text_add(printer->out, "<erased>");
}

static void print_values(Printer *p, const ValueId *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    if (i)
      text_add(p->out, ", ");
    printer_add_value(p, values[i]);
  }
}

static void print_params(Printer *p, RegionId id, uint32_t first) {
  const Region *region = ir_region(p->m, id);
  text_add_char(p->out, '(');
  for (uint32_t i = first; i < region->param_count; i++) {
    text_add(p->out, i > first ? ", " : "");
    printer_add_value(p, region->params[i]);
    text_add(p->out, ": ");
    type_print(p->out, &p->m->types, value_type_id(p->m, region->params[i]));
  }
  text_add_char(p->out, ')');
}

static const Type *first_type(const Module *m, const ValueId *values, uint32_t count) {
  TypeId type = count ? value_type_id(m, values[0]) : 0;
  return ir_type(m, type < m->types.all.count ? type : 0);
}

static const char *constructor_name(const Type *sum, uint64_t index) {
  return index < sum->constructor_count ? sum->constructors[index].name : "?";
}

static void print_literal(Printer *p, const Op *op) {
  const Type *type = first_type(p->m, op->results, op->result_count);
  const uint64_t *cells = const_cells(op);
  bool uniform = type->cell_count > 0;
  for (uint32_t i = 1; op->attrs.cells && i < type->cell_count; i++)
    uniform &= cells_same(type->elem, cells[i], cells[0]);
  if (uniform)
    cell_print(p->out, type->elem, cells[0]);
  else
    cells_print(p->out, type->elem, &type->shape, cells);
}

// All between the op's name and its attributes.
static void print_arguments(Printer *p, const Op *op) {
  Text *out = p->out;
  uint32_t attrs = op_table[op->kind].attrs;
  if (attrs & (ATTR_CALLEE | ATTR_CONSTRUCTOR | ATTR_LITERAL | ATTR_NAME) || op->operand_count)
    text_add_char(out, ' ');
  if (attrs & ATTR_LITERAL)
    print_literal(p, op);
  if (attrs & ATTR_CALLEE) {
    text_add_char(out, '@');
    text_add(out, op->attrs.callee && op->attrs.callee < ir_func_limit(p->m)
                      ? ir_func(p->m, (FuncId)op->attrs.callee)->name
                      : "?");
  }
  if (attrs & ATTR_NAME)
    text_printf(out, "@%s", op->attrs.name ? op->attrs.name : "?");
  if (attrs & ATTR_CONSTRUCTOR)
    text_add(out, constructor_name(first_type(p->m, op->results, op->result_count),
                                   op->attrs.constructor));
  bool in_parentheses = op->kind == OP_CALL || op->kind == OP_EXTERN ||
                        (op->kind == OP_CONSTRUCT && op->operand_count);
  if (in_parentheses)
    text_add_char(out, '(');
  print_values(p, op->operands, op->operand_count);
  if (in_parentheses)
    text_add_char(out, ')');
  if (op->kind == OP_CLOSURE && op->region_count && ir_region(p->m, op->regions[0])->param_count) {
    text_add_char(out, ' ');
    printer_add_value(p, ir_region(p->m, op->regions[0])->params[0]);
    print_params(p, op->regions[0], 1);
  }
}

static void print_op_line(Printer *p, const Op *op) {
  print_values(p, op->results, op->result_count);
  if (op->result_count)
    text_add(p->out, " = ");
  text_add(p->out, op_table[op->kind].name);
  print_arguments(p, op);
  attrs_print(p->out, op->kind, &op->attrs,
              first_type(p->m, op->operands, op->operand_count)->shape.rank);
  for (uint32_t i = 0; i < op->result_count; i++) {
    text_add_chars(p->out, i ? ", " : " : ", i ? 2 : 3);
    type_print(p->out, &p->m->types, value_type_id(p->m, op->results[i]));
  }
}

static void print_region_header(Printer *p, const Op *op, uint32_t index) {
  Text *out = p->out;
  if (op->kind == OP_IF && index)
    text_add(out, " else");
  else if (op->kind == OP_SWITCH && index + 1 == op->region_count)
    text_add(out, " default");
  else if (op->kind == OP_SWITCH)
    text_printf(out, " case %u", index);
  else if (op->kind == OP_MATCH)
    text_printf(out, " case %s",
                constructor_name(first_type(p->m, op->operands, op->operand_count), index));
  else if (op->kind == OP_BLOCKS)
    text_printf(out, " block %u", index);
  else if (kind_has(op->kind, TRAIT_LOOP))
    text_add(out, op->kind == OP_WHILE && !index ? " test" : " do");
  if (op->kind != OP_CLOSURE && ir_region(p->m, op->regions[index])->param_count)
    print_params(p, op->regions[index], 0);
  text_add(out, " {");
}

static void end_line(Printer *p, OpId op) {
  if (p->annotate)
    p->annotate(p->context, p, p->out, p->func, op);
  text_add_char(p->out, '\n');
}

static void print_region(Printer *p, RegionId region, uint32_t depth) {
  FOR_OPS(id, p->m, region) {
    const Op *op = ir_op(p->m, id);
    text_indent(p->out, depth);
    print_op_line(p, op);
    for (uint32_t i = 0; i < op->region_count; i++) {
      print_region_header(p, op, i);
      if (i)
        text_add_char(p->out, '\n');
      else
        end_line(p, id);
      print_region(p, op->regions[i], depth + 1);
      text_indent(p->out, depth);
      text_add_char(p->out, '}');
    }
    if (op->region_count)
      text_add_char(p->out, '\n');
    else
      end_line(p, id);
  }
}

void module_print_annotated(Text *out, const Module *m, Annotator *annotate, void *context) {
  Printer p = printer_new(out, m);
  p.annotate = annotate;
  p.context = context;
  sum_types_print(out, &m->types);
  bool first = !m->types.sums.count;
  FOR_FUNCS(id, m) {
    const Func *func = ir_func(m, id);
    p.func = id;
    text_add(out, first ? "" : "\n");
    first = false;
    text_add(out, func->opaque ? "opaque func @" : "func @");
    text_add(out, func->name);
    print_params(&p, func->body, 0);
    text_add(out, func->result_count ? " -> " : "");
    type_print_list(out, &m->types, func->results, func->result_count);
    text_add(out, " {");
    end_line(&p, 0);
    print_region(&p, func->body, 1);
    text_add(out, "}\n");
  }
}

void module_pin_names(Module *m) {
  Printer p = printer_new(&(Text){.arena = m->arena}, m);
  for (ValueId value = 1; value < ir_value_limit(m); value++) {
    uint32_t label = p.labels[value];
    if (!label || label == KEEPS_ITS_NAME)
      continue;
    m->values.at[value].name = m->names.count;
    VEC_PUSH(m->arena, &m->names, arena_printf(m->arena, "%u", label - 1));
    m->first_number = (uint32_t)max_u64(m->first_number, label);
  }
}

void op_print(Text *out, const Module *m, OpId op) {
  Printer p = printer_new(out, m);
  print_op_line(&p, ir_op(m, op));
}

void value_print(Text *out, const Module *m, ValueId value) {
  Printer p = printer_new(out, m);
  printer_add_value(&p, value);
}

void case_print(Text *out, const Case *c) {
  bool is_wide = c->source || module_wide_part(c->module, out->arena);
  text_printf(out, "passfuzz %d\n", is_wide ? CASE_FORMAT_VERSION : BASIC_FORMAT_VERSION);
  if (c->target)
    text_printf(out, "target %s\n", c->target);
  if (c->passes)
    text_printf(out, "passes%s%s\n", *c->passes ? " " : "", c->passes);
  for (uint32_t i = 0; i < c->inputs.count; i++) {
    const Input *input = &c->inputs.at[i];
    text_add(out, input->argument_count ? "input " : "input");
    input_print(out, input);
    if (input->expected) {
      text_add(out, " expect ");
      (input->expects_all ? outcome_print : outcome_print_end)(out, input->expected);
    }
    text_add_char(out, '\n');
  }
  text_add_char(out, '\n');
  for (const char *at = c->source, *end; at && *at; at = end + (*end == '\n')) {
    end = strchrnul(at, '\n');
    if (end > at)
      text_printf(out, "source %.*s\n", (int)(end - at), at);
  }
  text_add(out, c->source ? "\n" : "");
  module_print(out, c->module);
}

const char *module_string(Arena *arena, const Module *m) {
  Text text = {.arena = arena};
  module_print(&text, m);
  return text_string(&text);
}

const char *case_string(Arena *arena, const Case *c) {
  Text text = {.arena = arena};
  case_print(&text, c);
  return text_string(&text);
}
