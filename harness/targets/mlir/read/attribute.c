// The operands, results and attributes of the op being read. The tool's output is not trusted to be
// valid, so each of these refuses what is missing.
#include "harness/targets/mlir/read/reader.h"

#include <ctype.h>
#include <stdlib.h>

void mlir_refuse_form(Reader *r) {
  mlir_refuse(r, " in this form");
}

static MlirValue *operand_at(Reader *r, uint32_t index) {
  if (index >= r->op->operands.count)
    mlir_refuse_form(r);
  return r->op->operands.at[index];
}

MlirType *mlir_operand_type(Reader *r, uint32_t index) {
  MlirType *type = operand_at(r, index)->type;
  if (type->is_unranked)
    mlir_refuse_type(r, type);
  return type;
}

ValueId mlir_operand(Reader *r, uint32_t index) {
  ValueId id = operand_at(r, index)->id;
  if (!id || id >= ir_value_limit(r->m))
    mlir_refuse(r, " with an operand that is defined later");
  return id;
}

IdVec mlir_operands(Reader *r, uint32_t first, uint32_t count) {
  if (count > r->op->operands.count)
    mlir_refuse_form(r);
  IdVec values = ids_repeated(r, 0, count);
  for (uint32_t i = 0; i < count; i++)
    values.at[i] = mlir_operand(r, first + i);
  return values;
}

IdVec mlir_operands_from(Reader *r, uint32_t first) {
  return mlir_operands(r, first, r->op->operands.count - first);
}

IdVec mlir_segment(Reader *r, uint32_t segment) {
  Numbers sizes = mlir_numbers(r, "operandSegmentSizes", segment + 1);
  uint32_t first = 0;
  for (uint32_t i = 0; i < segment; i++)
    first += sizes.at[i];
  return mlir_operands(r, first, sizes.at[segment]);
}

MlirType *mlir_result_type(Reader *r) {
  if (!r->op->results.count)
    mlir_refuse_form(r);
  return r->op->results.at[0]->type;
}

const MlirRegion *mlir_region(Reader *r, uint32_t index) {
  if (index >= r->op->regions.count)
    mlir_refuse_form(r);
  return r->op->regions.at[index];
}

static ValueId fit(Reader *r, ValueId x, TypeId id) {
  const Type *from = type_of(r, x), *to = ir_type(r->m, id);
  if (from == to || !id || (r->linalg && !r->linalg->counters))
    return x;
  if (!type_has_cells(from) || from->elem != to->elem)
    mlir_refuse(r, " with these types");
  if (to->kind == TYPE_SCALAR)
    return emit_scalar(r, x);
  if (from->kind == TYPE_SCALAR || from->shape.rank != to->shape.rank)
    x = emit_reshape(r, x, emit_static_sizes(r, &to->shape));
  return emit_cast(r, x, id);
}

void mlir_give_all(Reader *r, IdVec values) {
  if (values.count != r->op->results.count)
    mlir_refuse_form(r);
  for (uint32_t i = 0; i < values.count; i++) {
    MlirValue *result = r->op->results.at[i];
    result->id = fit(r, values.at[i], result->type->id);
  }
}

void mlir_give(Reader *r, ValueId value) {
  mlir_give_all(r, IDS(value));
}

bool mlir_has(const Reader *r, const char *attribute) {
  return mlir_attribute(r->op, attribute).chars != NULL;
}

bool mlir_is_true(const Reader *r, const char *attribute) {
  Word text = mlir_attribute(r->op, attribute);
  return text.chars && (!text.length || word_is(text, "true"));
}

Word mlir_required(Reader *r, const char *attribute) {
  Word text = mlir_attribute(r->op, attribute);
  if (!text.chars)
    mlir_refuse(r, arena_printf(r->arena, " without `%s`", attribute));
  return text;
}

Numbers mlir_numbers(Reader *r, const char *attribute, uint32_t least_count) {
  Word text = mlir_required(r, attribute);
  const char *at = text.chars, *end = at + text.length;
  Numbers numbers = {0};
  VEC_RESERVE(r->arena, &numbers, MAX_RANK);
  if (*at == 'a') // array<i64: ...>
    at += strcspn(at, ":>") + 1;
  bool is_list = *text.chars == '[';
  while (at < end && (*at != ':' || is_list)) {
    if (isdigit((unsigned char)at[*at == '-']))
      VEC_PUSH(r->arena, &numbers, strtoll(at, (char **)&at, 10));
    else if (*at == ':')
      at = mlir_skip_item(at);
    else if (*at++ == 't' || at[-1] == 'f')
      VEC_PUSH(r->arena, &numbers, at[-1] == 't');
  }
  if (numbers.count < least_count)
    mlir_refuse_form(r);
  return numbers;
}

int64_t mlir_number(Reader *r, const char *attribute) {
  return mlir_numbers(r, attribute, 1).at[0];
}

uint32_t mlir_number_below(Reader *r, const char *attribute, uint32_t limit) {
  uint64_t number = (uint64_t)mlir_number(r, attribute);
  if (number >= limit)
    mlir_refuse(r, arena_printf(r->arena, " with this `%s`", attribute));
  return (uint32_t)number;
}

IdVec mlir_mixed_list(Reader *r, const char *attribute, uint32_t *next) {
  Numbers numbers = mlir_numbers(r, attribute, 0);
  IdVec values = ids_repeated(r, 0, numbers.count);
  for (uint32_t i = 0; i < numbers.count; i++)
    values.at[i] =
        numbers.at[i] == MLIR_DYNAMIC ? mlir_operand(r, (*next)++) : emit_index(r, numbers.at[i]);
  return values;
}

IdVec mlir_sizes(Reader *r, const MlirType *type, uint32_t first) {
  IdVec sizes = ids_repeated(r, 0, type->rank);
  for (uint32_t axis = 0; axis < type->rank; axis++)
    sizes.at[axis] = type->dims[axis] == MLIR_DYNAMIC ? mlir_operand(r, first++)
                                                      : emit_index(r, type->dims[axis]);
  return sizes;
}

static Flags flags_named_in(Word text) {
  if (!text.length || mlir_word_contains(text, "<none>"))
    return 0;
  if (isdigit((unsigned char)*text.chars)) // the bits of LLVM's IntegerOverflowFlags
    return (*text.chars & 1 ? FLAG_NSW : 0) | (*text.chars & 2 ? FLAG_NUW : 0);
  Flags flags = mlir_word_contains(text, "<fast>") ? FLAGS_FAST_MATH : 0;
  for (FlagIndex flag = 0; flag < FLAG_COUNT; flag++)
    flags |= mlir_word_contains(text, flag_table[flag].name) ? 1U << flag : 0;
  return flags;
}

Flags mlir_flags(const Reader *r) {
  const MlirOp *op = r->op;
  static const char *const plain[] = {"overflowFlags = #arith.overflow<none>",
                                      "fastmath = #arith.fastmath<none>"};
  if (!op->attributes.length &&
      (!op->properties.length || mlir_is_one_of(op->properties, plain, COUNT_OF(plain))))
    return 0;
  return flags_named_in(mlir_attribute(op, "overflowFlags")) |
         flags_named_in(mlir_attribute(op, "fastmath")) |
         flags_named_in(mlir_attribute(op, "fastmathFlags")) |
         (mlir_has(r, "isExact") ? FLAG_EXACT : 0) | (mlir_has(r, "nonNeg") ? FLAG_NNEG : 0) |
         (mlir_has(r, "isDisjoint") ? FLAG_DISJOINT : 0);
}
