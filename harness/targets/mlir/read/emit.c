// Lists of values, and ops on scalars.
#include "harness/targets/mlir/read/reader.h"

#include "src/ir/typing.h"

IdVec ids_repeated(Reader *r, uint32_t id, uint32_t count) {
  IdVec ids = {ARENA_ARRAY(r->arena, uint32_t, count), count, 0};
  for (uint32_t i = 0; i < count; i++)
    ids.at[i] = id;
  return ids;
}

IdVec ids_joined(Reader *r, IdVec first, IdVec second) {
  IdVec ids = ids_repeated(r, 0, first.count + second.count);
  for (uint32_t i = 0; i < first.count; i++)
    ids.at[i] = first.at[i];
  for (uint32_t i = 0; i < second.count; i++)
    ids.at[first.count + i] = second.at[i];
  return ids;
}

IdVec ids_part(Reader *r, IdVec ids, uint32_t first, uint32_t count) {
  if (first > ids.count || count > ids.count - first)
    mlir_refuse_form(r);
  return count ? (IdVec){ids.at + first, count, 0} : NO_IDS;
}

const Type *type_of(const Reader *r, ValueId x) {
  return value_type(r->m, x);
}

Elem elem_of(const Reader *r, ValueId x) {
  return type_of(r, x)->elem;
}

uint32_t rank_of(const Reader *r, ValueId x) {
  return type_of(r, x)->shape.rank;
}

bool is_known_index(const Reader *r, ValueId x, int64_t *number) {
  const Op *constant = value_op_if(r->m, x, OP_CONST);
  *number = constant ? (int64_t)constant->attrs.cell : 0;
  return constant && type_of(r, x)->kind == TYPE_SCALAR && elem_is_int(elem_of(r, x));
}

bool is_index_of(const Reader *r, ValueId x, int64_t number) {
  int64_t known;
  return is_known_index(r, x, &known) && known == number;
}

ValueId emit_op(Reader *r, OpKind kind, TypeId type, IdVec operands, const Attrs *attrs) {
  static const Attrs no_attrs;
  attrs = attrs ? attrs : &no_attrs;
  Typing typing = op_result_type(r->m, kind, operands.at, operands.count, attrs, type);
  if (typing.error)
    mlir_refuse(r, arena_printf(r->arena, " as `%s`, since %s", op_table[kind].name, typing.error));
  if (typing.result)
    return build_value(&r->b, kind, typing.result, operands.at, operands.count, attrs);
  build_op(&r->b, &(OpSpec){kind, operands.at, operands.count, .attrs = *attrs});
  return 0;
}

static ValueId change_elem(Reader *r, OpKind kind, ValueId x, Elem elem, Flags flags) {
  if (!type_has_cells(type_of(r, x)))
    mlir_refuse_form(r);
  Flags allowed = flags ? kind_flags(kind, elem_of(r, x)) : 0;
  return emit_op(r, kind, type_with_elem(&r->m->types, value_type_id(r->m, x), elem), IDS(x),
                 &(Attrs){.flags = flags & allowed});
}

ValueId emit_arithmetic(Reader *r, OpKind kind, Flags flags, IdVec operands) {
  if (!operands.count)
    mlir_refuse_form(r);
  Elem elem = elem_of(r, VEC_LAST(&operands));
  if (elem != ELEM_BOOL || elem_in(elem, op_table[kind].elems))
    return emit_op(r, kind, 0, operands,
                   &(Attrs){.flags = flags ? flags & kind_flags(kind, elem) : 0});
  IdVec integers = ids_repeated(r, 0, operands.count);
  for (uint32_t i = 0; i < operands.count; i++)
    integers.at[i] = change_elem(r, OP_CONVERT, operands.at[i], ELEM_I1, 0);
  ValueId result = emit_arithmetic(r, kind, flags, integers);
  return elem_of(r, result) == ELEM_BOOL ? result
                                         : change_elem(r, OP_CONVERT, result, ELEM_BOOL, 0);
}

// To MLIR, a signed true is -1, and narrowing to i1 keeps the lowest bit.
ValueId emit_convert(Reader *r, ValueId x, Elem elem, bool is_unsigned, Flags flags) {
  Elem from = elem_of(r, x);
  int64_t number;
  if (from == elem)
    return x;
  if (elem_is_index(from) && elem_is_index(elem) && is_known_index(r, x, &number))
    return emit_integer(r, elem, number);
  if (elem == ELEM_BOOL)
    return change_elem(r, OP_CONVERT, emit_convert(r, x, ELEM_I1, is_unsigned, flags), elem, 0);
  if (from == ELEM_BOOL && (!is_unsigned || flags))
    return emit_convert(r, change_elem(r, OP_CONVERT, x, ELEM_I1, 0), elem, is_unsigned, flags);
  return change_elem(r, is_unsigned ? OP_UCONVERT : OP_CONVERT, x, elem, flags);
}

