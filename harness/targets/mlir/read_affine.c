// The affine dialect. Expressions are built into our IR as their text is parsed.
#include "harness/targets/mlir/reader.h"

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
    value = mlir_product(r, value, mlir_number(r, -1));
  } else if (isdigit((unsigned char)*e->at)) {
    value = mlir_number(r, (int64_t)strtoull(e->at, (char **)&e->at, 10));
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

// Never negative, as the divisor must be positive.
static ValueId modulo(Reader *r, ValueId x, ValueId y) {
  ValueId rest = mlir_binary(r, OP_REM, x, y);
  ValueId is_negative = mlir_binary(r, OP_LT, rest, mlir_number(r, 0));
  return mlir_select(r, is_negative, mlir_binary(r, OP_ADD, rest, y), rest);
}

static ValueId parse_product(Expression *e) {
  for (ValueId value = parse_atom(e);;)
    if (accept(e, "*"))
      value = mlir_product(e->r, value, parse_atom(e));
    else if (accept(e, "mod"))
      value = modulo(e->r, value, parse_atom(e));
    else if (accept(e, "floordiv"))
      value = mlir_formula(e->r, FORMULA_FLOOR_DIV, value, parse_atom(e));
    else if (accept(e, "ceildiv"))
      value = mlir_formula(e->r, FORMULA_CEIL_DIV, value, parse_atom(e));
    else
      return value;
}

static ValueId parse_sum(Expression *e) {
  for (ValueId value = parse_product(e);;)
    if (accept(e, "+"))
      value = mlir_sum(e->r, value, parse_product(e));
    else if (accept(e, "-"))
      value = mlir_binary(e->r, OP_SUB, value, parse_product(e));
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
      value = mlir_binary(r, is_bound ? OP_GE : OP_EQ, value, mlir_number(r, 0));
    VEC_PUSH(r->arena, &results, value);
  }
  return results;
}

static IdVec apply_attribute(Reader *r, const char *attribute, IdVec operands) {
  return mlir_affine_apply(r, mlir_required(r, attribute).chars, operands);
}

// Combines the next `count` values, and takes them off the list.
static ValueId combine(Reader *r, OpKind kind, IdVec *values, uint64_t count) {
  if (!count || count > values->count)
    refuse_expression(r);
  ValueId result = values->at[0];
  for (uint32_t i = 1; i < count; i++)
    result = mlir_binary(r, kind, result, values->at[i]);
  *values = (IdVec){values->at + count, values->count - count, 0};
  return result;
}

static ValueId apply_and_combine(Reader *r, const char *attribute, IdVec operands, OpKind kind) {
  IdVec values = apply_attribute(r, attribute, operands);
  return combine(r, kind, &values, values.count);
}

static void read_apply(Reader *r) {
  mlir_give(r, apply_and_combine(r, "map", mlir_operands_from(r, 0), (OpKind)r->detail));
}

static void read_access(Reader *r) {
  bool stores = r->detail;
  ValueId x = stores ? mlir_operand(r, 0) : 0;
  Memref memref = mlir_memref(r, stores);
  IdVec indices = apply_attribute(r, "map", mlir_operands_from(r, stores + 1));
  if (indices.count != memref.type->rank)
    refuse_expression(r);
  ValueId loaded = r->memory->access(r, memref, indices.at, x);
  mlir_give_all(r, &loaded, !stores);
}

// A loop that counts in i32 is one that the exporter writes as an affine.for again.
static bool narrow_bounds(Reader *r, ValueId bounds[3]) {
  int64_t numbers[3];
  for (uint32_t i = 0; i < 3; i++)
    if (!mlir_is_number(r, bounds[i], &numbers[i]) || (uint64_t)numbers[i] > INT32_MAX / 2)
      return false;
  for (uint32_t i = 0; i < 3; i++)
    bounds[i] = build_const(&r->b, ELEM_I32, (uint64_t)numbers[i]);
  return true;
}

