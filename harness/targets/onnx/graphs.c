// Writes a model's graphs: their signatures, constants, control flow, sequences and functions.
#include "harness/targets/onnx/onnx.h"
#include "harness/targets/worker/python.h"
#include "harness/targets/worker/subset.h"
#include "oracle/arithmetic.h"

// clang-format off
static const struct { const char *name; int code; } onnx_types[ELEM_END] = {
    [ELEM_BOOL] = {"bool", 9}, [ELEM_I8] = {"int8", 3}, [ELEM_I16] = {"int16", 5}, [ELEM_I32] = {"int32", 6},
    [ELEM_I64] = {"int64", 7}, [ELEM_F16] = {"float16", 10}, [ELEM_F32] = {"float", 1}, [ELEM_F64] = {"double", 11}};
// clang-format on

#define TEXT(w) ((Text){.arena = (w)->arena})
#define GRAPH(w) (&(OnnxGraph){TEXT(w), TEXT(w), {0}})

int onnx_type_code(Elem elem) {
  return onnx_types[elem].code;
}

static void add_item(Text *list, const char *item) {
  text_add(list, list->length && *item ? ", " : "");
  text_add(list, item);
}

static Word take_name(Names *rest) {
  Word name = {*rest, strcspn(*rest, ",")};
  *rest += name.length + strspn(*rest + name.length, ", ");
  return name;
}

Names onnx_fresh(OnnxWriter *w) {
  Text name = TEXT(w);
  text_add_char(&name, 'v');
  text_add_uint(&name, w->name_count++);
  return text_string(&name);
}

static Text *start_node(OnnxWriter *w, Names outputs) {
  for (Names rest = outputs; *rest;) {
    Word name = take_name(&rest);
    *map_slot(w->arena, &w->graph->made, hash_bytes(name.chars, name.length)) = true;
  }
  text_indent(&w->graph->nodes, w->depth);
  text_add(&w->graph->nodes, outputs);
  text_add(&w->graph->nodes, " = ");
  return &w->graph->nodes;
}

Names onnx_node(OnnxWriter *w, const char *format, ...) {
  Names name = onnx_fresh(w);
  va_list arguments;
  va_start(arguments, format);
  text_vprintf(start_node(w, name), format, arguments);
  va_end(arguments);
  text_add_char(&w->graph->nodes, '\n');
  return name;
}

static const char *tensor_type(OnnxWriter *w, Elem elem, const Shape *shape, bool is_symbolic) {
  Text text = TEXT(w);
  text_add(&text, onnx_types[elem].name);
  for (uint32_t axis = 0; axis < shape->rank; axis++) {
    uint32_t dim = shape->dims[axis];
    text_add(&text, axis ? "," : "[");
    text_add(&text, dim == DIM_DYNAMIC ? "?" : is_symbolic && dim > 1 ? "n" : "");
    if (dim != DIM_DYNAMIC)
      text_add_uint(&text, dim);
  }
  text_add(&text, shape->rank ? "]" : "");
  return text_string(&text);
}

// A function's body has no initializers.
static Names literal(OnnxWriter *w, const char *type, const char *numbers, bool as_node) {
  if (as_node || !w->graph->initializers.arena)
    return onnx_node(w, "Constant<value = %s {%s}>()", type, numbers);
  Names name = onnx_fresh(w);
  add_item(&w->graph->initializers, arena_printf(w->arena, "%s %s = {%s}", type, name, numbers));
  return name;
}

Names onnx_constant(OnnxWriter *w, Elem elem, const Shape *shape, const uint64_t *cells) {
  Text numbers = TEXT(w);
  for (uint32_t i = 0; i < shape_cells(shape); i++) {
    text_add(&numbers, i ? ", " : "");
    // The syntax gives an f16 by its bits.
    python_cell(&numbers, elem == ELEM_F32 || elem == ELEM_F64 ? elem : ELEM_I64, cells[i]);
  }
  return literal(w, tensor_type(w, elem, shape, false), text_string(&numbers),
                 w->styles & ONNX_CONSTANT_NODES);
}

Names onnx_index(OnnxWriter *w, int64_t number) {
  return onnx_constant(w, ELEM_I64, &(Shape){0}, (uint64_t[]){(uint64_t)number});
}

