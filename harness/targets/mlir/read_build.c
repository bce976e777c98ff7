// Small pieces of our IR that the reader builds often.
#include "harness/targets/mlir/reader.h"

#include "src/ir/typing.h"

ValueId mlir_number(Reader *r, int64_t number) {
  return build_const(&r->b, ELEM_I64, (uint64_t)number);
}

bool mlir_is_number(const Reader *r, ValueId value, int64_t *number) {
  const Op *constant = value_op_if(r->m, value, OP_CONST);
  *number = constant ? (int64_t)constant->attrs.cell : 0;
  return constant && value_type_id(r->m, value) == ELEM_I64;
}

// The tool's output may be ill-typed, and the builder must not see that.
static ValueId checked(Reader *r, OpKind kind, TypeId type, IdVec operands) {
  Typing typing = op_result_type(r->m, kind, operands.at, operands.count, &(Attrs){0}, type);
  if (typing.error)
    mlir_refuse(r, arena_printf(r->arena, " as `%s`, since %s", op_table[kind].name, typing.error));
  if (typing.result)
    return build_value(&r->b, kind, typing.result, operands.at, operands.count, NULL);
  build_statement(&r->b, kind, operands.at, operands.count);
  return 0;
}

ValueId mlir_binary(Reader *r, OpKind kind, ValueId x, ValueId y) {
  return checked(r, kind, 0, IDS(x, y));
}

ValueId mlir_select(Reader *r, ValueId condition, ValueId x, ValueId y) {
  return checked(r, OP_SELECT, 0, IDS(condition, x, y));
}

ValueId mlir_retype(Reader *r, OpKind kind, TypeId type, ValueId x) {
  return checked(r, kind, type, IDS(x));
}

static ValueId folded(Reader *r, OpKind kind, ValueId x, ValueId y) {
  int64_t a, b, neutral = kind == OP_MUL;
  bool knows_a = mlir_is_number(r, x, &a), knows_b = mlir_is_number(r, y, &b);
  if ((knows_a && a == neutral) || (knows_b && b == neutral))
    return knows_a && a == neutral ? y : x;
  if (!knows_a || !knows_b)
    return mlir_binary(r, kind, x, y);
  return build_const(&r->b, ELEM_I64, kind == OP_MUL ? (uint64_t)a * b : (uint64_t)a + b);
}

ValueId mlir_sum(Reader *r, ValueId x, ValueId y) {
  return folded(r, OP_ADD, x, y);
}

ValueId mlir_product(Reader *r, ValueId x, ValueId y) {
  return folded(r, OP_MUL, x, y);
}

ValueId mlir_indexed(Reader *r, OpKind kind, ValueId array, ValueId x, const ValueId *indices) {
  uint32_t rank = value_type(r->m, array)->shape.rank;
  if (!rank)
    return x ? x : array;
  ValueId operands[2 + MAX_RANK] = {array, x};
  uint32_t first = x ? 2 : 1;
  memcpy(operands + first, indices, rank * sizeof *indices);
  return checked(r, kind, 0, (IdVec){operands, first + rank, 0});
}

ValueId mlir_stretched(Reader *r, ValueId x, TypeId type) {
  return value_type_id(r->m, x) == type ? x : mlir_retype(r, OP_BROADCAST, type, x);
}

ValueId mlir_reshaped(Reader *r, ValueId tensor, Shape shape) {
  const Type *from = value_type(r->m, tensor);
  TypeId type = type_array(&r->m->types, TYPE_TENSOR, from->elem, shape);
  if (!from->shape.rank || type == value_type_id(r->m, tensor))
    return mlir_stretched(r, tensor, type);
  if (shape.rank)
    return mlir_retype(r, OP_RESHAPE, type, tensor);
  ValueId zero = mlir_number(r, 0);
  return mlir_indexed(r, OP_EXTRACT, tensor, 0, (ValueId[MAX_RANK]){zero, zero, zero, zero});
}

ValueId mlir_garbage(Reader *r, TypeId id) {
  const Type *type = ir_type(r->m, id);
  if (type->kind == TYPE_REF)
    return mlir_retype(r, OP_REF_NEW, 0, mlir_garbage(r, type->members[0]));
  if (type->kind == TYPE_BUFFER)
    return mlir_retype(r, OP_ALLOC, id, mlir_garbage(r, type->elem));
  if (type->kind == TYPE_TUPLE) {
    IdVec items = {0};
    for (uint32_t i = 0; i < type->member_count; i++)
      VEC_PUSH(r->arena, &items, mlir_garbage(r, type->members[i]));
    return checked(r, OP_TUPLE, id, items);
  }
  int64_t bits = 0x5b5b5b5b5b5b5b5b ^ -(int64_t)r->options->other_garbage;
  uint64_t cell = elem_is_float(type->elem) ? (uint64_t)bits >> (64 - elem_bits(type->elem))
                                            : cell_from_int(type->elem, bits);
  return build_const(&r->b, id, cell);
}

void mlir_require(Reader *r, ValueId condition, MlirFault fault) {
  build_op(&r->b, &(OpSpec){.kind = OP_ASSERT,
                            .operands = &condition,
                            .operand_count = 1,
                            .attrs.code = MLIR_FAULT_CODES + fault});
}

OpId mlir_open(Reader *r, OpKind kind, IdVec operands, uint32_t region_count) {
  return build_op(&r->b, &(OpSpec){.kind = kind,
                                   .operands = operands.at,
                                   .operand_count = operands.count,
                                   .region_count = region_count});
}

IdVec mlir_enter(Reader *r, OpId op, uint32_t region, IdVec like) {
  r->b = builder_at_end(r->m, ir_op(r->m, op)->regions[region]);
  IdVec params = {0};
  for (uint32_t i = 0; i < like.count; i++)
    VEC_PUSH(r->arena, &params,
             region_add_param(r->m, r->b.region, value_type_id(r->m, like.at[i])));
  return params;
}

void mlir_leave(Reader *r, OpId op, IdVec yielded) {
  build_statement(&r->b, OP_YIELD, yielded.at, yielded.count);
  r->b = builder_after(r->m, op);
}

IdVec mlir_add_results(Reader *r, OpId op, IdVec like) {
  IdVec results = {0};
  for (uint32_t i = 0; i < like.count; i++)
    VEC_PUSH(r->arena, &results, op_add_result(r->m, op, value_type_id(r->m, like.at[i])));
  return results;
}

void mlir_nest_add(Reader *r, LoopNest *nest, ValueId lower, ValueId upper, ValueId step) {
  if (nest->count == MOST_LOOPS)
    mlir_refuse(r, " with so many loops");
  OpId loop = mlir_open(r, OP_FOR, IDS(lower, upper, step), 1);
  for (uint32_t i = 0; i < nest->carried.count; i++)
    op_add_operand(r->m, loop, nest->carried.at[i]);
  nest->counters[nest->count] =
      region_add_param(r->m, ir_op(r->m, loop)->regions[0], value_type_id(r->m, lower));
  nest->carried = mlir_enter(r, loop, 0, nest->carried);
  nest->loops[nest->count++] = loop;
}

void mlir_nest_add_range(Reader *r, LoopNest *nest, ValueId size) {
  ValueId zero = mlir_number(r, 0);
  mlir_nest_add(r, nest, zero, size, mlir_number(r, 1));
}

IdVec mlir_nest_close(Reader *r, LoopNest *nest, IdVec carried) {
  while (nest->count) {
    OpId loop = nest->loops[--nest->count];
    mlir_leave(r, loop, carried);
    carried = mlir_add_results(r, loop, carried);
  }
  return carried;
}
