// Graphs, their names and constants, and the way from a node to its rule.
#include "harness/targets/onnx/read/reader.h"
#include "harness/targets/worker/wire.h"
#include "src/ir/verify.h"

static uint64_t key_of(const json_t *name) {
  return hash_bytes(json_string_value(name), json_string_length(name));
}

static void define(OnnxReader *r, const json_t *name, ValueId value) {
  *map_slot(r->scratch, &r->scope->values, key_of(name)) = value;
}

static ValueId look_up(OnnxReader *r, const json_t *name) {
  for (const Scope *scope = r->scope; scope && json_string_length(name); scope = scope->outer)
    if (map_get(&scope->values, key_of(name)))
      return (ValueId)map_get(&scope->values, key_of(name));
  if (json_string_length(name))
    rd_refuse(r, "passfuzz cannot compute the optional output '%s'", json_string_value(name));
  return 0;
}

static TypeId read_type(OnnxReader *r, const json_t *tensor) {
  const char *name = json_string_value(json_array_get(tensor, 0));
  name = name ? name : "";
  const json_t *sizes = json_array_get(tensor, 2);
  Shape shape = {0};
  for (size_t i = 0; i < json_array_size(sizes); i++)
    rd_add_axis(r, &shape, json_integer_value(json_array_get(sizes, i)));
  for (Elem elem = 1; elem < ELEM_END; elem++)
    if (onnx_type_code(elem) && strcmp(elem_name(elem), name) == 0)
      return rd_tensor_type(r, elem, shape);
  rd_refuse(r, "passfuzz does not know the type %s", name);
}

// A tensor is an array as wire.h has it in an input.
static Datum *read_tensor(OnnxReader *r, Arena *arena, const json_t *tensor) {
  const Type *type = ir_type(r->m, read_type(r, tensor));
  const json_t *digits = json_array_get(tensor, 1);
  if (json_string_length(digits) != (size_t)2 * elem_bytes(type->elem) * type->cell_count)
    rd_refuse(r, "a tensor's data does not fit its shape");
  Datum *datum = datum_array(arena, TYPE_TENSOR, type->elem, &type->shape);
  wire_decode(json_string_value(digits), type->elem, datum->cells, type->cell_count);
  return datum;
}

static ValueId read_constant(OnnxReader *r, const json_t *tensor) {
  ArenaMark mark = arena_mark(r->scratch);
  ValueId x =
      build_const_cells(&r->b, read_type(r, tensor), read_tensor(r, r->scratch, tensor)->cells);
  arena_release(r->scratch, mark);
  return x;
}

ValueId rd_input(OnnxReader *r, size_t index) {
  return look_up(r, json_array_get(json_object_get(r->node, "inputs"), index));
}

IdVec rd_inputs(OnnxReader *r, size_t first) {
  IdVec inputs = {0};
  for (size_t i = first; i < json_array_size(json_object_get(r->node, "inputs")); i++)
    VEC_PUSH(r->scratch, &inputs, rd_input(r, i));
  return inputs;
}

static const json_t *attribute(const OnnxReader *r, const char *name) {
  return json_object_get(json_object_get(r->node, "named"), name);
}

ValueId rd_named(OnnxReader *r, const char *name) {
  const json_t *item = attribute(r, name);
  return json_is_array(item)     ? read_constant(r, item)
         : json_is_integer(item) ? rd_input(r, (size_t)json_integer_value(item))
                                 : 0;
}

int64_t rd_integer(OnnxReader *r, const char *name, int64_t otherwise) {
  Numbers numbers = rd_numbers(r, rd_named(r, name));
  return numbers.count ? numbers.at[0] : otherwise;
}

bool rd_is(OnnxReader *r, const char *name, const char *value) {
  return strcmp(worker_text(json_object_get(r->node, "named"), name), value) == 0;
}

static ValueId apply_rule(OnnxReader *r) {
  static const NodeRule *const lists[] = {rd_math_rules, rd_layout_rules, rd_control_rules};
  const char *word = arena_printf(r->scratch, " %s ", worker_text(r->node, "op"));
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    for (const NodeRule *rule = lists[i]; rule->ops; rule++)
      if (strstr(rule->ops, word))
        return rule->read(r);
  ValueId result = rd_elementwise(r);
  if (!result)
    rd_refuse(r, "passfuzz does not know this op");
  return result;
}

