#include "harness/targets/torch/model/reader.h"

#include "harness/targets/worker/wire.h"
#include "harness/targets/worker/worker.h"
#include "src/ir/edit.h"
#include "src/ir/typing.h"

#include <stdlib.h>

static const AtenOp *const tables[] = {aten_moves, aten_layers};

const char *aten_known_ops(Arena *arena) {
  Text names = {.arena = arena};
  aten_add_pointwise_names(&names);
  for (size_t i = 0; i < COUNT_OF(tables); i++)
    for (const AtenOp *op = tables[i]; op->names; op++)
      text_printf(&names, "%s ", op->names);
  return text_string(&names);
}

bool aten_is(const AtenReader *r, const char *names) {
  for (const char *at = names; *at; at += strspn(at, " ")) {
    Word name = {at, strcspn(at, " ")};
    if (word_is(name, r->name))
      return true;
    at += name.length;
  }
  return false;
}

static uint32_t number_at(const json_t *object, const char *key) {
  return (uint32_t)json_integer_value(json_object_get(object, key));
}

// 0 if the IR has no such type.
static TypeId type_of_node(AtenReader *r, const json_t *node) {
  const json_t *sizes = json_object_get(node, "shape");
  const char *name = worker_text(node, "elem");
  Elem elem = elem_named((Word){name, strlen(name)});
  Shape shape = {.rank = (uint32_t)json_array_size(sizes)};
  if (!elem || shape.rank > MAX_RANK)
    return 0;
  for (uint32_t axis = 0; axis < shape.rank; axis++)
    shape.dims[axis] =
        (uint32_t)min_u64(json_integer_value(json_array_get(sizes, axis)), MAX_ARRAY_CELLS + 1);
  TypeKind kind = json_object_get(node, "is_written") ? TYPE_BUFFER : TYPE_TENSOR;
  return shape_is_too_large(&shape) ? 0 : type_shaped(&r->b.module->types, kind, elem, shape);
}

static ValueId add_param(AtenReader *r, uint32_t node) {
  TypeId type = type_of_node(r, json_array_get(r->nodes, node));
  if (!type)
    return 0;
  VEC_PUSH(r->arena, &r->program.params, node);
  ValueId param = region_add_param(r->b.module, r->b.region, type);
  return ir_type(r->b.module, type)->kind == TYPE_BUFFER ? build_unary(&r->b, OP_TO_TENSOR, param)
                                                         : param;
}

ValueId aten_tensor(AtenReader *r, const json_t *arg) {
  if (!json_is_object(arg))
    return 0;
  uint32_t node = number_at(arg, "node");
  if (!r->values[node])
    r->values[node] = add_param(r, node);
  return r->values[node];
}

double aten_real(const json_t *arg) {
  return json_is_string(arg) ? strtod(json_string_value(arg), NULL)
                             : json_number_value(arg) + json_is_true(arg);
}

static ValueId typed(AtenReader *r, OpKind kind, const ValueId *operands, uint32_t count,
                     TypeId type, Attrs attrs) {
  for (uint32_t i = 0; i < count; i++)
    if (!operands[i])
      return 0;
  Typing typing = op_result_type(r->b.module, kind, operands, count, &attrs, type);
  return typing.error ? 0 : build_value(&r->b, kind, typing.result, operands, count, &attrs);
}

ValueId aten_op(AtenReader *r, OpKind kind, const ValueId *operands, uint32_t count, Attrs attrs) {
  return typed(r, kind, operands, count, 0, attrs);
}

ValueId aten_shaped(AtenReader *r, OpKind kind, const ValueId *operands, uint32_t count,
                    Shape shape, Attrs attrs) {
  Module *m = r->b.module;
  Elem elem = count && operands[0] ? value_type(m, operands[0])->elem : r->result->elem;
  return typed(r, kind, operands, count, type_shaped(&m->types, TYPE_TENSOR, elem, shape), attrs);
}

ValueId aten_binary(AtenReader *r, OpKind kind, ValueId x, ValueId y) {
  return aten_op(r, kind, OPERANDS(x, y), (Attrs){0});
}

