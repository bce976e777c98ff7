// The operands, results and attributes of the op being read. The tool's output is not trusted to be
// valid, so each of these refuses what is missing.
#include "harness/targets/mlir/reader.h"

#include <ctype.h>
#include <stdlib.h>

static const char malformed[] = " in this form";

MlirValue *mlir_operand_at(Reader *r, uint32_t index) {
  if (index >= r->op->operands.count)
    mlir_refuse(r, malformed);
  return r->op->operands.at[index];
}

ValueId mlir_operand(Reader *r, uint32_t index) {
  return mlir_use(r, mlir_operand_at(r, index));
}

IdVec mlir_operands(Reader *r, uint32_t first, uint32_t count) {
  IdVec values = {0};
  for (uint32_t i = 0; i < count; i++)
    VEC_PUSH(r->arena, &values, mlir_operand(r, first + i));
  return values;
}

IdVec mlir_operands_from(Reader *r, uint32_t first) {
  return mlir_operands(r, first, r->op->operands.count - first);
}

Memref mlir_memref(Reader *r, uint32_t index) {
  MlirValue *value = mlir_operand_at(r, index);
  if (value->type->kind != TYPE_BUFFER)
    mlir_refuse(r, malformed);
  return (Memref){mlir_use(r, value), value->type};
}

MlirType *mlir_result_type(Reader *r) {
  if (!r->op->results.count)
    mlir_refuse(r, malformed);
  return r->op->results.at[0]->type;
}

MlirRegion *mlir_region(Reader *r, uint32_t index) {
  if (index >= r->op->regions.count)
    mlir_refuse(r, malformed);
  return r->op->regions.at[index];
}

void mlir_give_all(Reader *r, const ValueId *values, uint32_t count) {
  if (count != r->op->results.count)
    mlir_refuse(r, malformed);
  for (uint32_t i = 0; i < count; i++)
    r->op->results.at[i]->id = values[i];
}

void mlir_give(Reader *r, ValueId value) {
  mlir_give_all(r, &value, 1);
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
  if (mlir_starts_with(at, "array<"))
    at += strcspn(at, ":>") + 1;
  while (at < end && *at != ':')
    if (isdigit((unsigned char)at[*at == '-']))
      VEC_PUSH(r->arena, &numbers, strtoll(at, (char **)&at, 10));
    else
      at++;
  if (numbers.count < least_count)
    mlir_refuse(r, malformed);
  return numbers;
}

IdVec mlir_mixed_list(Reader *r, const char *attribute, uint32_t count, uint32_t *next) {
  Numbers numbers = mlir_numbers(r, attribute, count);
  IdVec values = {0};
  for (uint32_t i = 0; i < count; i++)
    VEC_PUSH(r->arena, &values,
             numbers.at[i] == MLIR_DYNAMIC ? mlir_operand(r, (*next)++)
                                           : mlir_number(r, numbers.at[i]));
  return values;
}

void mlir_permutation(Reader *r, uint32_t rank, uint8_t perm[MAX_RANK]) {
  const char *at = strchrnul(mlir_required(r, "permutation").chars, ')');
  for (uint32_t axis = 0; axis < rank; axis++) {
    at = strchrnul(at, 'd');
    if (!*at || (uint32_t)(*++at - '0') >= rank)
      mlir_refuse(r, malformed);
    perm[axis] = (uint8_t)(*at - '0');
  }
}

static uint64_t parse_cell(Reader *r, const char **at, Elem elem) {
  const char *start = *at;
  char **end = (char **)at;
  uint64_t cell;
  if (mlir_starts_with(start, "true") || mlir_starts_with(start, "false")) {
    cell = cell_from_int(elem, *start == 't');
    *at += strspn(start, "truefals");
  } else if (!elem_is_float(elem)) {
    cell = cell_from_int(elem, (int64_t)strtoull(start, end, 10));
  } else if (mlir_starts_with(start, "0x")) {
    cell = strtoull(start, end, 16);
  } else {
    cell = cell_from_double(elem, elem == ELEM_F32 ? strtof(start, end) : strtod(start, end));
  }
  if (*at == start)
    mlir_refuse(r, " with this kind of value");
  return cell;
}

ValueId mlir_literal(Reader *r, Word text, TypeId id) {
  const Type *type = ir_type(r->m, id);
  const char *at = text.chars + (mlir_starts_with(text.chars, "dense<") ? strlen("dense<") : 0);
  if (*at != '[')
    return build_const(&r->b, id, parse_cell(r, &at, type->elem));
  uint64_t *cells = ARENA_ARRAY(r->arena, uint64_t, type->cell_count);
  for (uint32_t i = 0; i < type->cell_count; i++) {
    at += strspn(at, "[], ");
    cells[i] = parse_cell(r, &at, type->elem);
  }
  return build_const_cells(&r->b, id, cells);
}
