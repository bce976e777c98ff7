#include "harness/targets/onnx/read/reader.h"
#include "oracle/oracle.h"
#include "src/ir/clone.h"
#include "src/ir/typing.h"

enum { MOST_OPS = 1 << 20, MOST_FOLDED_CELLS = 64, FOLDING_FUEL = 100000 };

void rd_refuse(OnnxReader *r, const char *format, ...) {
  Text cause = {.arena = r->scratch};
  va_list arguments;
  va_start(arguments, format);
  text_vprintf(&cause, format, arguments);
  va_end(arguments);
  if (r->node)
    diag_fail(r->diag, "the %s node that gives '%s': %s", worker_text(r->node, "op"),
              worker_text(r->node, "name"), text_string(&cause));
  else
    diag_fail(r->diag, "%s", text_string(&cause));
  longjmp(r->escape, 1);
}

const Type *rd_type(OnnxReader *r, ValueId x) {
  if (!x || !type_has_cells(value_type(r->m, x)))
    rd_refuse(r, "it lacks a tensor");
  return value_type(r->m, x);
}

TypeId rd_tensor_type(OnnxReader *r, Elem elem, Shape shape) {
  if (shape_is_too_large(&shape))
    rd_refuse(r, "a tensor has more than %d elements", MAX_ARRAY_CELLS);
  return type_shaped(&r->m->types, TYPE_TENSOR, elem, shape);
}

// Arithmetic on floats stays, since it needs its bounds.
static bool is_foldable(const Module *m, const Op *op) {
  const Type *type = value_type(m, op->results[0]);
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (!value_op_if(m, op->operands[i], OP_CONST) ||
        operand_type(m, op, i)->cell_count > MOST_FOLDED_CELLS)
      return false;
  return type->kind == TYPE_TENSOR && type->cell_count <= MOST_FOLDED_CELLS &&
         (!elem_is_float(type->elem) || op->kind == OP_CONVERT || op->kind == OP_RESHAPE);
}

static ValueId folded(OnnxReader *r, ValueId x) {
  const Op *op = ir_op(r->m, value_op(r->m, x));
  if (!is_foldable(r->m, op))
    return x;
  ArenaMark mark = arena_mark(r->scratch);
  Module *alone = module_new(r->scratch);
  FuncId entry = func_add(alone, "main");
  Builder b = builder_at_end(alone, ir_func(alone, entry)->body);
  Cloner cloner = cloner_new(r->m, alone, r->scratch);
  for (uint32_t i = 0; i < op->operand_count; i++)
    clone_op(&cloner, &b, value_op(r->m, op->operands[i]));
  const ValueId *result = ir_op(alone, clone_op(&cloner, &b, value_op(r->m, x)))->results;
  build_statement(&b, OP_RETURN, result, 1);
  func_set_results(alone, entry, (TypeId[]){value_type_id(alone, *result)}, 1);
  Outcome outcome = {0};
  oracle_run(oracle_new(r->scratch, alone), &(Input){0},
             &(OracleOptions){.fuel = FOLDING_FUEL, .watched = ~(Hazards)0}, &outcome);
  if (outcome.end == END_RETURNED && !outcome.hazards)
    x = build_const_cells(&r->b, value_type_id(r->m, x), outcome.results[0]->cells);
  arena_release(r->scratch, mark);
  return x;
}

ValueId rd_make(OnnxReader *r, OpKind kind, TypeId declared, const ValueId *operands,
                uint32_t count, const Attrs *attrs) {
  if (ir_op_limit(r->m) > MOST_OPS)
    rd_refuse(r, "the model has more than %d ops once its loops are unrolled", MOST_OPS);
  for (uint32_t i = 0; i < count; i++)
    if (!operands[i])
      rd_refuse(r, "it lacks an input");
  Typing typing =
      op_result_type(r->m, kind, operands, count, attrs ? attrs : &(Attrs){0}, declared);
  if (typing.error)
    rd_refuse(r, "as the op `%s`, %s", op_table[kind].name, typing.error);
  ValueId x = build_value(&r->b, kind, typing.result, operands, count, attrs);
  if (type_id_is_scalar(typing.result))
    return build_value(&r->b, OP_BROADCAST, rd_tensor_type(r, rd_elem(r, x), (Shape){0}), &x, 1,
                       NULL);
  return folded(r, x);
}

void rd_add_axis(OnnxReader *r, Shape *shape, int64_t size) {
  if (shape->rank == MAX_RANK)
    rd_refuse(r, "a tensor has more than %d axes", MAX_RANK);
  if (size < 0 || size > MAX_ARRAY_CELLS)
    rd_refuse(r, "the size %lld is not from 0 to %d", (long long)size, MAX_ARRAY_CELLS);
  shape->dims[shape->rank++] = (uint32_t)size;
}