static ValueId converted(AtenReader *r, ValueId x, Elem elem) {
  Module *m = r->b.module;
  if (!x || value_type(m, x)->elem == elem)
    return x;
  return typed(r, OP_CONVERT, &x, 1, type_with_elem(&m->types, value_type_id(m, x), elem),
               (Attrs){0});
}

// PyTorch computes with 16-bit floats in f32, and does not round a number to less than that.
ValueId aten_number(AtenReader *r, double number, Elem elem) {
  bool is_cut = elem_is_float(elem) && elem_bits(elem) < 32 &&
                cell_to_double(elem, cell_from_double(elem, number)) != number;
  Elem own = is_cut ? ELEM_F32 : elem;
  if (!elem_is_float(elem) && !(number >= INT32_MIN && number <= INT32_MAX))
    return 0;
  uint64_t cell =
      elem_is_float(elem) ? cell_from_double(own, number) : cell_from_int(own, (int64_t)number);
  return converted(r, build_const(&r->b, own, elem == ELEM_BOOL ? number != 0 : cell), elem);
}

ValueId aten_operand(AtenReader *r, const json_t *arg, Elem elem) {
  if (json_is_object(arg))
    return converted(r, aten_tensor(r, arg), elem);
  if (json_is_integer(arg) && elem == ELEM_I64)
    return build_const(&r->b, elem, (uint64_t)json_integer_value(arg));
  return !arg || json_is_null(arg) || json_is_array(arg) ? 0 : aten_number(r, aten_real(arg), elem);
}

const Shape *aten_shape(const AtenReader *r, ValueId x) {
  static const Shape none = {0};
  return x ? &value_type(r->b.module, x)->shape : &none;
}

ValueId aten_reshape(AtenReader *r, ValueId x, Shape shape) {
  bool is_scalar = x && value_type(r->b.module, x)->kind == TYPE_SCALAR;
  if (!is_scalar && shapes_equal(aten_shape(r, x), &shape))
    return x;
  return aten_shaped(r, is_scalar ? OP_BROADCAST : OP_RESHAPE, &x, 1, shape, (Attrs){0});
}

ValueId aten_swap_axes(AtenReader *r, ValueId x, uint32_t a, uint32_t b) {
  Attrs attrs = {0};
  for (uint32_t axis = 0; axis < aten_shape(r, x)->rank; axis++)
    attrs.perm[axis] = (uint8_t)(axis == a ? b : axis == b ? a : axis);
  return aten_shape(r, x)->rank < 2 ? x : aten_op(r, OP_TRANSPOSE, &x, 1, attrs);
}

uint32_t aten_axis(const AtenReader *r, const json_t *arg, ValueId x) {
  int64_t axis = json_integer_value(arg), rank = aten_shape(r, x)->rank;
  return (uint32_t)(axis >= 0 ? axis : rank ? axis + rank : 0);
}

static ValueId read_constant(AtenReader *r, const json_t *node, TypeId type) {
  WireReader wire;
  wire_start(&wire, r->arena, worker_text(node, "value"), false);
  Datum **value = wire_read(&wire, r->b.module, &type, 1);
  return value ? build_const_cells(&r->b, type, value[0]->cells) : 0;
}

static ValueId read_elements(AtenReader *r) {
  for (size_t i = 0; i < COUNT_OF(tables); i++)
    for (const AtenOp *op = tables[i]; op->names; op++)
      if (aten_is(r, op->names))
        return r->item && !op->takes_any_item ? 0 : op->read(r, aten_tensor(r, aten_arg(r, 0)));
  return aten_pointwise(r);
}

static ValueId read_node(AtenReader *r, uint32_t index) {
  const json_t *node = json_array_get(r->nodes, index);
  TypeId type = type_of_node(r, node);
  r->name = worker_text(node, "op");
  r->args = json_object_get(node, "args");
  r->item = number_at(node, "item");
  ValueId x = 0;
  if (type) {
    r->result = ir_type(r->b.module, type);
    x = aten_is(r, "constant") ? read_constant(r, node, type)
                               : aten_reshape(r, read_elements(r), r->result->shape);
  }
  r->values[index] = x && value_type_id(r->b.module, x) == type ? x : 0;
  if (!r->values[index] && !r->program.lacking)
    r->program.lacking = arena_printf(r->arena, "%s", worker_text(node, "title"));
  return r->values[index];
}