ValueId emit_bitcast(Reader *r, ValueId x, Elem elem) {
  return elem_of(r, x) == elem ? x : change_elem(r, OP_BITCAST, x, elem, 0);
}

ValueId emit_cell(Reader *r, Elem elem, uint64_t cell) {
  if (!elem)
    mlir_refuse_form(r);
  for (uint64_t key = hash_add(hash_add(0, cell), elem);; key++) {
    uint64_t *slot = map_slot(r->arena, &r->constants, key);
    ValueId x = (ValueId)*slot;
    if (x && value_type_id(r->m, x) == elem && ir_op(r->m, value_op(r->m, x))->attrs.cell == cell)
      return x;
    if (x)
      continue;
    Builder top =
        r->last_constant ? builder_after(r->m, r->last_constant) : builder_at_start(r->m, r->body);
    *slot = x = build_const(&top, elem, cell);
    r->last_constant = value_op(r->m, x);
    return x;
  }
}

ValueId emit_integer(Reader *r, Elem elem, int64_t number) {
  return elem_is_float(elem) ? emit_real(r, elem, (double)number)
                             : emit_cell(r, elem, elem ? cell_from_int(elem, number) : 0);
}

ValueId emit_real(Reader *r, Elem elem, double number) {
  if (!elem_is_float(elem))
    mlir_refuse_form(r);
  return emit_cell(r, elem, cell_from_double(elem, number));
}

ValueId emit_index(Reader *r, int64_t number) {
  return emit_cell(r, ELEM_INDEX, (uint64_t)number);
}

static ValueId folded(Reader *r, OpKind kind, ValueId x, ValueId y) {
  int64_t a, b, neutral = kind == OP_MUL;
  bool knows_a = is_known_index(r, x, &a), knows_b = is_known_index(r, y, &b);
  if (knows_b && b == neutral)
    return x;
  if (knows_a && a == neutral && kind != OP_SUB)
    return y;
  if (!knows_a || !knows_b)
    return EMIT(r, kind, x, y);
  uint64_t left = (uint64_t)a;
  return emit_integer(r, elem_of(r, x),
                      (int64_t)(kind == OP_MUL   ? left * b
                                : kind == OP_ADD ? left + b
                                                 : left - b));
}

ValueId emit_sum(Reader *r, ValueId x, ValueId y) {
  return folded(r, OP_ADD, x, y);
}

ValueId emit_difference(Reader *r, ValueId x, ValueId y) {
  return folded(r, OP_SUB, x, y);
}

ValueId emit_product(Reader *r, ValueId x, ValueId y) {
  return folded(r, OP_MUL, x, y);
}

ValueId emit_both(Reader *r, ValueId x, ValueId y) {
  return x && y ? EMIT(r, OP_AND, x, y) : x | y;
}

ValueId emit_poison(Reader *r, TypeId id) {
  const Type *type = ir_type(r->m, id);
  if (type->kind != TYPE_TUPLE)
    return emit_op(r, OP_POISON, id, NO_IDS, NULL);
  IdVec items = ids_repeated(r, 0, type->member_count);
  for (uint32_t i = 0; i < items.count; i++)
    items.at[i] = i && type->members[i] == type->members[i - 1] ? items.at[i - 1]
                                                                : emit_poison(r, type->members[i]);
  return emit_tuple(r, items);
}

ValueId emit_item(Reader *r, ValueId tuple, uint64_t index) {
  const Op *maker = value_op_if(r->m, tuple, OP_TUPLE);
  if (maker && index < maker->operand_count)
    return maker->operands[index];
  return emit_op(r, OP_PROJECT, 0, IDS(tuple), &(Attrs){.index = index});
}

ValueId emit_tuple(Reader *r, IdVec items) {
  r->has_tuples = true;
  return emit_op(r, OP_TUPLE, 0, items, NULL);
}

void emit_assume(Reader *r, ValueId condition, HazardIndex hazard) {
  while (rank_of(r, condition))
    condition = emit_along(r, OP_REDUCE, OP_AND, IDS(condition), 0);
  emit_op(r, OP_ASSUME, 0, IDS(emit_scalar(r, condition)), &(Attrs){.hazard = hazard});
}

void emit_assume_equal(Reader *r, ValueId x, ValueId y, HazardIndex hazard) {
  if (x != y)
    emit_assume(r, EMIT(r, OP_EQ, x, y), hazard);
}

IdVec emit_call(Reader *r, FuncId callee, IdVec arguments) {
  const Func *func = ir_func(r->m, callee);
  OpId op = build_op(&r->b, &(OpSpec){OP_CALL, arguments.at, arguments.count, func->results,
                                      func->result_count, .attrs.callee = callee});
  return ids_joined(r, (IdVec){ir_op(r->m, op)->results, func->result_count, 0}, NO_IDS);
}