static IdVec read_graph(OnnxReader *r, const json_t *graph, IdVec arguments) {
  const json_t *outer_node = r->node, *inputs = json_object_get(graph, "inputs");
  Scope *outer = r->scope;
  r->scope = ARENA_ZEROED(r->scratch, Scope, 1);
  r->scope->outer = outer;
  if (json_array_size(inputs) != arguments.count)
    rd_refuse(r, "its graph has %zu inputs, and gets %u", json_array_size(inputs), arguments.count);
  for (uint32_t k = 0; k < arguments.count; k++)
    define(r, json_array_get(inputs, k), arguments.at[k]);
  size_t i;
  json_t *item;
  json_array_foreach(json_object_get(graph, "initializers"), i, item)
      define(r, json_array_get(item, 0), read_constant(r, json_array_get(item, 1)));
  json_array_foreach(json_object_get(graph, "nodes"), i, item) {
    r->node = item;
    r->results = (IdVec){0};
    if (!rd_output_count(r))
      rd_refuse(r, "it has no output");
    ValueId only = apply_rule(r);
    for (uint32_t k = 0; k < rd_output_count(r) && k < (only ? 1 : r->results.count); k++)
      define(r, json_array_get(json_object_get(item, "outputs"), k),
             only ? only : r->results.at[k]);
  }
  r->node = outer_node;
  IdVec outputs = {0};
  json_array_foreach(json_object_get(graph, "outputs"), i, item)
      VEC_PUSH(r->scratch, &outputs, look_up(r, item));
  r->scope = outer;
  return outputs;
}

IdVec rd_subgraph(OnnxReader *r, const char *name, IdVec arguments) {
  return read_graph(r, attribute(r, name), arguments);
}

// Folding and attributes leave constants behind. The ops of the model that nothing uses stay, since
// ONNX Runtime may run them, and so they must be defined too.
static void erase_unused_constants(Module *m) {
  for (OpId id = ir_op_limit(m); --id;) {
    const Op *op = ir_op(m, id);
    if (op->kind == OP_CONST && op_results_unused(m, id))
      op_erase(m, id);
  }
}

static void read_model(OnnxReader *r, const json_t *model, Case *c) {
  FuncId entry = func_add(r->m, "main");
  RegionId body = ir_func(r->m, entry)->body;
  r->b = builder_at_end(r->m, body);
  const json_t *params = json_object_get(model, "params"), *graph = json_object_get(model, "graph");
  IdVec arguments = {0};
  Input input = {.arguments = ARENA_ARRAY(r->m->arena, Datum *, json_array_size(params) + 1)};
  for (size_t i = 0; i < json_array_size(params); i++) {
    const json_t *param = json_array_get(params, i);
    VEC_PUSH(r->scratch, &arguments, region_add_param(r->m, body, read_type(r, param)));
    if (json_is_string(json_array_get(param, 1)))
      input.arguments[input.argument_count++] = read_tensor(r, r->m->arena, param);
  }
  IdVec results = graph ? read_graph(r, graph, arguments) : (IdVec){0};
  for (uint32_t i = 0; i < results.count; i++)
    if (value_type(r->m, results.at[i])->kind != TYPE_TENSOR)
      rd_refuse(r, "output %u of the model is no tensor", i);
  build_statement(&r->b, OP_RETURN, results.at, results.count);
  func_set_results(r->m, entry, value_types(r->m, results.at, results.count, r->scratch),
                   results.count);
  erase_unused_constants(r->m);
  Flaw flaw;
  if (!module_verify(r->m, r->scratch, &flaw))
    rd_refuse(r, "%s", flaw.rule);
  c->module = r->m;
  c->inputs = (InputVec){0};
  if (input.argument_count == arguments.count)
    VEC_PUSH(r->m->arena, &c->inputs, input);
}

typedef struct Reading {
  OnnxReader reader;
  const json_t *model;
  Case *c;
  bool is_read;
} Reading;

static void try_reading(void *context) {
  Reading *reading = context;
  if (setjmp(reading->reader.escape))
    return;
  read_model(&reading->reader, reading->model, reading->c);
  reading->is_read = true;
}

bool onnx_read(Arena *arena, const json_t *model, Case *c, Diag *diag) {
  if (*worker_text(model, "unreadable"))
    return diag_fail(diag, "%s", worker_text(model, "unreadable"));
  // A few nodes can ask for large constants.
  Arena scratch = {.limit = arena->limit};
  ArenaMark mark = arena_mark(arena);
  Reading reading = {{module_new(arena), .scratch = &scratch, .diag = diag}, model, c, false};
  if (!arena_guard(arena, &scratch, try_reading, &reading))
    arena_explain(arena, "the reader", diag);
  if (!reading.is_read)
    arena_release(arena, mark);
  arena_destroy(&scratch);
  return reading.is_read;
}