static AtenReader start(Arena *arena, const json_t *graph) {
  Module *m = module_new(arena);
  const json_t *nodes = json_object_get(graph, "nodes");
  return (AtenReader){arena,
                      builder_at_end(m, ir_func(m, func_add(m, "main"))->body),
                      {.module = m},
                      nodes,
                      .values = ARENA_ZEROED(arena, ValueId, json_array_size(nodes))};
}

// An op that was given up halfway leaves unused ones behind.
static AtenProgram finish(AtenReader *r, const IdVec *results) {
  Module *m = r->b.module;
  TypeId *types = ARENA_ARRAY(r->arena, TypeId, results->count);
  for (uint32_t i = 0; i < results->count; i++)
    types[i] = value_type_id(m, results->at[i]);
  build_statement(&r->b, OP_RETURN, results->at, results->count);
  func_set_results(m, module_main(m), types, results->count);
  FOR_OPS_REVERSE(id, m, r->b.region) {
    const Op *op = ir_op(m, id);
    if (op->kind != OP_EXTERN && op->result_count == 1 && !value_use_count(m, op->results[0]))
      op_erase(m, id);
  }
  return r->program;
}

static AtenReader start_with_arguments(Arena *arena, const json_t *graph) {
  AtenReader r = start(arena, graph);
  for (uint32_t node = 0; node < number_at(graph, "argument_count"); node++)
    r.values[node] = add_param(&r, node);
  return r;
}

static AtenProgram external_call(Arena *arena, const json_t *graph, const char *lacking) {
  AtenReader r = start_with_arguments(arena, graph);
  const json_t *listed = json_object_get(graph, "results");
  IdVec types = {0};
  for (size_t i = 0; i < json_array_size(listed); i++)
    VEC_PUSH(arena, &types, type_of_node(&r, json_array_get(listed, i)));
  OpId call = build_op(&r.b, &(OpSpec){OP_EXTERN, .result_types = types.at,
                                       .result_count = types.count, .attrs.name = "model"});
  r.program.lacking = lacking;
  return finish(&r, &(IdVec){(ValueId *)ir_op(r.b.module, call)->results, types.count, 0});
}

AtenProgram aten_read_whole(Arena *arena, const json_t *graph) {
  AtenReader r = start_with_arguments(arena, graph);
  const json_t *outputs = json_object_get(graph, "outputs");
  for (uint32_t node = r.program.params.count; node < json_array_size(r.nodes); node++)
    if (!read_node(&r, node))
      break;
  if (r.program.lacking || !outputs)
    return external_call(arena, graph, r.program.lacking);
  for (uint32_t i = 0; i < r.program.params.count; i++) {
    const json_t *last_value = json_object_get(json_array_get(r.nodes, i), "last_value");
    ValueId param = ir_region(r.b.module, r.b.region)->params[i];
    if (last_value && value_type(r.b.module, param)->kind == TYPE_BUFFER)
      build_statement(&r.b, OP_COPY_INTO, OPERANDS(param, aten_tensor(&r, last_value)));
  }
  IdVec results = {0};
  for (size_t i = 0; i < json_array_size(outputs); i++)
    VEC_PUSH(arena, &results, aten_tensor(&r, json_array_get(outputs, i)));
  return finish(&r, &results);
}

AtenProgram aten_read_piece(Arena *arena, const json_t *graph, uint32_t first, uint32_t end) {
  AtenReader r = start(arena, graph);
  for (uint32_t node = first; node < end; node++)
    read_node(&r, node);
  IdVec results = {0};
  for (uint32_t node = first; node < end; node++) {
    ValueId x = r.values[node];
    if (x && value_op(r.b.module, x) &&
        (!value_use_count(r.b.module, x) ||
         number_at(json_array_get(r.nodes, node), "last_user") >= end))
      VEC_PUSH(arena, &results, x);
  }
  return results.count ? finish(&r, &results) : (AtenProgram){0};
}