Names onnx_indices(OnnxWriter *w, const char *format, ...) {
  Text numbers = TEXT(w);
  va_list arguments;
  va_start(arguments, format);
  text_vprintf(&numbers, format, arguments);
  va_end(arguments);
  Shape shape = {1, {0}};
  for (Names rest = text_string(&numbers); *rest; take_name(&rest))
    shape.dims[0]++;
  return literal(w, tensor_type(w, ELEM_I64, &shape, false), numbers.chars,
                 w->styles & ONNX_CONSTANT_NODES);
}

// The inputs or outputs of a graph.
typedef struct Ports {
  Text names, typed;
} Ports;

#define PORTS(w) (&(Ports){TEXT(w), TEXT(w)})

static const char *port_type(OnnxWriter *w, const Type *type) {
  const Type *tensor = type->kind == TYPE_LIST ? ir_type(w->m, type->members[0]) : type;
  if (!type_has_cells(tensor))
    w->lacking = "a list of lists or tuples";
  const char *text = type_has_cells(tensor)
                         ? tensor_type(w, tensor->elem, &tensor->shape, w->styles & ONNX_SYMBOLIC)
                         : "";
  return tensor == type ? text : arena_printf(w->arena, "seq(%s)", text);
}

// Adds fresh names for the leaves of a type, or else those at the start of `*rest`. An output must
// come from a node of its own graph, and stand only once.
static void add_ports(OnnxWriter *w, Ports *ports, TypeId id, Names *rest) {
  const Type *type = ir_type(w->m, id);
  for (uint32_t i = 0; type->kind == TYPE_TUPLE && i < type->member_count; i++)
    add_ports(w, ports, type->members[i], rest);
  if (type->kind == TYPE_TUPLE)
    return;
  Word name = rest ? take_name(rest) : framework_word(onnx_fresh(w));
  if (rest && !map_get(&w->graph->made, hash_bytes(name.chars, name.length)))
    name = framework_word(onnx_node(w, "Identity(%.*s)", WORD_ARGS(name)));
  if (rest)
    *map_slot(w->arena, &w->graph->made, hash_bytes(name.chars, name.length)) = false;
  add_item(&ports->names, arena_string(w->arena, name.chars, name.length));
  add_item(&ports->typed, arena_printf(w->arena, "%s %.*s", port_type(w, type), WORD_ARGS(name)));
}

static Names add_input(OnnxWriter *w, Ports *ports, TypeId type) {
  size_t start = ports->names.length;
  add_ports(w, ports, type, NULL);
  Names added = text_string(&ports->names) + start;
  return arena_printf(w->arena, "%s", added + strspn(added, ", "));
}

static void define(OnnxWriter *w, Ports *ports, const ValueId *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    w->values[values[i]] = add_input(w, ports, value_type_id(w->m, values[i]));
}

static void give(OnnxWriter *w, Ports *ports, const ValueId *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    add_ports(w, ports, value_type_id(w->m, values[i]), &(Names){w->values[values[i]]});
}

Names onnx_names(OnnxWriter *w, const ValueId *values, uint32_t count) {
  Text names = TEXT(w);
  for (uint32_t i = 0; i < count; i++)
    add_item(&names, w->values[values[i]]);
  return text_string(&names);
}

// These two stand around the nodes of a graph.
static OnnxGraph *open_graph(OnnxWriter *w, OnnxGraph *graph) {
  OnnxGraph *outer = w->graph;
  w->graph = graph;
  w->depth++;
  return outer;
}

static const char *close_graph(OnnxWriter *w, OnnxGraph *outer, const char *inputs,
                               const char *outputs) {
  Text text = TEXT(w), *initializers = &w->graph->initializers;
  text_printf(&text, "(%s) => (%s)", inputs, outputs);
  if (initializers->length)
    text_printf(&text, " <%s>", text_string(initializers));
  text_printf(&text, " {\n%s", text_string(&w->graph->nodes));
  text_indent(&text, --w->depth);
  text_add_char(&text, '}');
  w->graph = outer;
  if ((w->size += text.length) > SUBSET_MAX_TEXT)
    w->lacking = "a program of this size";
  return text_string(&text);
}

static const Op *write_region(OnnxWriter *w, RegionId region);

static const char *write_body(OnnxWriter *w, RegionId id, OnnxGraph *graph) {
  const Region *region = ir_region(w->m, id);
  OnnxGraph *outer = open_graph(w, graph);
  Ports *inputs = PORTS(w), *outputs = PORTS(w);
  define(w, inputs, region->params, region->param_count);
  const Op *yield = write_region(w, id);
  give(w, outputs, yield->operands, yield->operand_count);
  if (!outputs->names.length)
    w->lacking = "a program with no result";
  return graph->initializers.arena
             ? close_graph(w, outer, text_string(&inputs->typed), text_string(&outputs->typed))
             : close_graph(w, outer, text_string(&inputs->names), text_string(&outputs->names));
}