uint32_t rd_axis(OnnxReader *r, int64_t axis, uint32_t rank) {
  if (axis < -(int64_t)rank || axis >= rank)
    rd_refuse(r, "a tensor of rank %u has no axis %lld", rank, (long long)axis);
  return (uint32_t)(axis < 0 ? axis + rank : axis);
}

ValueId rd_number(OnnxReader *r, Elem elem, double number) {
  return build_const(&r->b, rd_tensor_type(r, elem, (Shape){0}),
                     elem_is_float(elem) ? cell_from_double(elem, number)
                                         : cell_from_int(elem, (int64_t)number));
}

ValueId rd_row(OnnxReader *r, Numbers numbers) {
  return build_const_cells(&r->b, rd_tensor_type(r, ELEM_I64, (Shape){1, {numbers.count}}),
                           numbers.count ? (const uint64_t *)numbers.at : &(uint64_t){0});
}

Numbers rd_numbers(OnnxReader *r, ValueId x) {
  const Op *constant = value_op_if(r->m, x, OP_CONST);
  if (!x)
    return (Numbers){0};
  if (!constant || elem_is_float(rd_elem(r, x)))
    rd_refuse(r, "a size, an axis or a count depends on the values of an input");
  uint32_t count = value_type(r->m, x)->cell_count;
  return (Numbers){arena_copy(r->scratch, const_cells(constant), count * sizeof(int64_t)), count,
                   count};
}

ValueId rd_scalar(OnnxReader *r, ValueId x) {
  x = rd_resize(r, OP_RESHAPE, x, (Shape){0});
  const Op *constant = value_op_if(r->m, x, OP_CONST);
  return constant ? build_const(&r->b, rd_elem(r, x), *const_cells(constant))
                  : build_unary(&r->b, OP_EXTRACT, x);
}

ValueId rd_convert(OnnxReader *r, ValueId x, Elem elem) {
  return rd_elem(r, x) == elem
             ? x
             : rd_make(r, OP_CONVERT, rd_tensor_type(r, elem, rd_shape(r, x)), &x, 1, NULL);
}

ValueId rd_resize(OnnxReader *r, OpKind kind, ValueId x, Shape shape) {
  TypeId type = rd_tensor_type(r, rd_elem(r, x), shape);
  return type == value_type_id(r->m, x) ? x : rd_make(r, kind, type, &x, 1, NULL);
}

ValueId rd_unsqueeze(OnnxReader *r, ValueId x, uint32_t axis) {
  Shape from = rd_shape(r, x), to = {0};
  for (uint32_t i = 0; i <= from.rank; i++)
    rd_add_axis(r, &to, i == axis ? 1 : from.dims[i - (i > axis)]);
  return rd_resize(r, OP_RESHAPE, x, to);
}

ValueId rd_slice(OnnxReader *r, ValueId x, uint32_t axis, int64_t first, int64_t count,
                 int64_t step) {
  Shape shape = rd_shape(r, x);
  if (step != 1 && count > 1) {
    Numbers places = {0};
    for (int64_t i = 0; i < count; i++)
      VEC_PUSH(r->scratch, &places, first + i * step);
    return RD_OP(r, OP_GATHER, RD_AXIS(axis), x, rd_row(r, places));
  }
  if (count && (count < 0 || first < 0 || first > shape.dims[axis] - count))
    rd_refuse(r, "a part lies outside its tensor");
  ValueId operands[1 + MAX_RANK] = {x};
  for (uint32_t i = 0; i < shape.rank; i++)
    operands[1 + i] = build_const(&r->b, ELEM_I64, i == axis && count ? (uint64_t)first : 0);
  shape.dims[axis] = (uint32_t)count;
  return rd_make(r, OP_EXTRACT_SLICE, rd_tensor_type(r, rd_elem(r, x), shape), operands,
                 1 + shape.rank, NULL);
}

ValueId rd_pick(OnnxReader *r, ValueId x, uint32_t axis, int64_t index) {
  Shape shape = rd_shape(r, x);
  return rd_resize(r, OP_RESHAPE, rd_slice(r, x, axis, index, 1, 1),
                   shape_without_axis(&shape, axis));
}

ValueId rd_stack(OnnxReader *r, IdVec parts, uint32_t axis) {
  IdVec slices = {0};
  for (uint32_t i = 0; i < parts.count; i++)
    VEC_PUSH(r->scratch, &slices, rd_unsqueeze(r, parts.at[i], axis));
  return rd_make(r, OP_CONCAT, 0, slices.at, slices.count, RD_AXIS(axis));
}

ValueId rd_indices(OnnxReader *r, ValueId indices, ValueId size) {
  indices = rd_convert(r, indices, ELEM_I64);
  ValueId is_negative = RD_OP(r, OP_LT, NULL, indices, rd_number(r, ELEM_I64, 0));
  return RD_OP(r, OP_SELECT, NULL, is_negative, RD_OP(r, OP_ADD, NULL, indices, size), indices);
}