static void read_for(Reader *r) {
  Numbers counts = mlir_numbers(r, "operandSegmentSizes", 2);
  ValueId lower = apply_and_combine(r, "lowerBoundMap", mlir_operands(r, 0, counts.at[0]), OP_MAX);
  ValueId upper =
      apply_and_combine(r, "upperBoundMap", mlir_operands(r, counts.at[0], counts.at[1]), OP_MIN);
  LoopNest nest = {.carried = mlir_operands_from(r, counts.at[0] + counts.at[1])};
  ValueId bounds[] = {lower, upper, mlir_number(r, mlir_numbers(r, "step", 1).at[0])};
  bool is_narrow = !r->options->source && narrow_bounds(r, bounds);
  mlir_nest_add(r, &nest, bounds[0], bounds[1], bounds[2]);
  if (is_narrow)
    nest.counters[0] = mlir_retype(r, OP_UCONVERT, ELEM_I64, nest.counters[0]);
  mlir_finish_loops(r, &nest, mlir_read_loop_body(r, &nest));
}

// A dense<> of equal group sizes is printed as one number.
static ValueId next_bound(Reader *r, OpKind kind, IdVec *values, const char *groups, uint32_t i) {
  Numbers sizes = mlir_numbers(r, groups, 1);
  return combine(r, kind, values, sizes.at[i < sizes.count ? i : 0]);
}

static void read_parallel(Reader *r) {
  if (r->op->results.count)
    mlir_refuse(r, " with reductions");
  const char *lower_map = mlir_required(r, "lowerBoundsMap").chars;
  uint32_t lower_count = 0;
  for (const char *at = strchrnul(lower_map, '('); *at && *at != '-'; at++)
    lower_count += *at == 'd' || *at == 's';
  IdVec lowers = mlir_affine_apply(r, lower_map, mlir_operands(r, 0, lower_count));
  IdVec uppers = apply_attribute(r, "upperBoundsMap", mlir_operands_from(r, lower_count));
  Numbers steps = mlir_numbers(r, "steps", 0);
  LoopNest nest = {0};
  for (uint32_t i = 0; i < steps.count; i++) {
    ValueId lower = next_bound(r, OP_MAX, &lowers, "lowerBoundsGroups", i);
    ValueId upper = next_bound(r, OP_MIN, &uppers, "upperBoundsGroups", i);
    mlir_nest_add(r, &nest, lower, upper, mlir_number(r, steps.at[i]));
  }
  mlir_finish_loops(r, &nest, mlir_read_loop_body(r, &nest));
}

// The basis may leave out its first number, which does not affect the results. Older releases have
// all of it as operands.
static void read_delinearize(Reader *r) {
  uint32_t count = r->op->results.count, next = 1;
  IdVec basis =
      mlir_attribute(r->op, "static_basis").chars
          ? mlir_mixed_list(r, "static_basis", mlir_numbers(r, "static_basis", 0).count, &next)
          : mlir_operands_from(r, 1);
  if (!count || basis.count + 1 < count)
    mlir_refuse(r, " with this basis");
  ValueId *results = ARENA_ARRAY(r->arena, ValueId, count);
  results[0] = mlir_operand(r, 0);
  for (uint32_t i = count - 1; i; i--) {
    ValueId size = basis.at[basis.count + i - count];
    results[i] = modulo(r, results[0], size);
    results[0] = mlir_formula(r, FORMULA_FLOOR_DIV, results[0], size);
  }
  mlir_give_all(r, results, count);
}

static void read_if(Reader *r) {
  mlir_read_if(r, apply_and_combine(r, "condition", mlir_operands_from(r, 0), OP_AND));
}

const KnownOp mlir_affine_ops[] = {
    {"affine.apply", read_apply, OP_MIN},
    {"affine.min", read_apply, OP_MIN},
    {"affine.max", read_apply, OP_MAX},
    {"affine.delinearize_index", read_delinearize, 0},
    {"affine.load", read_access, false},
    {"affine.store", read_access, true},
    {"affine.for", read_for, 0},
    {"affine.parallel", read_parallel, 0},
    {"affine.if", read_if, 0},
    {0},
};