static void bind(OnnxWriter *w, const ValueId *to, const ValueId *from, uint32_t count) {
  Names *names = ARENA_ARRAY(w->arena, Names, count);
  for (uint32_t i = 0; i < count; i++)
    names[i] = w->values[from[i]];
  for (uint32_t i = 0; i < count; i++)
    w->values[to[i]] = names[i];
}

// A Loop tests at the end of a trip, so the first region of a `while` stands before it too.
static const Op *write_test(OnnxWriter *w, const Op *op, const Op *before) {
  bind(w, ir_region(w->m, op->regions[0])->params, before->operands, before->operand_count);
  return write_region(w, op->regions[0]);
}

// A `for` that is left counts from 0 in steps of 1.
static void write_loop(OnnxWriter *w, const Op *op, Names results) {
  bool counts = op->kind == OP_FOR;
  const Op *test = counts ? NULL : write_test(w, op, op);
  Names starts = counts ? arena_printf(w->arena, "%s, \"\", %s", w->values[op->operands[1]],
                                       onnx_names(w, op->operands + 3, op->result_count))
                        : arena_printf(w->arena, "\"\", %s",
                                       onnx_names(w, test->operands, test->operand_count));
  const Region *body = ir_region(w->m, op->regions[!counts]);
  OnnxGraph *outer = open_graph(w, GRAPH(w));
  Ports *inputs = PORTS(w), *outputs = PORTS(w);
  Names trip = add_input(w, inputs, ELEM_I64), goes_on = add_input(w, inputs, ELEM_BOOL);
  if (counts) {
    w->values[body->params[0]] = trip;
    add_ports(w, outputs, ELEM_BOOL, &goes_on);
  }
  define(w, inputs, body->params + counts, op->result_count);
  const Op *yield = write_region(w, op->regions[!counts]);
  yield = counts ? yield : write_test(w, op, yield);
  give(w, outputs, yield->operands, yield->operand_count);
  const char *graph =
      close_graph(w, outer, text_string(&inputs->typed), text_string(&outputs->typed));
  text_printf(start_node(w, results), "Loop(%s) <body = trip %s>\n", starts, graph);
}

Names onnx_scan(OnnxWriter *w, const Op *op) {
  const Type *type = operand_type(w->m, op, 0);
  int axis = (int)op->attrs.axis;
  Shape shape = shape_without_axis(&type->shape, axis);
  uint64_t neutral = oracle_neutral(op->attrs.combine, type->elem);
  Names start = onnx_constant(w, type->elem, &(Shape){0}, &neutral);
  start = onnx_node(
      w, "Expand(%s, %s)", start,
      onnx_indices(w, "%s", entries_text(w->arena, (int32_t *)shape.dims, 0, shape.rank)));
  TypeId slice = type_shaped(&((Module *)w->m)->types, TYPE_TENSOR, type->elem, shape);
  OnnxGraph *outer = open_graph(w, GRAPH(w));
  Ports *inputs = PORTS(w), *outputs = PORTS(w);
  add_input(w, inputs, slice);
  add_input(w, inputs, slice);
  Names both = onnx_node(w, "%s(%s)", onnx_op_name(op->attrs.combine, type->elem),
                         text_string(&inputs->names));
  add_ports(w, outputs, slice, &(Names){both});
  add_ports(w, outputs, slice, &(Names){both});
  const char *graph =
      close_graph(w, outer, text_string(&inputs->typed), text_string(&outputs->typed));
  Names last = onnx_fresh(w), all = onnx_fresh(w);
  text_printf(start_node(w, arena_printf(w->arena, "%s, %s", last, all)),
              "Scan(%s, %s) <num_scan_inputs = 1, scan_input_axes = [%d], scan_output_axes = [%d], "
              "body = step %s>\n",
              start, w->values[op->operands[0]], axis, axis, graph);
  return op->kind == OP_SCAN ? all : last;
}

