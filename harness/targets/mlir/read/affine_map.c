// Affine maps and sets. Their expressions are built into our IR as their text is parsed.
#include "harness/targets/mlir/read/reader.h"

#include <ctype.h>
#include <stdlib.h>

enum { MOST_PARENTHESES = 500 };

typedef struct Expression {
  Reader *r;
  const char *at;
  IdVec operands; // the dimensions, then the symbols
  uint32_t dimension_count, depth;
} Expression;

static bool accept(Expression *e, const char *token) {
  while (*e->at == ' ')
    e->at++;
  if (*e->at != *token || !mlir_starts_with(e->at, token))
    return false;
  e->at += strlen(token);
  return true;
}

static _Noreturn void refuse_expression(Reader *r) {
  mlir_refuse(r, " with this affine expression");
}

static ValueId parse_sum(Expression *e);

static ValueId parse_atom(Expression *e) {
  Reader *r = e->r;
  if (++e->depth > MOST_PARENTHESES)
    refuse_expression(r);
  ValueId value;
  if (accept(e, "(")) {
    value = parse_sum(e);
    accept(e, ")");
  } else if (accept(e, "-")) {
    value = parse_atom(e);
    value = mlir_affine_step(r, OP_MUL, value, emit_index(r, -1));
  } else if (isdigit((unsigned char)*e->at)) {
    value = emit_index(r, (int64_t)strtoull(e->at, (char **)&e->at, 10));
  } else {
    bool is_symbol = accept(e, "s");
    if (!is_symbol && !accept(e, "d"))
      refuse_expression(r);
    uint64_t index = strtoull(e->at, (char **)&e->at, 10) + (is_symbol ? e->dimension_count : 0);
    if (index >= e->operands.count)
      refuse_expression(r);
    value = e->operands.at[index];
  }
  e->depth--;
  return value;
}

// MLIR simplifies these expressions as it would whole numbers, so in a source none may overflow.
ValueId mlir_affine_step(Reader *r, OpKind kind, ValueId x, ValueId y) {
  int64_t a, b;
  bool are_small =
      is_known_index(r, x, &a) && is_known_index(r, y, &b) && a == (int32_t)a && b == (int32_t)b;
  if (r->is_source && !are_small && !is_index_of(r, y, kind == OP_MUL))
    return emit_arithmetic(r, kind, FLAG_NSW, IDS(x, y));
  return kind == OP_MUL   ? emit_product(r, x, y)
         : kind == OP_ADD ? emit_sum(r, x, y)
                          : emit_difference(r, x, y);
}

// Never negative, as the divisor must be positive.
ValueId mlir_modulo(Reader *r, ValueId x, ValueId y) {
  ValueId rest = EMIT(r, OP_REM, x, y), is_negative = EMIT(r, OP_LT, rest, emit_index(r, 0));
  return EMIT(r, OP_SELECT, is_negative, EMIT(r, OP_ADD, rest, y), rest);
}

static ValueId parse_divisor(Expression *e) {
  Reader *r = e->r;
  ValueId divisor = parse_atom(e);
  int64_t number;
  if (r->is_source && !(is_known_index(r, divisor, &number) && number > 0))
    emit_assume(r, EMIT(r, OP_GT, divisor, emit_index(r, 0)), HAZARD_INDEX_PRECONDITION);
  return divisor;
}

static ValueId parse_product(Expression *e) {
  for (ValueId value = parse_atom(e);;)
    if (accept(e, "*"))
      value = mlir_affine_step(e->r, OP_MUL, value, parse_atom(e));
    else if (accept(e, "mod"))
      value = mlir_modulo(e->r, value, parse_divisor(e));
    else if (accept(e, "floordiv"))
      value = mlir_formula(e->r, FORMULA_FLOOR_DIV, value, parse_divisor(e));
    else if (accept(e, "ceildiv"))
      value = mlir_formula(e->r, FORMULA_CEIL_DIV, value, parse_divisor(e));
    else
      return value;
}

static ValueId parse_sum(Expression *e) {
  for (ValueId value = parse_product(e);;)
    if (accept(e, "+"))
      value = mlir_affine_step(e->r, OP_ADD, value, parse_product(e));
    else if (accept(e, "-"))
      value = mlir_affine_step(e->r, OP_SUB, value, parse_product(e));
    else
      return value;
}

IdVec mlir_affine_apply(Reader *r, const char *map, IdVec operands) {
  Expression e = {.r = r, .at = map, .operands = operands};
  if (!accept(&e, "affine_map<(") && !accept(&e, "affine_set<("))
    refuse_expression(r);
  for (; *e.at && *e.at != ')'; e.at++)
    e.dimension_count += *e.at == 'd';
  e.at = strchrnul(e.at, '(');
  accept(&e, "(");
  IdVec results = {0};
  while (!accept(&e, ")")) {
    accept(&e, ",");
    ValueId value = parse_sum(&e);
    bool is_bound = accept(&e, ">= 0");
    if (is_bound || accept(&e, "== 0"))
      value = EMIT(r, is_bound ? OP_GE : OP_EQ, value, emit_index(r, 0));
    VEC_PUSH(r->arena, &results, value);
  }
  return results;
}

IndexMap mlir_index_map(Reader *r, const char **text) {
  IndexMap map = {.text = strstr(*text, "affine_map<(")};
  if (!map.text)
    refuse_expression(r);
  const char *at = map.text;
  for (; *at && *at != ')'; at++)
    map.loop_count += *at == 'd';
  for (at = strchrnul(at, '('); *at == ',' || (*at == '(' && at[1] != ')'); map.rank++) {
    at += strspn(at + 1, " ") + 1;
    const char *end = mlir_skip_item(at);
    char *after;
    unsigned long number = strtoul(at + (*at == 'd'), &after, 10);
    bool is_simple = after == end && number < (*at == 'd' ? map.loop_count : 1);
    if (map.rank == MAX_RANK || map.loop_count > MOST_LOOPS)
      refuse_expression(r);
    map.loops[map.rank] = !is_simple ? AXIS_COMPUTED : *at == 'd' ? (int)number : AXIS_ZERO;
    at = end;
  }
  *text = at;
  return map;
}

ValueId mlir_align_with_loops(Reader *r, ValueId array, const IndexMap *map) {
  if (map->rank != rank_of(r, array))
    refuse_expression(r);
  if (!map->rank)
    return emit_scalar(r, array);
  IdVec sizes = ids_repeated(r, emit_index(r, 1), map->loop_count);
  uint8_t perm[MAX_RANK];
  uint32_t placed = 0;
  for (int loop = AXIS_ZERO; loop < (int)map->loop_count; loop++) {
    for (uint32_t axis = 0; axis < map->rank; axis++) {
      if (map->loops[axis] != loop)
        continue;
      perm[placed++] = (uint8_t)axis;
      if (loop >= 0)
        sizes.at[loop] = emit_size(r, array, axis);
    }
  }
  if (placed != map->rank)
    refuse_expression(r);
  bool has_each_loop = map->rank == map->loop_count && map->loops[perm[0]] == 0;
  array = emit_transpose(r, array, perm);
  return has_each_loop ? array : emit_reshape(r, array, sizes);
}