static void write_control(OnnxWriter *w, const Op *op) {
  Ports *ports = PORTS(w);
  define(w, ports, op->results, op->result_count);
  Names results = text_string(&ports->names), x = onnx_names(w, op->operands, op->operand_count);
  if (!*results) // a node needs an output, and nothing here has an effect
    return;
  if (op->kind == OP_CALL) {
    text_printf(start_node(w, results), "local.f%u(%s)\n", (FuncId)op->attrs.callee, x);
  } else if (op->kind == OP_IF) {
    const char *first = write_body(w, op->regions[0], GRAPH(w));
    const char *second = write_body(w, op->regions[1], GRAPH(w));
    text_printf(start_node(w, results), "If(%s) <then_branch = yes %s, else_branch = no %s>\n", x,
                first, second);
  } else {
    write_loop(w, op, results);
  }
}

static Names write_data(OnnxWriter *w, const Op *op) {
  Names x = onnx_names(w, op->operands, op->operand_count);
  const Type *type = value_type(w->m, op->results[0]);
  if (op->kind == OP_TUPLE)
    return x;
  if (op->kind == OP_PROJECT) {
    Text names = TEXT(w);
    for (uint32_t i = 0; i <= op->attrs.index; i++) {
      Names leaves = add_input(w, PORTS(w), operand_type(w->m, op, 0)->members[i]);
      for (names.length = 0; *leaves; take_name(&leaves)) {
        Word name = take_name(&x);
        add_item(&names, arena_string(w->arena, name.chars, name.length));
      }
    }
    return text_string(&names);
  }
  if (op->kind != OP_LIST)
    return onnx_node(w, "Sequence%s(%s)", op->kind == OP_LIST_GET ? "At" : "Length", x);
  port_type(w, type);
  return *x ? onnx_node(w, "SequenceConstruct(%s)", x)
            : onnx_node(w, "SequenceEmpty<dtype = %d>()",
                        onnx_type_code(ir_type(w->m, type->members[0])->elem));
}

// Gives its terminator.
static const Op *write_region(OnnxWriter *w, RegionId region) {
  FOR_OPS(id, w->m, region) {
    const Op *op = ir_op(w->m, id);
    OpFamily family = op_table[op->kind].family;
    if (!op->next || w->lacking)
      break;
    if (family == FAMILY_CONTROL)
      write_control(w, op);
    else if (!fold_is_absorbed(w->m, op) && !onnx_is_in_layer(w->m, op, w->styles))
      w->values[op->results[0]] = family == FAMILY_DATA ? write_data(w, op) : onnx_math(w, op);
  }
  return region_terminator(w->m, region);
}

static const char *write_model(OnnxWriter *w) {
  const char *opsets =
      arena_printf(w->arena, "opset_import: [\"\": %d%s]", w->styles & ONNX_OPSET_17 ? 17 : 21,
                   w->styles & ONNX_FUNCTIONS ? ", \"local\": 1" : "");
  Text model = TEXT(w);
  text_printf(&model, "<ir_version: %d, %s>\nmain %s\n", w->styles & ONNX_OPSET_17 ? 8 : 10, opsets,
              write_body(w, ir_func(w->m, module_main(w->m))->body, GRAPH(w)));
  bool *is_written = ARENA_ZEROED(w->arena, bool, ir_func_limit(w->m));
  for (bool found = true; found && !w->lacking;) {
    found = false;
    FOR_FUNCS(func, w->m) {
      if (is_written[func] ||
          !strstr(text_string(&model), arena_printf(w->arena, "local.f%u(", func)))
        continue;
      found = is_written[func] = true;
      text_printf(&model, "<domain: \"local\", %s>\nf%u %s\n", opsets, func,
                  write_body(w, ir_func(w->m, func)->body, &(OnnxGraph){.nodes = TEXT(w)}));
    }
  }
  return text_string(&model);
}

const char *onnx_export(Arena *arena, const Module *m, ItemSet styles, Diag *diag) {
  OnnxWriter w = {dataflow_lower(arena, m, onnx_spelling, styles, diag), arena, .styles = styles};
  if (!w.m)
    return NULL;
  w.values = ARENA_ARRAY(arena, Names, ir_value_limit(w.m));
  for (ValueId value = 0; value < ir_value_limit(w.m); value++)
    w.values[value] = "";
  const char *text = write_model(&w);
  if (w.needs_opset_21 && styles & ONNX_OPSET_17)
    return onnx_export(arena, m, styles & ~(ItemSet)ONNX_OPSET_17, diag);
  if (w.lacking)
    diag_fail(diag, "the target onnx cannot express %s", w.lacking);
  return w.lacking ? NULL : text;
}
